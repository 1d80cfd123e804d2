//! Row 19: the longest simple path between opposite corners of a lattice with seeded lengths.
//!
//! Both sides prune by one bound: each node still to visit adds at most its longest edge.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use statewalk::prelude::*;

use crate::race::{Found, cost, race, total};
use crate::table::Line;

const SIDE: usize = 6;
const LAST: usize = SIDE * SIDE - 1;

struct Lattice {
    /// Each node's neighbours, and how far they are.
    edges: Vec<Vec<(u8, u32)>>,
    longest_edge: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walk {
    visited: u64,
    /// The sum of the unvisited nodes' longest edges.
    bound: u32,
    node: u8,
}

impl Lattice {
    fn new(seed: u64) -> Self {
        let (mut random, mut edges) = (Pcg64::seed_from_u64(seed), vec![Vec::new(); LAST + 1]);
        let across = (0..LAST).filter(|node| node % SIDE < SIDE - 1).map(|node| (node, node + 1));
        for (a, b) in across.chain((SIDE..=LAST).map(|node| (node - SIDE, node))) {
            let length = 20 + random.next_u32() % 400;
            edges[a].push((b as u8, length));
            edges[b].push((a as u8, length));
        }
        let longest = |edges: &Vec<(u8, u32)>| edges.iter().map(|edge| edge.1).max().unwrap();
        let longest_edge = edges.iter().map(longest).collect();
        // A path ends at the far corner.
        edges[LAST].clear();
        Self { edges, longest_edge }
    }

    fn start(&self) -> Walk {
        Walk { visited: 1, bound: self.longest_edge[1..].iter().sum(), node: 0 }
    }

    /// Each step's length, and where it leads.
    fn steps(&self, walk: Walk) -> impl Iterator<Item = (u32, Walk)> {
        self.edges[usize::from(walk.node)]
            .iter()
            .filter(move |(node, _)| walk.visited >> node & 1 == 0)
            .map(move |&(node, length)| {
                let to = usize::from(node);
                let bound = if to == LAST { 0 } else { walk.bound - self.longest_edge[to] };
                (length, Walk { visited: walk.visited | 1 << node, bound, node })
            })
    }

    /// The peer.
    fn recurse(&self, walk: Walk, length: u32, found: &mut Found<u32>) {
        if usize::from(walk.node) == LAST {
            found.0 = length;
            return;
        }
        found.1 += 1;
        for (step, next) in self.steps(walk) {
            if length + step + next.bound > found.0 {
                self.recurse(next, length + step, found);
            }
        }
    }
}

impl SearchProblem for Lattice {
    type State = Walk;
    type Action = u32;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Walk> {
        [self.start()]
    }
    fn successors(&self, &walk: &Walk) -> impl IntoIterator<Item = (u32, Walk)> {
        self.steps(walk)
    }
    fn is_goal(&self, walk: &Walk) -> bool {
        usize::from(walk.node) == LAST
    }
    fn cost(&self, _: &Walk, &length: &u32, _: &Walk) -> u32 {
        length
    }
    /// Like the peer, it remembers no walk.
    fn is_tree(&self) -> bool {
        true
    }
}

pub(crate) fn lattices() -> Vec<Line> {
    let lattices: Vec<_> = (0..4).map(Lattice::new).collect();
    let ours = |lattice: &Lattice| {
        let longest = lattice.maximizing(|walk| walk.bound);
        let (regret, expanded) = cost(&BranchAndBound::default().solve(&longest));
        (longest.reward(regret), expanded)
    };
    let peer = |lattice: &Lattice| {
        let mut found = (0, 0);
        lattice.recurse(lattice.start(), 0, &mut found);
        found
    };
    let race = race(|| total(lattices.iter().map(ours)), || total(lattices.iter().map(peer)));
    let workload = "Branch and bound, the longest path on four 6x6 lattices";
    vec![Line::new(workload, "a hand-written recursion", race, 0.7)]
}
