//! Seeded graphs against `pathfinding`: some large enough to pass the tuned thresholds, and many
//! of middle size under small ones.

use pathfinding::prelude::{bfs, dijkstra_all};
use proptest::prelude::*;
use rand_pcg::Pcg32;
use statewalk::prelude::*;

use crate::graph::Graph;
use crate::lineup::every_engine;
use crate::network::Network;
use crate::seeded;
use crate::shapes::thresholds;
use crate::truth::Truth;

#[derive(Clone, Copy, Debug)]
enum Family {
    /// A few nodes lead to a large part of the graph, all at one cost.
    WideHubs,
    /// Most edges cost little, and a few a million times more.
    HeavyTails,
    /// Estimates that jump between zero and the true cost, which is far beyond the bucket ring.
    FarEstimates,
}

const FAMILIES: [Family; 3] = [Family::WideHubs, Family::HeavyTails, Family::FarEstimates];

/// The low bits of `seed` choose the capabilities.
fn generate(family: Family, nodes: usize, seed: u64) -> Graph<u64> {
    let mut random = Pcg32::new(seed, 0);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let (goal, mut edges) = (nodes, Vec::new());
    for from in (0..nodes).flat_map(|node| [node; 3]) {
        let cost = match family {
            Family::HeavyTails if below(10) == 0 => 1 << below(21),
            _ => below(6) as u64,
        };
        edges.push((from, below(nodes), cost));
    }
    if matches!(family, Family::WideHubs) {
        for (hub, cost) in [(0, 1), (below(nodes), 0), (below(nodes), 2)] {
            edges.extend((0..nodes / 3).map(|_| (hub, below(nodes), cost)));
            edges.push((hub, below(nodes), 1000));
        }
    }
    let toll = if matches!(family, Family::FarEstimates) { 1_000_000 } else { 12 };
    edges.extend((0..4).map(|_| (below(nodes), goal, toll + below(9) as u64)));
    let declared_step = [None, Some(5), edges.iter().map(|edge| edge.2).max(), None];
    let (dense, declared_step) = (seed % 2 == 1, declared_step[seed as usize / 2 % 4]);
    let mut network = Network { dense, declared_step, ..Network::new(&edges) };

    let back = Graph::<u64>::new(network.turned_round());
    for (node, (_, rest)) in dijkstra_all(&goal, |&node| back.steps(node)) {
        network.estimates[node] = match family {
            Family::FarEstimates if below(3) > 0 => rest.saturating_sub(20),
            _ => below(rest as usize / 4 + 1) as u64,
        };
    }
    let mut graph = Graph::new(network);
    graph.nodes_per_key = (seed % 8 == 6).then_some(1);
    graph
}

fn agree_with_pathfinding(graph: &Graph<u64>, limits: &Limits, is_run: fn(&str) -> bool) {
    let (goal, reached) = (graph.network.goals[0], dijkstra_all(&0, |&node| graph.steps(node)));
    let shortest = bfs(&0, |&node| graph.steps(node).map(|(to, _)| to), |&node| node == goal);
    let truth = Truth(shortest.map(|path| (reached[&goal].1 as f64, path.len() - 1)));
    for engine in every_engine(2).iter().filter(|engine| is_run(&engine.name())) {
        let report = Solver::new(engine).limits(limits.clone()).solve(graph);
        assert_eq!(truth.check((engine, graph), &report, None), Ok(()));
    }

    let query = Query::new(graph).limits(limits.clone());
    let distances = query.distances().states;
    assert_eq!(distances.len(), reached.len() + 1);
    assert!(distances.iter().all(|(node, cost)| reached.get(node).map_or(0, |it| it.1) == *cost));
    let cheapest = query.all_cheapest().next().map(|path| path.unwrap().cost());
    assert_eq!(cheapest, reached.get(&goal).map(|it| it.1));
    let mut stepper = Stepper::new(graph).limits(limits.clone());
    while stepper.advance(7).is_none() {}
    assert!(cheapest.is_none_or(|least| stepper.closest().unwrap().cost() == least));
}

fn agree_at_real_size(family: Family) {
    let stores_states = |name: &str| {
        ["bfs", "dijkstra", "a-star", "anytime-a-star"].contains(&name) || name.starts_with("bidi")
    };
    for seed in [0, 3, 4, 6] {
        agree_with_pathfinding(&generate(family, 12_000, seed), &Limits::default(), stores_states);
    }
}

#[test]
fn with_wide_hubs() {
    agree_at_real_size(Family::WideHubs);
}

#[test]
fn with_heavy_tailed_costs() {
    agree_at_real_size(Family::HeavyTails);
}

#[test]
fn with_estimates_far_beyond_the_ring() {
    agree_at_real_size(Family::FarEstimates);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn at_middle_size(family in prop::sample::select(&FAMILIES[..]), seed: u64, thresholds in thresholds()) {
        let limits = Limits::default().thresholds(thresholds);
        agree_with_pathfinding(&generate(family, 90, seed), &limits, |_| true);
    }
}
