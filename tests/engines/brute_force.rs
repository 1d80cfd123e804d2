//! Every engine against brute force, under every capability and through every code path.

use std::collections::BTreeSet;

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{Cost, Enumerate, Guarantee, Stop, Thresholds};

use crate::graph::Graph;
use crate::label::{Label, Owning};
use crate::lineup::{Testable, every_engine};
use crate::network::Network;
use crate::seeded;
use crate::shapes::{graphs, thresholds};
use crate::truth::Truth;

/// One solver for each engine takes all the graphs, so that leftovers in a workspace would show,
/// also those of a search that was stopped.
fn hold<C: Cost, S: Label>(graphs: &[Graph<C, S>], runs: &[(Limits, Option<Stop>)], threads: usize)
where
    Graph<C, S>: Testable,
{
    let truths: Vec<_> = graphs.iter().map(|graph| Truth::of(&graph.network)).collect();
    for engine in every_engine(threads) {
        let mut solver = Solver::new(&engine);
        for (graph, truth) in graphs.iter().zip(&truths) {
            for (limits, excuse) in runs {
                solver = solver.limits(limits.clone());
                let report = solver.solve(graph);
                assert_eq!(truth.check((&engine, graph), &report, *excuse), Ok(()));
                assert!(limits.max_nodes().is_none_or(|most| report.stats.expanded <= most));
                assert!(limits.max_memory().is_none_or(|most| report.stats.peak_bytes <= most));
            }
        }
    }
}

/// The node limit is there to fail a search that would never end.
fn ample(thresholds: &'static Thresholds) -> Limits {
    Limits::default().thresholds(thresholds).nodes(1_000_000)
}

fn cut_short(
    thresholds: &'static Thresholds,
    nodes: u64,
    bytes: usize,
) -> [(Limits, Option<Stop>); 3] {
    [
        (ample(thresholds).nodes(nodes), Some(Stop::Nodes)),
        (ample(thresholds).memory(bytes), Some(Stop::Memory)),
        (ample(thresholds), None),
    ]
}

/// With a key, it meets one goal of each.
fn meets_each_goal_once(engine: impl Enumerate<Graph<u64>>, graph: &Graph<u64>, limits: &Limits) {
    let way_to = |class| {
        let goals = graph.network.goals.iter().copied().filter(|&it| graph.class(it) == class);
        Truth::of(&Network { goals: goals.collect(), ..graph.network.clone() }).0
    };
    let mut solver = Solver::new(&engine).limits(limits.clone());
    let mut met = BTreeSet::new();
    for solution in solver.solutions(graph).map(Result::unwrap) {
        let class = graph.class(*solution.goal());
        let (least, fewest) = way_to(class).unwrap();
        assert!(met.insert(class) && solution.verify(graph).is_ok());
        match engine.guarantee() {
            Guarantee::LeastCost => assert_eq!(solution.cost(), least as u64),
            Guarantee::FewestSteps => assert_eq!(solution.actions().len(), fewest),
            _ => {}
        }
    }
    let classes = graph.network.goals.iter().map(|&goal| graph.class(goal));
    assert_eq!(met, classes.filter(|&class| way_to(class).is_some()).collect());
    assert_eq!(solver.count(graph).count, met.len() as u64);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn with_integer_costs(
        graphs in prop::collection::vec(graphs::<u64, usize>(1.0), 3),
        thresholds in thresholds(),
        threads in 2..4_usize,
    ) {
        hold(&graphs, &[(ample(thresholds), None)], threads);
    }

    /// Some lie beyond the ranks of the bucket queue.
    #[test]
    fn with_huge_integer_costs(graph in graphs::<u64, usize>(1e11), thresholds in thresholds()) {
        hold(&[graph], &[(ample(thresholds), None)], 2);
    }

    #[test]
    fn with_float_costs_and_states_that_own_memory(
        graphs in prop::collection::vec(graphs::<f64, Owning>(0.1), 2),
        thresholds in thresholds(),
    ) {
        hold(&graphs, &[(ample(thresholds), None)], 2);
    }

    #[test]
    fn a_stopped_search_claims_only_what_is_true(
        graph in graphs::<u64, usize>(1.0),
        thresholds in thresholds(),
        (nodes, bytes) in (0..8_u64, 0..3000_usize),
    ) {
        hold(&[graph], &cut_short(thresholds, nodes, bytes), 2);
    }

    #[test]
    fn so_does_one_of_states_that_own_memory(
        graph in graphs::<f64, Owning>(0.1),
        thresholds in thresholds(),
        (nodes, bytes) in (0..8_u64, 0..6000_usize),
    ) {
        hold(&[graph], &cut_short(thresholds, nodes, bytes), 2);
    }

    /// Without room to remember states it may never end, but it is never wrong.
    #[test]
    fn iterative_deepening_survives_a_full_table(
        graph in graphs::<u64, usize>(1.0),
        thresholds in thresholds(),
        (most_samples, transposition_bytes) in (2..8_usize, 0..300_usize),
    ) {
        let starved = Box::leak(Box::new(Thresholds { most_samples, transposition_bytes, ..*thresholds }));
        for engine in [AnyEngine::new(IdaStar::default()), AnyEngine::new(Iddfs::default())] {
            let report = Solver::new(&engine).limits(ample(starved).nodes(2000)).solve(&graph);
            let verdict = Truth::of(&graph.network).check((&engine, &graph), &report, Some(Stop::Nodes));
            prop_assert_eq!(verdict, Ok(()));
        }
    }

    #[test]
    fn enumeration_meets_each_goal_once(graph in graphs(1.0), thresholds in thresholds()) {
        // Listing never leaps, so sparse samples would take long to notice a short cycle.
        let sample_every = thresholds.sample_every.min(7);
        let thresholds = Box::leak(Box::new(Thresholds { sample_every, ..*thresholds }));
        meets_each_goal_once(Bfs::default(), &graph, &ample(thresholds));
        meets_each_goal_once(IdaStar::default(), &graph, &ample(thresholds));
        meets_each_goal_once(Backtracking::default(), &graph, &ample(thresholds));
        #[cfg(feature = "parallel")]
        meets_each_goal_once(Backtracking::default().threads(2), &graph, &ample(thresholds));
    }
}
