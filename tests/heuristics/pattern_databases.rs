//! The generic builder against plain relaxation, and the file format.

use std::fs;
use std::time::Duration;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use statewalk::heuristics::{Abstraction, Builder, LoadError, PatternDatabase};
use statewalk::prelude::*;
use statewalk::{CancelToken, Cause, Error, Interrupt, Stop, Thresholds};

/// A directed graph whose goal is node 0. A state is a node and a passenger that changes nothing.
struct Graph(Vec<(usize, usize, i32)>);

type State = (usize, bool);

impl SearchProblem for Graph {
    type State = State;
    type Action = i32;
    type Cost = i32;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [(0, false)]
    }
    fn successors(&self, &(node, passenger): &State) -> impl IntoIterator<Item = (i32, State)> {
        let leaving = self.0.iter().filter(move |edge| edge.0 == node);
        leaving.map(move |&(_, to, cost)| (cost, (to, !passenger)))
    }
    fn is_goal(&self, state: &State) -> bool {
        state.0 == 0
    }
    fn cost(&self, _: &State, &cost: &i32, _: &State) -> i32 {
        cost
    }
    fn reversed(&self) -> Option<impl SearchProblem<State = State, Cost = i32>> {
        Some(Self(self.0.iter().map(|&(from, to, cost)| (to, from, cost)).collect()))
    }
}

/// Overlooks the passenger. Steps into the node `free` do not count.
#[derive(Clone, Copy)]
struct Nodes {
    count: usize,
    free: usize,
    has_examples: bool,
}

impl Abstraction<State> for Nodes {
    fn identity(&self) -> String {
        format!("nodes, {} free", self.free)
    }
    fn size(&self) -> usize {
        self.count
    }
    fn index(&self, state: &State) -> usize {
        state.0
    }
    fn counts(&self, _: &State, to: &State) -> bool {
        to.0 != self.free
    }
    fn example(&self, node: usize) -> Option<State> {
        self.has_examples.then_some((node, false))
    }
}

const FIVE: Nodes = Nodes { count: 5, free: 1, has_examples: false };

/// With these a small table has several slabs, and threads share its rounds.
const TINY: Thresholds =
    Thresholds { worth_threads: 4, sweep_piece: 1, round_pieces: 2, ..Thresholds::DEFAULT };

fn chain() -> Graph {
    Graph(vec![(1, 0, 2), (2, 1, 7), (3, 2, 3)])
}

