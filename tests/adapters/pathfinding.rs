//! The `pathfinding` crate's searches as engines.
#![cfg(feature = "pathfinding")]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::adapters::Pathfinding;
use statewalk::prelude::*;
use statewalk::{CancelToken, Error, Stop};

const PEERS: [Pathfinding; 5] = [
    Pathfinding::Bfs,
    Pathfinding::Dijkstra,
    Pathfinding::AStar,
    Pathfinding::IdaStar,
    Pathfinding::Fringe,
];
const NODES: usize = 6;

#[derive(Debug)]
struct Graph {
    edges: Vec<(usize, usize, f64)>,
    starts: Vec<usize>,
    estimates: [f64; NODES],
}

impl SearchProblem for Graph {
    type State = usize;
    type Action = f64;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }
    fn successors(&self, &at: &usize) -> impl IntoIterator<Item = (f64, usize)> {
        self.edges.iter().filter(move |edge| edge.0 == at).map(|&(_, to, cost)| (cost, to))
    }
    fn is_goal(&self, &at: &usize) -> bool {
        at == 0
    }
    fn cost(&self, _: &usize, &cost: &f64, _: &usize) -> f64 {
        cost
    }
    fn heuristic(&self, &at: &usize) -> f64 {
        self.estimates[at]
    }
}

/// Each node's distance to the goal, by Bellman and Ford.
fn distances(edges: &[(usize, usize, f64)], price: fn(f64) -> f64) -> [f64; NODES] {
    let mut distances = [f64::INFINITY; NODES];
    distances[0] = 0.0;
    for &(from, to, cost) in edges.iter().cycle().take(edges.len() * NODES) {
        distances[from] = distances[from].min(price(cost) + distances[to]);
    }
    distances
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn peers_agree_with_brute_force(
        edges in prop::collection::vec((0..NODES, 0..NODES, (0..4).prop_map(|n| f64::from(n) / 4.0)), 0..14),
        starts in prop::collection::vec(0..NODES, 0..4),
        is_informed in any::<[bool; NODES]>(),
    ) {
        let (costs, steps) = (distances(&edges, |cost| cost), distances(&edges, |_| 1.0));
        let estimates = std::array::from_fn(|node| if is_informed[node] { costs[node] } else { 0.0 });
        let graph = Graph { edges, starts, estimates };
        for peer in PEERS {
            let is_blind = peer == Pathfinding::Bfs;
            let truth = if is_blind { steps } else { costs };
            let best = graph.starts.iter().map(|&start| truth[start]).fold(f64::INFINITY, f64::min);
            match peer.solve(&graph).outcome {
                Outcome::Solved(path) => {
                    prop_assert_eq!(path.verify(&graph), Ok(()));
                    let found = if is_blind { path.actions().len() as f64 } else { path.cost() };
                    prop_assert_eq!(found.to_bits(), best.to_bits(), "{:?}", peer);
                }
                outcome => prop_assert!(outcome == Outcome::Unsolvable && best.is_infinite()),
            }
        }
    }
}

#[test]
fn invalid_costs_fail() {
    for cost in [-1.0, f64::NAN] {
        let graph = Graph { edges: vec![(1, 0, cost)], starts: vec![1], estimates: [0.0; NODES] };
        for peer in PEERS {
            assert_eq!(peer.solve(&graph).outcome, Outcome::Failed(Error::InvalidCost), "{peer:?}");
        }
    }
}

#[test]
fn limits_stop_every_peer() {
    let endless = statewalk::from_fn(0, |&n: &u64| [n + 1], |_| false);
    let cancelled = CancelToken::default();
    cancelled.cancel();
    for peer in PEERS {
        for (limits, stop) in [
            (Limits::default().nodes(100), Stop::Nodes),
            (Limits::default().memory(4000), Stop::Memory),
            (Limits::default().time(std::time::Duration::from_millis(5)), Stop::Time),
            (Limits::default().cancel_on(&cancelled), Stop::Cancelled),
        ] {
            let report = Solver::new(peer).limits(limits).solve(&endless);
            assert_eq!(report.outcome, Outcome::Stopped(stop), "{peer:?}");
            assert!(stop != Stop::Nodes || report.stats.expanded == 100);
        }
    }
}

#[test]
fn limits_hold_within_one_endless_expansion() {
    let repeating = statewalk::from_fn(0, |_: &u64| (0..).map(|n| n % 100), |&n| n == 100);
    for peer in PEERS {
        for (limits, stop) in [
            (Limits::default().memory(1 << 20), Stop::Memory),
            (Limits::default().time(std::time::Duration::from_millis(5)), Stop::Time),
        ] {
            let report = Solver::new(peer).limits(limits).solve(&repeating);
            assert_eq!(report.outcome, Outcome::Stopped(stop), "{peer:?}");
        }
    }
}

#[test]
fn the_highest_estimate_marks_a_dead_end() {
    for first_dead_end in [0, 3] {
        let endless = statewalk::from_fn(0, |&n: &u32| [n + 1], |_| false)
            .with_heuristic(move |&n| if n < first_dead_end { 0 } else { u32::MAX });
        for peer in [Pathfinding::AStar, Pathfinding::IdaStar, Pathfinding::Fringe] {
            let report = Solver::new(peer).limits(Limits::default().nodes(100)).solve(&endless);
            assert_eq!(report.outcome, Outcome::Unsolvable, "{peer:?}");
        }
    }
}

#[test]
fn a_long_path_overflows_no_stack() {
    const LENGTH: u32 = 50_000;
    let line = statewalk::from_fn(0, |&n: &u32| [n + 1], |&n| n == LENGTH)
        .with_heuristic(|&n| LENGTH.saturating_sub(n));
    for peer in PEERS {
        assert_eq!(peer.solve(&line).solution().map(Solution::cost), Some(LENGTH), "{peer:?}");
    }
}
