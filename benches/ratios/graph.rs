//! Row 8: distances to every node of a large random graph.

use petgraph::graph::{DiGraph, NodeIndex};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use statewalk::adapters::petgraph::GraphProblem;
use statewalk::prelude::*;

use crate::race::{race_self_timed, timed};
use crate::table::Line;

const NODES: u32 = 1_000_000;
const EDGES: usize = 4_000_000;
const DEAREST: u32 = 100;

fn random_graph() -> DiGraph<(), u32> {
    let mut random = Pcg64::seed_from_u64(8);
    let mut below = |bound: u32| random.next_u32() % bound;
    DiGraph::from_edges((0..EDGES).map(|_| (below(NODES), below(NODES), 1 + below(DEAREST))))
}

/// How many nodes were reached, and a sum that depends on which has which distance.
fn digest(distances: impl IntoIterator<Item = (NodeIndex, u32)>) -> (usize, u64) {
    distances.into_iter().fold((0, 0), |(count, sum), (node, distance)| {
        (count + 1, sum + node.index() as u64 * u64::from(distance))
    })
}

pub(crate) fn dijkstra() -> Vec<Line> {
    let graph = random_graph();
    let start = graph.edge_endpoints(0.into()).expect("there are edges").0;
    let adapt = || GraphProblem::new(&graph, |&weight| weight).starting_at([start]);
    let ours = || {
        let (reached, time) = timed(|| Query::new(&adapt()).distances());
        (digest(reached.states), time)
    };
    let peer = || {
        let (distances, time) =
            timed(|| petgraph::algo::dijkstra(&graph, start, None, |edge| *edge.weight()));
        (digest(distances), time)
    };
    let race = race_self_timed(ours, peer);
    let set_up = (0..3).map(|_| timed(adapt).1).min().unwrap_or_default();
    let line =
        Line::new("Dijkstra, 1M nodes and 4M random edges", "petgraph `dijkstra`", race, 3.0);
    vec![line.note(format!("includes {set_up:.0?} to copy the edges"))]
}