#[test]
fn a_database_holds_the_distances_to_the_goal() {
    let mut random = Pcg32::new(1, 1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    for round in 0..200 {
        let count = 1 + below(150);
        let dearest = [2, 5, 300][round % 3];
        let edges = (0..2 * count).map(|_| (below(count), below(count), below(dearest) as i32));
        let graph = Graph(edges.collect());
        let nodes = Nodes { count, free: below(count), has_examples: round % 2 == 0 };

        let mut distances = vec![i32::MAX; count];
        distances[0] = 0;
        for &(from, to, cost) in graph.0.iter().cycle().take(count * graph.0.len()) {
            if distances[to] != i32::MAX {
                let through = distances[to] + if to == nodes.free { 0 } else { cost };
                distances[from] = distances[from].min(through).min(254);
            }
        }
        let thresholds = if round % 5 == 0 { &Thresholds::DEFAULT } else { &TINY };
        let mut builder = Builder::new().limits(Limits::default().thresholds(thresholds));
        let database = builder.build(&graph, nodes).unwrap();
        #[cfg(feature = "parallel")]
        assert_eq!(
            builder.build_on_threads(&graph, nodes, 3).unwrap().distances(),
            database.distances()
        );
        let estimates: Vec<i32> = (0..count).map(|node| database.estimate(&(node, true))).collect();
        assert_eq!(estimates, distances, "round {round}");
    }
}

#[test]
fn limits_stop_a_build() {
    let (none, token) = (Limits::default, CancelToken::default());
    token.cancel();
    for (limits, stop) in [
        (none().time(Duration::ZERO), Stop::Time),
        (none().nodes(3), Stop::Nodes),
        (none().memory(4), Stop::Memory),
        (none().cancel_on(&token), Stop::Cancelled),
    ] {
        assert_eq!(Builder::new().limits(limits).build(&chain(), FIVE).unwrap_err(), stop.into());
    }
    let huge = Nodes { count: usize::MAX, ..FIVE };
    assert_eq!(Builder::new().build(&chain(), huge).unwrap_err(), Stop::Memory.into());
}

#[test]
fn progress_ends_at_the_number_of_abstract_states() {
    let mut last = 0;
    let mut builder = Builder::new().limits(Limits::default().nodes(4)).progress(|it| last = it);
    builder.build(&chain(), FIVE).unwrap();
    drop(builder);
    assert_eq!(last, 4);
}

#[test]
fn faults_of_the_problem_or_the_abstraction_are_errors() {
    let negative = Builder::new().build(&Graph(vec![(1, 0, -1)]), FIVE);
    assert_eq!(negative.unwrap_err(), Error::InvalidCost.into());
    for has_examples in [false, true] {
        let too_few = Builder::new().build(&chain(), Nodes { count: 3, free: 0, has_examples });
        assert!(matches!(too_few, Err(Interrupt::Failed(Error::Invalid(_)))));
    }
    let one_way = statewalk::from_fn((0, false), |&state: &State| [state], |_| true);
    let irreversible = Builder::new().build(&one_way, FIVE);
    assert_eq!(irreversible.unwrap_err(), Error::MissingCapability("reversed").into());
}

#[test]
fn the_error_of_the_reversed_problem_comes_back() {
    /// Its reversal is made anew for each thread, and fails at node 4.
    struct Unreadable;

    impl SearchProblem for Unreadable {
        type State = State;
        type Action = ();
        type Cost = u32;

        fn starts(&self) -> impl IntoIterator<Item = State> {
            [(4, false)]
        }
        fn successors(&self, state: &State) -> impl IntoIterator<Item = ((), State)> {
            (state.0 != 0).then_some(((), (0, false)))
        }
        fn is_goal(&self, state: &State) -> bool {
            state.0 == 0
        }
        fn reversed(&self) -> Option<impl SearchProblem<State = State, Cost = u32>> {
            let steps = |&(node, _): &State| match node {
                4 => Err("unreadable"),
                _ => Ok((1..5).filter(move |_| node == 0).map(|to| (to, false))),
            };
            Some(statewalk::try_from_fn((0, false), steps, |state| state.0 == 4))
        }
    }

    let wanted = Interrupt::from(Error::Successors(Cause::new("unreadable")));
    let mut builder = Builder::new().limits(Limits::default().thresholds(&TINY));
    let nodes = Nodes { free: 5, ..FIVE };
    assert_eq!(builder.build(&Unreadable, nodes).unwrap_err(), wanted);
    #[cfg(feature = "parallel")]
    assert_eq!(
        builder
            .build_on_threads(&Unreadable, Nodes { has_examples: true, ..nodes }, 2)
            .unwrap_err(),
        wanted
    );
}

#[test]
fn the_sample_of_version_1_is_what_is_saved_and_loads() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/chain-v1.pdb");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chain.pdb");
    Builder::new().build(&chain(), FIVE).unwrap().save(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), fs::read(sample).unwrap());
    assert_eq!(PatternDatabase::load(sample, FIVE).unwrap().distances(), [0, 2, 2, 5, 255]);
}

#[test]
fn a_changed_or_foreign_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chain.pdb");
    Builder::new().build(&chain(), FIVE).unwrap().save(&path).unwrap();
    let good = fs::read(&path).unwrap();
    let load = |bytes: &[u8], nodes| {
        fs::write(&path, bytes).unwrap();
        PatternDatabase::load(&path, nodes).unwrap_err()
    };
    for place in 0..good.len() {
        let mut flipped = good.clone();
        flipped[place] ^= 0x80;
        let refusals = (place, load(&flipped, FIVE), load(&good[..place], FIVE));
        assert!(matches!(
            refusals,
            (..16, LoadError::NotADatabase, LoadError::NotADatabase)
                | (16..20, LoadError::Version(_), LoadError::Damaged)
                | (20.., LoadError::Foreign { .. } | LoadError::Damaged, LoadError::Damaged)
        ));
    }
    assert!(matches!(load(&[&good[..], b"\n"].concat(), FIVE), LoadError::Damaged));
    assert!(matches!(load(&good, Nodes { count: usize::MAX, ..FIVE }), LoadError::Damaged));
    assert!(matches!(load(&good, Nodes { free: 2, ..FIVE }), LoadError::Foreign { .. }));
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let occupied = folder.path().join("occupied");
    fs::create_dir(&occupied).unwrap();
    assert!(Builder::new().build(&chain(), FIVE).unwrap().save(&occupied).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
