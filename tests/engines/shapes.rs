//! Small random graphs on which a capability is sound, and thresholds to search them under.

use proptest::prelude::*;
use proptest::sample::select;
use statewalk::{Cost, Thresholds};

use crate::graph::{Graph, Relation};
use crate::label::Label;
use crate::network::{Network, networks, shares};

/// Each threshold as tuned, or so small that a few states pass it.
pub(crate) fn thresholds() -> impl Strategy<Value = &'static Thresholds> {
    any::<u64>().prop_map(|mut dice| {
        let mut pick = |values: &[usize]| {
            let value = values[dice as usize % values.len()];
            dice /= values.len() as u64;
            value
        };
        &*Box::leak(Box::new(Thresholds {
            fewest_index_bits: pick(&[1, 2, 8]) as u32,
            doubling_index_bits: pick(&[0, 17]) as u32,
            cached_slots: pick(&[0, 4, 8, 1 << 14]),
            cached_dense_bytes: pick(&[0, 4 << 20]),
            most_dense_bytes: pick(&[0, 1 << 29, 1 << 29, 1 << 29]),
            unbatched_expansions: pick(&[0, 2, 4096]) as u64,
            bushy_successors: pick(&[0, 2, 5]) as u64,
            batch_successors: pick(&[1, 3, 64]),
            batch_states: pick(&[2, 32]),
            expansions_per_depth: [1e-9, 0.1, 16.0][pick(&[0, 0, 1, 2])],
            most_buckets: pick(&[0, 16, 1 << 16, 1 << 16]) as u64,
            tie_buckets: pick(&[0, 64, 1 << 10]) as u64,
            sample_every: pick(&[1, 3, 251]) as u32,
            stalls_before_leaping: pick(&[0, 3]) as u32,
            leap_effort: pick(&[0, 1, 16]) as u64,
            worth_threads: pick(&[0, 0, 3]) as u64,
            subproblems_per_thread: pick(&[0, 1, 256]),
            most_split_levels: pick(&[1, 2, 64]),
            beam_depth_per_width: pick(&[1, 1024]),
            beam_width_per_thread: pick(&[0, 1]),
            turn_successors: pick(&[1, 4096]),
            ..Thresholds::DEFAULT
        }))
    })
}

/// Graphs of every shape below, on every back end, with and without dominance.
pub(crate) fn graphs<C: Cost + 'static, S: Label>(unit: f64) -> impl Strategy<Value = Graph<C, S>> {
    let plain = networks(unit).prop_map(Graph::new);
    let unkeyed = prop_oneof![3 => plain, 1 => trees(unit), 1 => products(unit)];
    let compact = (unkeyed, prop::option::weighted(0.3, Just(1))).prop_map(
        |(mut graph, key): (Graph<C, S>, _)| {
            graph.nodes_per_key = key;
            graph
        },
    );
    let groups = prop::option::of(prop::collection::vec(0..2_u8, 32));
    let shapes = prop_oneof![3 => compact, 1 => mirrored(unit)];
    (shapes, groups, any::<bool>()).prop_map(|(mut graph, groups, stops_early)| {
        graph.dominance = groups.map(|groups| strongest_dominance(&graph.network, groups));
        graph.stops_early = stops_early;
        graph
    })
}

/// Each node has a mirror image with the same key, and some edges cross over.
fn mirrored<C: Cost, S: Label>(unit: f64) -> impl Strategy<Value = Graph<C, S>> {
    (networks::<C>(unit), any::<u32>()).prop_map(|(half, crossings)| {
        let crosses = |place: usize| (crossings >> place & 1) as usize;
        let edges = half.edges.iter().enumerate().flat_map(|(place, &(from, to, cost))| {
            [0, 1].map(|side| (2 * from + side, 2 * to + (side ^ crosses(place)), cost))
        });
        let mut graph = Graph::new(Network {
            edges: edges.collect(),
            starts: half.starts.iter().map(|&start| 2 * start + crosses(start)).collect(),
            goals: half.goals.iter().flat_map(|goal| [2 * goal, 2 * goal + 1]).collect(),
            estimates: half.estimates.iter().flat_map(|&estimate| [estimate; 2]).collect(),
            ..half
        });
        graph.nodes_per_key = Some(2);
        graph
    })
}

/// Two trees, which say that they are.
fn trees<C: Cost, S: Label>(unit: f64) -> impl Strategy<Value = Graph<C, S>> {
    const NODES: usize = 24;
    let branches = prop::collection::vec((0..NODES, 0..4_u32), NODES - 2);
    let goals = prop::collection::vec(0..NODES, 0..4);
    (branches, goals, shares(NODES), any::<bool>()).prop_map(
        move |(branches, goals, shares, dense)| {
            let edge = |(node, (parent, price))| {
                (parent % node, node, C::from_f64(f64::from(price) * unit))
            };
            let edges: Vec<_> = (2..).zip(branches).map(edge).collect();
            let mut network = Network { starts: vec![0, 1], goals, dense, ..Network::new(&edges) };
            network.estimate(&shares);
            let mut graph = Graph::new(network);
            graph.is_tree = true;
            graph
        },
    )
}

/// Two tokens, each on a graph of its own. Their moves commute, so the first may make all of its
/// moves before the second makes any.
fn products<C: Cost, S: Label>(unit: f64) -> impl Strategy<Value = Graph<C, S>> {
    const SIDE: usize = 4;
    let moves = prop::collection::vec((0..2_usize, 0..SIDE, 0..SIDE, 0..4_u32), 8..16);
    (moves, select(&[5, 10, 15][..]), shares(SIDE * SIDE)).prop_map(move |(moves, goal, shares)| {
        let (mut edges, mut ranks) = (Vec::new(), Vec::new());
        for (token, from, to, price) in moves {
            for other in 0..SIDE {
                let node = |own| if token == 0 { own * SIDE + other } else { other * SIDE + own };
                edges.push((node(from), node(to), C::from_f64(f64::from(price) * unit)));
                ranks.push(token);
            }
        }
        let estimates = vec![C::ZERO; SIDE * SIDE];
        let mut network = Network { goals: vec![goal], estimates, ..Network::new(&edges) };
        network.estimate(&shares);
        let mut graph = Graph::new(network);
        graph.ranks = Some(ranks);
        graph
    })
}

/// A node dominates every other that it is no worse than, in any number of steps.
pub(crate) fn strongest_dominance<C: Cost>(network: &Network<C>, groups: Vec<u8>) -> Relation {
    let (rows, nodes) = (network.costs_by_steps(), 0..network.estimates.len());
    let dominated_by = |a: usize| {
        nodes.clone().filter(|&b| rows.iter().all(|row| row[a] <= row[b])).map(|b| 1 << b).sum()
    };
    Relation { groups, dominated: nodes.clone().map(dominated_by).collect() }
}
