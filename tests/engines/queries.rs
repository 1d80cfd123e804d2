//! Queries against brute force, under every capability and through every code path.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{Cost, Interrupt, Stop};

use crate::graph::Graph;
use crate::label::{Label, Owning};
use crate::network::Network;
use crate::seeded;
use crate::shapes::{graphs, thresholds};
use crate::truth::Truth;

/// More paths than this are not listed.
const MOST_PATHS: usize = 40;

/// Checks that `listed` begins with the cheapest of the paths that cost at most `most`, each once,
/// and returns the number of those.
fn lists_up_to<C: Cost, S: Label>(
    graph: &Graph<C, S>,
    most: f64,
    listed: impl Iterator<Item = Result<Solution<S, usize, C>, Interrupt>>,
) -> usize {
    let mut wanted = graph.network.all_paths();
    wanted.retain(|path| path.0 <= most * (1.0 + 1e-9));
    let listed: Vec<_> = listed.take(MOST_PATHS).map(Result::unwrap).collect();
    assert_eq!(listed.len(), wanted.len().min(MOST_PATHS));
    let mut unlisted: BTreeSet<_> = wanted.iter().map(|it| (it.1, it.2.as_slice())).collect();
    for (path, (cost, ..)) in listed.iter().zip(&wanted) {
        assert_eq!(path.verify(graph), Ok(()));
        assert!(path.cost().to_f64().ties(*cost), "{path:?} in place of one for {cost}");
        assert!(unlisted.remove(&(path.states()[0].number(), path.actions())), "{path:?}");
    }
    wanted.len()
}

/// Each node's least cost from a start.
fn distances<C: Cost>(network: &Network<C>) -> Vec<f64> {
    network.turned_round().costs_by_steps().pop().unwrap()
}

fn finds_the_cheapest_paths<C: Cost, S: Label>(graph: &Graph<C, S>, query: &Query<Graph<C, S>>) {
    let least = Truth::of(&graph.network).0.map_or(-1.0, |(least, _)| least);
    let paths = lists_up_to(graph, least, query.all_cheapest());
    assert_eq!(query.all_cheapest().goals().count(), paths);
    #[cfg(feature = "big-counts")]
    assert_eq!(query.count_cheapest().count.to_u64(), Some(paths as u64));

    let mut ending = graph.network.clone();
    ending.edges.retain(|(from, ..)| !graph.network.goals.contains(from));
    let (before, after) = (distances(&ending), ending.costs_by_steps().pop().unwrap());
    let is_passed = |&node: &usize| before[node] + after[node] <= least * (1.0 + 1e-9);
    let mut passed: Vec<_> = query.on_cheapest_paths().states.iter().map(S::number).collect();
    passed.sort_unstable();
    assert_eq!(passed, (0..before.len()).filter(is_passed).collect::<Vec<_>>());
}

/// With a key, it lists one state of each.
fn finds_the_distances<C: Cost, S: Label>(graph: &Graph<C, S>, query: Query<Graph<C, S>>, most: C) {
    let mut wanted = BTreeMap::new();
    for (node, distance) in distances(&graph.network).into_iter().enumerate() {
        let least = wanted.entry(graph.class(node)).or_insert(distance);
        *least = distance.min(*least);
    }
    assert_eq!(query.reachable().states.len(), wanted.values().filter(|it| it.is_finite()).count());
    wanted.retain(|_, distance| *distance <= most.to_f64() * (1.0 + 1e-9));
    let reached = query.max_cost(most).distances();
    assert!(reached.states.is_sorted_by_key(|&(_, cost)| cost));
    for (state, cost) in reached.states {
        assert!(wanted.remove(&graph.class(state.number())).unwrap().ties(cost.to_f64()));
    }
    assert_eq!((wanted.len(), reached.interrupt), (0, None));
}

fn answers_every_query<C: Cost, S: Label>(graph: &Graph<C, S>, limits: &Limits, most: C) {
    let query = || Query::new(graph).limits(limits.clone());
    finds_the_cheapest_paths(graph, &query());
    finds_the_distances(graph, query(), most);
    lists_up_to(graph, f64::INFINITY, query().by_cost());
    lists_up_to(graph, most.to_f64(), query().max_cost(most).by_cost());

    let (truth, bounded) = (Truth::of(&graph.network), query().max_cost(most));
    let is_within = truth.0.is_some_and(|(least, _)| least <= most.to_f64() * (1.0 + 1e-9));
    let (report, excuse) = (bounded.cheapest(), (!is_within).then_some(Stop::Cost));
    assert_eq!(truth.check((&AStar::default(), graph), &report, excuse), Ok(()));
    assert_eq!(report.solution().is_some(), is_within);
    assert_eq!(bounded.all_cheapest().next().is_some(), is_within);
}

