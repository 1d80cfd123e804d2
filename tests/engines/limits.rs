//! Limits, statistics and observers.

use std::time::Duration;

use statewalk::prelude::*;
use statewalk::{AnyEngine, CancelToken, DenseIndex, Observer, Report, Stop, Visit};

use crate::all_engines;
use crate::network::Network;

/// An endless binary tree of states that own memory, with its goal in another tree.
#[derive(Clone, Copy)]
struct Endless(u8);

const OWNED: usize = 200;

impl SearchProblem for Endless {
    type State = (u64, Vec<u8>);
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [(1, vec![self.0; OWNED])]
    }

    fn successors(&self, (n, tree): &Self::State) -> impl IntoIterator<Item = ((), Self::State)> {
        [1, 3].map(|bit| {
            ((), (n.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(bit), tree.clone()))
        })
    }

    fn is_goal(&self, (n, tree): &Self::State) -> bool {
        *n == 1 && tree[0] != self.0
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Self::State, Cost = u32>> {
        Some(Self(1 - self.0))
    }

    fn heap_bytes(&self, (_, tree): &Self::State) -> usize {
        tree.capacity()
    }
}

#[test]
fn the_node_limit_is_exact() {
    for engine in all_engines() {
        for nodes in [0, 1, 777] {
            let report =
                Solver::new(&engine).limits(Limits::default().nodes(nodes)).solve(&Endless(0));
            assert_eq!(
                (report.outcome, report.stats.expanded),
                (Outcome::Stopped(Stop::Nodes), nodes)
            );
            assert_eq!(report.stats.generated, 2 * nodes, "{engine:?}");
        }
    }
}

#[test]
fn time_and_cancellation_stop_every_engine() {
    for engine in all_engines() {
        let brief = Limits::default().time(Duration::from_millis(5));
        assert_eq!(
            Solver::new(&engine).limits(brief).solve(&Endless(0)).outcome,
            Outcome::Stopped(Stop::Time)
        );

        let token = CancelToken::default();
        let mut solver = Solver::new(&engine)
            .limits(Limits::default().cancel_on(&token))
            .observer(|_: &(u64, Vec<u8>)| token.cancel());
        let report = solver.solve(&Endless(0));
        assert_eq!((report.outcome, report.stats.expanded), (Outcome::Stopped(Stop::Cancelled), 1));
    }
}

#[test]
fn the_memory_limit_counts_what_states_own() {
    const LIMIT: usize = 1 << 20;
    for engine in all_engines() {
        let mut solver = Solver::new(&engine).limits(Limits::default().memory(LIMIT).nodes(30_000));
        for _ in 0..2 {
            let Report { outcome, stats, .. } = solver.solve(&Endless(0));
            if ["ida-star", "iddfs", "rbfs"].contains(&engine.name().as_str()) {
                assert_eq!(outcome, Outcome::Stopped(Stop::Nodes), "{engine:?}");
            } else {
                assert_eq!(outcome, Outcome::Stopped(Stop::Memory), "{engine:?}");
                assert!((LIMIT / 2..=LIMIT).contains(&stats.peak_bytes), "{engine:?}: {stats:?}");
                assert!(stats.expanded as usize * OWNED < LIMIT, "{engine:?}: {stats:?}");
            }
        }
    }
}

#[test]
fn a_depth_first_path_of_growing_states_obeys_the_memory_limit() {
    /// Each state lists every step before it.
    struct Trail;

    impl SearchProblem for Trail {
        type State = Vec<u8>;
        type Action = ();
        type Cost = u32;

        fn starts(&self) -> impl IntoIterator<Item = Vec<u8>> {
            [Vec::new()]
        }
        fn successors(&self, trail: &Vec<u8>) -> impl IntoIterator<Item = ((), Vec<u8>)> {
            [((), [trail, &[0][..]].concat())]
        }
        fn is_goal(&self, trail: &Vec<u8>) -> bool {
            trail.len() == 3000
        }
        fn is_tree(&self) -> bool {
            true
        }
        fn heap_bytes(&self, trail: &Vec<u8>) -> usize {
            trail.capacity()
        }
    }

    let mut solver = Solver::new(Backtracking::default()).limits(Limits::default().memory(1 << 20));
    let report = solver.solve(&Trail);
    assert_eq!(report.outcome, Outcome::Stopped(Stop::Memory));
    assert!(report.stats.expanded.pow(2) / 2 < 1 << 20, "{:?}", report.stats);
}

