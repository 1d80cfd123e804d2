//! Small random graphs, and their answers by brute force.

use proptest::prelude::*;
use statewalk::{Cost, DenseIndex, SearchProblem};

/// A directed multigraph. An action is an edge's place in the list.
#[derive(Clone, Debug)]
pub(crate) struct Network<C> {
    pub(crate) edges: Vec<(usize, usize, C)>,
    pub(crate) starts: Vec<usize>,
    pub(crate) goals: Vec<usize>,
    pub(crate) estimates: Vec<C>,
    pub(crate) dense: bool,
    pub(crate) declared_step: Option<C>,
}

impl<C: Cost> Network<C> {
    /// From node 0 to the highest node, without estimates.
    pub(crate) fn new(edges: &[(usize, usize, C)]) -> Self {
        let last = edges.iter().map(|&(from, to, _)| from.max(to)).max().unwrap_or(0);
        Self {
            edges: edges.to_vec(),
            starts: vec![0],
            goals: vec![last],
            estimates: vec![C::ZERO; last + 1],
            dense: false,
            declared_step: None,
        }
    }

    /// Every path that repeats no node and ends at its first goal, as its cost, start and edges.
    pub(crate) fn all_paths(&self) -> Vec<(f64, usize, Vec<usize>)> {
        let mut paths = Vec::new();
        let mut open: Vec<_> = (0..self.estimates.len())
            .filter(|node| self.starts.contains(node))
            .map(|start| (0.0, vec![start], Vec::new()))
            .collect();
        while let Some((cost, nodes, edges)) = open.pop() {
            let here = nodes[nodes.len() - 1];
            if self.goals.contains(&here) {
                paths.push((cost, nodes[0], edges));
                continue;
            }
            for (edge, &(from, to, price)) in self.edges.iter().enumerate() {
                if from == here && !nodes.contains(&to) {
                    let (nodes, edges) =
                        ([&nodes, &[to][..]].concat(), [&edges, &[edge][..]].concat());
                    open.push((cost + price.to_f64(), nodes, edges));
                }
            }
        }
        paths.sort_by(|a, b| a.0.total_cmp(&b.0));
        paths
    }

    /// Row `k` holds each node's least cost to a goal in at most `k` steps (Bellman and Ford).
    /// The last row holds for any number.
    pub(crate) fn costs_by_steps(&self) -> Vec<Vec<f64>> {
        let at_once = |node| if self.goals.contains(&node) { 0.0 } else { f64::INFINITY };
        let mut rows = vec![(0..self.estimates.len()).map(at_once).collect::<Vec<_>>()];
        loop {
            let last = &rows[rows.len() - 1];
            let mut row = last.clone();
            for &(from, to, cost) in &self.edges {
                row[from] = row[from].min(cost.to_f64() + last[to]);
            }
            if row == *last {
                return rows;
            }
            rows.push(row);
        }
    }

    /// Makes each estimate its share of the true cost, so that none is too high but they are far
    /// from consistent. Where no goal can be reached, a large share marks a dead end.
    pub(crate) fn estimate(&mut self, shares: &[f64]) {
        let rests = self.costs_by_steps().pop().unwrap();
        for ((estimate, rest), share) in self.estimates.iter_mut().zip(rests).zip(shares) {
            *estimate = match share {
                _ if rest.is_finite() => C::from_f64(rest * share),
                0.5.. => C::MAX,
                _ => C::from_f64(10.0 * share),
            };
        }
    }

    pub(crate) fn turned_round(&self) -> Self {
        Self {
            edges: self.edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect(),
            starts: self.goals.clone(),
            goals: self.starts.clone(),
            estimates: vec![C::ZERO; self.estimates.len()],
            ..*self
        }
    }
}

impl<C: Cost> SearchProblem for Network<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn successors(&self, &node: &usize) -> impl IntoIterator<Item = (usize, usize)> {
        let edges = self.edges.iter().enumerate();
        edges.filter(move |(_, edge)| edge.0 == node).map(|(place, edge)| (place, edge.1))
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn cost(&self, _: &usize, &edge: &usize, _: &usize) -> C {
        self.edges[edge].2
    }

    fn heuristic(&self, &node: &usize) -> C {
        self.estimates[node]
    }

    fn dense_index(&self) -> Option<impl DenseIndex<usize>> {
        self.dense.then_some((self.estimates.len(), |&node: &usize| node))
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = usize, Cost = C>> {
        Some(self.turned_round())
    }

    fn max_step_cost(&self) -> Option<C> {
        self.declared_step
    }
}

/// Graphs with loops, parallel edges, free cycles, several starts and goals, a wrongly declared
/// step cost, and estimates that never overestimate but are far from consistent. Costs are
/// multiples of `unit`.
pub(crate) fn networks<C: Cost>(unit: f64) -> impl Strategy<Value = Network<C>> {
    const NODES: usize = 8;
    let price = prop_oneof![2 => Just(0_u32), 6 => 1..9_u32, 1 => 1..5000_u32];
    let edges = prop::collection::vec((0..NODES, 0..NODES, price), 0..22);
    let ends = || prop::collection::vec(0..NODES, 1..3);
    let declared = prop::option::of(0..40_u32);
    (edges, ends(), ends(), shares(NODES), any::<bool>(), declared).prop_map(
        move |(edges, starts, goals, shares, dense, declared)| {
            let scaled = |price: u32| C::from_f64(f64::from(price) * unit);
            let mut network = Network {
                edges: edges
                    .into_iter()
                    .map(|(from, to, price)| (from, to, scaled(price)))
                    .collect(),
                starts,
                goals,
                estimates: vec![C::ZERO; NODES],
                dense,
                declared_step: declared.map(scaled),
            };
            network.estimate(&shares);
            network
        },
    )
}

/// Shares for [`Network::estimate`].
pub(crate) fn shares(nodes: usize) -> impl Strategy<Value = Vec<f64>> {
    prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 0.0..1.0], nodes)
}
