//! Random graphs, and their layers by the textbook.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use statewalk::prelude::*;
use statewalk::{ReportOf, Sweep, Thresholds};

/// With these, a few dozen states take every path: threads, scans, and merges in several passes.
const TINY: Thresholds = Thresholds {
    fewest_index_bits: 1,
    worth_threads: 3,
    turn_successors: 5,
    sweep_piece: 2,
    most_listed: 4,
    cached_two_bit_bytes: 2000,
    block_bytes: 4,
    sort_bytes: 8 * 4 * 2,
    ..Thresholds::DEFAULT
};

pub(crate) fn limits(is_tiny: bool) -> Limits {
    Limits::default().thresholds(if is_tiny { &TINY } else { &Thresholds::DEFAULT })
}

/// A node, and a passenger that changes nothing. A key merges the two states of a node.
pub(crate) type State = (usize, bool);

#[derive(Clone)]
pub(crate) struct Graph {
    pub(crate) edges: Vec<Vec<usize>>,
    pub(crate) starts: Vec<usize>,
    pub(crate) goal: usize,
    pub(crate) is_undirected: bool,
    /// Whether the passenger changes seats with each step.
    pub(crate) is_restless: bool,
}

impl Graph {
    pub(crate) fn random(seed: u64, most_nodes: usize) -> Self {
        let mut random = Pcg32::new(seed, 7);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let (nodes, is_undirected) = (1 + below(most_nodes), below(2) == 0);
        let mut edges = vec![Vec::new(); nodes];
        for _ in 0..nodes * (1 + below(3)) {
            let (from, to) = (below(nodes), below(nodes));
            edges[from].push(to);
            edges[to].extend(is_undirected.then_some(from));
        }
        let starts = (0..[1, 1, 1, 4, 4, 0][below(6)]).map(|_| below(nodes)).collect();
        Self { edges, starts, goal: below(nodes), is_undirected, is_restless: false }
    }

    /// Each node has a hundred numbers, so that a table has many words.
    pub(crate) fn indexed(&self) -> impl Shared {
        let size = 100 * self.edges.len();
        self.with_dense_index_and_inverse(size, |it| it.0 * 100, |number| (number / 100, false))
    }

    pub(crate) fn depths(&self) -> Vec<Option<usize>> {
        let (mut depths, mut layer) = (vec![None; self.edges.len()], self.starts.clone());
        for depth in 0..self.edges.len() {
            layer.retain(|&node| depths[node].is_none() && depths[node].insert(depth) == &depth);
            layer = layer.iter().flat_map(|&node| self.edges[node].clone()).collect();
        }
        depths
    }

    pub(crate) fn counts(&self) -> Vec<u64> {
        let depths = self.depths();
        let count = |depth| depths.iter().filter(|&&it| it == Some(depth)).count() as u64;
        (0..depths.len()).map(count).take_while(|&count| count > 0).collect()
    }

    #[track_caller]
    pub(crate) fn assert_layers(&self, layers: &statewalk::Layers<State>) {
        let (counts, depths) = (self.counts(), self.depths());
        assert_eq!((&layers.counts, &layers.interrupt), (&counts, &None));
        let mut farthest: Vec<_> = layers.farthest.iter().map(|state| state.0).collect();
        assert!(farthest.iter().all(|&node| depths[node] == Some(counts.len() - 1)));
        farthest.sort_unstable();
        farthest.dedup();
        assert_eq!(farthest.len() as u64, counts.last().map_or(0, |&count| count.min(5)));
    }

    #[track_caller]
    pub(crate) fn assert_shortest(&self, report: &ReportOf<Self>) {
        match (self.depths()[self.goal], &report.outcome) {
            (Some(depth), Outcome::Solved(path)) => {
                assert_eq!((path.actions().len(), path.verify(self)), (depth, Ok(())));
            }
            (depth, outcome) => assert_eq!((depth, outcome), (None, &Outcome::Unsolvable)),
        }
    }
}

impl SearchProblem for Graph {
    type State = State;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        self.starts.iter().map(|&node| (node, self.is_restless))
    }
    fn successors(&self, &(node, passenger): &State) -> impl IntoIterator<Item = ((), State)> {
        self.edges[node].iter().map(move |&to| ((), (to, passenger ^ self.is_restless)))
    }
    fn is_goal(&self, state: &State) -> bool {
        state.0 == self.goal
    }
    fn is_undirected(&self) -> bool {
        self.is_undirected
    }
}

/// A problem that threads could share.
pub(crate) trait Shared:
    SearchProblem<State = State, Action = (), Cost = u32> + Sync
{
}

impl<P: SearchProblem<State = State, Action = (), Cost = u32> + Sync> Shared for P {}

/// A sweep whose settings vary with the `round`.
pub(crate) fn sweep<P: Shared>(problem: &P, round: u64) -> Sweep<'_, P> {
    let sweep = Query::new(problem).limits(limits(!round.is_multiple_of(4))).sweep();
    #[cfg(feature = "parallel")]
    let sweep = sweep.threads(1 + round as usize % 3);
    sweep
}