#[test]
fn a_dense_search_gives_back_what_expanded_states_own() {
    const STATES: usize = 5000;

    /// A line of heavy states, with no goal.
    struct Line;

    impl SearchProblem for Line {
        type State = (usize, Vec<u8>);
        type Action = ();
        type Cost = u32;

        fn starts(&self) -> impl IntoIterator<Item = Self::State> {
            [(0, vec![0; 1000])]
        }
        fn successors(
            &self,
            (n, load): &Self::State,
        ) -> impl IntoIterator<Item = ((), Self::State)> {
            [((), ((n + 1) % STATES, load.clone()))]
        }
        fn is_goal(&self, _: &Self::State) -> bool {
            false
        }
        fn dense_index(&self) -> Option<impl DenseIndex<Self::State>> {
            Some((STATES, |state: &Self::State| state.0))
        }
        fn heap_bytes(&self, (_, load): &Self::State) -> usize {
            load.capacity()
        }
    }

    for engine in [AnyEngine::new(Bfs::default()), AnyEngine::new(Dijkstra::default())] {
        let report = Solver::new(&engine).limits(Limits::default().memory(200_000)).solve(&Line);
        assert_eq!((report.outcome, report.stats.expanded), (Outcome::Unsolvable, STATES as u64));
    }
}

/// Whichever container is refused, and however far through an expansion.
#[test]
fn every_memory_limit_ends_cleanly() {
    let bush = statewalk::from_fn(
        1,
        |&n: &u64| (0..9).map(move |leaf| n.wrapping_mul(11).wrapping_add(leaf)),
        |_| false,
    );
    for engine in crate::forward_engines() {
        let mut solver = Solver::new(&engine);
        for bytes in (0..34).map(|step| 1.4_f64.powi(step) as usize) {
            solver = solver.limits(Limits::default().memory(bytes).nodes(1500));
            let Report { outcome, stats, .. } = solver.solve(&bush);
            assert!(matches!(outcome, Outcome::Stopped(Stop::Memory | Stop::Nodes)), "{engine:?}");
            assert!(stats.peak_bytes <= bytes, "{engine:?} under {bytes}: {stats:?}");
        }
    }
}

#[test]
fn a_dense_index_beyond_the_limit_falls_back_to_hashing() {
    let mut network = Network::new(&[(0, 999_999, 1_u32)]);
    network.dense = true;
    let report =
        Solver::new(Bfs::default()).limits(Limits::default().memory(1 << 16)).solve(&network);
    assert_eq!(report.solution().unwrap().states(), [0, 999_999]);
    assert!(Bfs::default().solve(&network).stats.peak_bytes > 4_000_000);
}

#[derive(Default)]
struct Diary {
    visits: Vec<(usize, Visit)>,
    restarts: u32,
    costs: Vec<u32>,
}

impl Observer<usize, u32> for Diary {
    fn expanded(&mut self, &node: &usize, visit: Visit) {
        self.visits.push((node, visit));
    }

    fn restarted(&mut self) {
        self.restarts += 1;
    }

    fn improved(&mut self, cost: u32) {
        self.costs.push(cost);
    }
}

#[test]
fn an_observer_hears_every_event() {
    let network = Network::new(&[(0, 1, 1), (1, 3, 9), (0, 2, 2), (2, 3, 2)]);
    let watch = |engine: AnyEngine<_>| {
        let mut solver = Solver::new(engine).observer(Diary::default());
        let expanded = solver.solve(&network).stats.expanded;
        let diary = solver.into_observer();
        assert_eq!(diary.visits.len() as u64, expanded);
        diary
    };
    for engine in all_engines() {
        watch(engine);
    }
    assert_eq!(watch(AnyEngine::new(BranchAndBound::default())).costs, [10, 4]);
    assert_eq!(watch(AnyEngine::new(IdaStar::default())).restarts, 3);
    let descent = watch(AnyEngine::new(Backtracking::default())).visits;
    assert_eq!(descent, [(0, Visit::Depth(0)), (1, Visit::Depth(1))]);
    assert!(
        watch(AnyEngine::new(BidirectionalAStar::default())).visits.contains(&(3, Visit::Backward))
    );
}

#[test]
fn a_stopped_search_keeps_its_best_solution() {
    let network = Network::new(&[(0, 1, 1), (1, 3, 9), (0, 2, 2), (2, 3, 2)]);
    let report =
        Solver::new(BranchAndBound::default()).limits(Limits::default().nodes(2)).solve(&network);
    assert_eq!(
        (&report.outcome, report.solution().unwrap().cost()),
        (&Outcome::Stopped(Stop::Nodes), 10)
    );
}