fn a_stepper_finds_a_cheapest_path<C: Cost, S: Label>(
    graph: &Graph<C, S>,
    limits: Limits,
    stride: u64,
) {
    let (mut stepper, mut allowed) = (Stepper::new(graph).limits(limits), stride);
    while stepper.advance(stride).is_none() {
        assert_eq!(stepper.stats().expanded, allowed);
        let closest = stepper.closest().unwrap();
        assert_eq!(closest.verify(&graph.with_goal(|_| true)), Ok(()));
        allowed += stride;
    }
    match (stepper.finish(), Truth::of(&graph.network).0) {
        (Outcome::Solved(path), Some((least, _))) => {
            assert!(path.verify(graph).is_ok() && path.cost().to_f64().ties(least));
        }
        (outcome, truth) => assert!(matches!((outcome, truth), (Outcome::Unsolvable, None))),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn with_integer_costs(
        graph in prop_oneof![graphs::<u64, usize>(0.3), graphs(1.0)],
        thresholds in thresholds(),
        (most, stride) in (0..12_u64, 1..4_u64),
    ) {
        let limits = Limits::default().thresholds(thresholds);
        answers_every_query(&graph, &limits, most);
        a_stepper_finds_a_cheapest_path(&graph, limits, stride);
    }

    #[test]
    fn with_float_costs_of_any_scale_and_states_that_own_memory(
        (unit, graph) in prop_oneof![Just(0.1), Just(1e-9)]
            .prop_flat_map(|unit| (Just(unit), graphs::<f64, Owning>(unit))),
        thresholds in thresholds(),
        (most, stride) in (0..12_u32, 1..4_u64),
    ) {
        let limits = Limits::default().thresholds(thresholds);
        answers_every_query(&graph, &limits, f64::from(most) * unit);
        a_stepper_finds_a_cheapest_path(&graph, limits, stride);
    }

    #[test]
    fn a_stepper_does_what_a_star_does(graph in graphs::<u64, usize>(1.0)) {
        let (whole, mut stepper) = (AStar::default().solve(&graph), Stepper::new(&graph));
        while stepper.advance(1).is_none() {}
        prop_assert_eq!(stepper.finish(), &whole.outcome);
        prop_assert_eq!(stepper.stats().expanded, whole.stats.expanded);
    }
}

#[test]
fn a_stopped_stepper_tells_how_close_it_came() {
    let line = statewalk::from_fn(0, |&n: &i32| [n - 1, n + 1], |&n| n == 50)
        .with_heuristic(|&n| n.abs_diff(50));
    let mut stepper = Stepper::new(line).limits(Limits::default().nodes(7));
    assert_eq!(stepper.advance(5), None);
    assert_eq!(stepper.closest().unwrap().goal(), &5, "a state that is still open counts");
    assert_eq!(stepper.advance(5), Some(&Outcome::Stopped(Stop::Nodes)));
    assert_eq!(stepper.closest().unwrap().states(), [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn the_paths_of_an_infinite_space_come_alike_at_every_scale() {
    for unit in [1.0, 1e-9, 1e9] {
        let climb = |&n: &u32| [(n + 1, unit), (n + 2, unit)];
        let stairs = statewalk::from_weighted_fn(0, climb, |&n| n == 6);
        let query = Query::new(&stairs).limits(Limits::default().nodes(10_000));
        let steps: Vec<_> =
            query.by_cost().take(13).map(|it| it.unwrap().actions().len()).collect();
        assert_eq!(steps, [3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6], "steps of {unit}");
    }
}

#[test]
fn an_interrupted_listing_ends_with_the_reason() {
    let stairs = statewalk::from_fn(0, |&n: &u32| [n + 1, n + 2], |&n| n == 30);
    let query = Query::new(&stairs).limits(Limits::default().nodes(500));
    assert_eq!(query.by_cost().last(), Some(Err(Stop::Nodes.into())));
}
