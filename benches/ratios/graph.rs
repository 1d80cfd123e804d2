//! Row 8: distances to every node of a large random graph.

use petgraph::csr::Csr;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use statewalk::adapters::petgraph::GraphProblem;
use statewalk::prelude::*;

use crate::race::{Found, alone, race_self_timed, timed};
use crate::table::Line;

const NODES: u32 = 1_000_000;
const EDGES: usize = 4_000_000;
const DEAREST: u32 = 100;

/// In `petgraph`'s packed form, on which its search is fastest.
fn random_graph() -> Csr<(), u32> {
    let mut random = Pcg64::seed_from_u64(8);
    let mut below = |bound: u32| random.next_u32() % bound;
    let mut edges: Vec<_> =
        (0..EDGES).map(|_| (below(NODES), below(NODES), 1 + below(DEAREST))).collect();
    edges.sort_unstable();
    edges.dedup_by_key(|&mut (from, to, _)| (from, to));
    Csr::from_sorted_edges(&edges).expect("they are sorted and distinct")
}

/// A sum that depends on which node has which distance. Each of them was expanded once.
fn digest(distances: impl IntoIterator<Item = (u32, u32)>) -> Found<u64> {
    distances.into_iter().fold((0, 0), |(sum, count), (node, distance)| {
        (sum + u64::from(node) * u64::from(distance), count + 1)
    })
}

pub(crate) fn dijkstra() -> Vec<Line> {
    let graph = random_graph();
    let start = (0..NODES).find(|&node| graph.out_degree(node) > 3).expect("there are edges");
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
    let (race, set_up) = (race_self_timed(ours, peer), alone(|| (adapt(), 0)).time);
    let peer = "petgraph `dijkstra` on `Csr`";
    let line = Line::new("Dijkstra, 1M nodes and 4M random edges", peer, race, 3.0);
    vec![line.note(format!("includes {set_up:.0?} to copy the edges"))]
}
