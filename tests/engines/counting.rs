//! Counting every path.

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{Error, Interrupt};

use crate::graph::Graph;
use crate::network::Network;
use crate::seeded;
use crate::shapes::{graphs, thresholds};

/// The walks from `node` to their first goal, or `None` if one that passes no dead end comes back.
fn walks(graph: &Graph<u64>, node: usize, path: &mut Vec<usize>) -> Option<u64> {
    if graph.is_goal(&node) || graph.heuristic(&node) == u64::MAX {
        return Some(graph.is_goal(&node).into());
    } else if path.contains(&node) {
        return None;
    }
    path.push(node);
    let count = graph.steps(node).map(|(to, _)| walks(graph, to, path)).sum();
    path.pop();
    count
}

/// The same graph without the edges that could close a cycle.
fn downhill(graph: &Graph<u64>) -> Graph<u64> {
    let mut network = graph.network.clone();
    network.edges.retain(|&(from, to, _)| graph.class(from) < graph.class(to));
    let mut acyclic = Graph::new(network);
    (acyclic.nodes_per_key, acyclic.dominance) = (graph.nodes_per_key, graph.dominance.clone());
    acyclic
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn paths_are_counted_unless_there_is_a_cycle(graph in graphs(1.0), thresholds in thresholds()) {
        for graph in [downhill(&graph), graph] {
            let starts = (0..32).filter(|node| graph.network.starts.contains(node));
            let wanted: Option<u64> = starts.map(|it| walks(&graph, it, &mut Vec::new())).sum();
            let counted = Query::new(&graph).limits(Limits::default().thresholds(thresholds)).count_paths();
            let is_refused = matches!(counted.interrupt, Some(Interrupt::Failed(Error::Invalid(_))));
            prop_assert_eq!(is_refused, wanted.is_none());
            prop_assert_eq!(counted.count.to_u64(), wanted.or(Some(0)));
        }
    }
}

/// Each rung of the ladder can be skipped, so several states share each big count.
#[test]
fn counts_are_exact_on_both_sides_of_a_word() {
    let (mut wanted, mut next) = (1_u128, 2);
    for rungs in 1..150 {
        let climbs = (0..rungs).flat_map(|it| [(it, it + 1, 1), (it, it + 2, 2)]);
        let edges: Vec<_> = climbs.filter(|&(_, to, _)| to <= rungs).collect();
        let ladder = Graph::<u64>::new(Network::new(&edges));
        assert_eq!(Query::new(&ladder).count_paths().count.to_string(), wanted.to_string());
        assert_eq!(Query::new(&ladder).count_cheapest().count.to_string(), wanted.to_string());
        (wanted, next) = (next, wanted + next);
    }
}

#[test]
fn states_with_one_key_may_have_different_numbers_of_paths() {
    let steps = |&node: &usize| [&[1, 2][..], &[3], &[3, 3], &[]][node].to_vec();
    let keyed = statewalk::from_fn(0, steps, |&node| node == 3).with_key(|node| node.count_ones());
    statewalk::check::problem(&keyed).assert_ok();
    assert_eq!(Query::new(&keyed).count_paths().count.to_u64(), Some(3));
}

#[test]
fn a_cost_bound_is_refused() {
    let step = Graph::<u64>::new(Network::new(&[(0, 1, 1)]));
    let interrupt = Query::new(&step).max_cost(5).count_paths().interrupt;
    assert!(matches!(interrupt, Some(Interrupt::Failed(Error::Invalid(_)))));
}
