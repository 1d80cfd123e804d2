//! A network whose capabilities are chosen at run time, so that one compiled search serves all.

use std::marker::PhantomData;

use statewalk::{Cost, DenseIndex, Dominance, SearchProblem, StateKey};

use crate::label::Label;
use crate::network::Network;

/// A [`Network`] of any size, with states `S`. An action is an edge's place in the list.
#[derive(Clone, Debug)]
pub(crate) struct Graph<C, S = usize> {
    pub(crate) network: Network<C>,
    /// With a key, this many nodes in a row share one.
    pub(crate) nodes_per_key: Option<usize>,
    pub(crate) dominance: Option<Relation>,
    /// With move pruning, the rank of each edge. None may follow a higher one.
    pub(crate) ranks: Option<Vec<usize>>,
    /// Whether the heuristic stops early when it is told a bound.
    pub(crate) stops_early: bool,
    pub(crate) is_tree: bool,
    leaving: Vec<Vec<usize>>,
    states: PhantomData<S>,
}

#[derive(Clone, Debug)]
pub(crate) struct Relation {
    pub(crate) groups: Vec<u8>,
    /// For each node, a bit for each that it dominates.
    pub(crate) dominated: Vec<u64>,
}

impl<C: Cost, S: Label> Graph<C, S> {
    pub(crate) fn new(network: Network<C>) -> Self {
        let mut leaving = vec![Vec::new(); network.estimates.len()];
        for (edge, &(from, ..)) in network.edges.iter().enumerate() {
            leaving[from].push(edge);
        }
        let (nodes_per_key, dominance, ranks, stops_early, is_tree, states) = Default::default();
        Self { network, nodes_per_key, dominance, ranks, stops_early, is_tree, leaving, states }
    }

    /// Each edge from `node`, as its end and its cost.
    pub(crate) fn steps(&self, node: usize) -> impl Iterator<Item = (usize, C)> + use<'_, C, S> {
        self.leaving[node].iter().map(|&edge| self.network.edges[edge]).map(|(_, to, it)| (to, it))
    }

    /// The number that `node` shares with those of the same key.
    pub(crate) fn class(&self, node: usize) -> usize {
        node / self.nodes_per_key.unwrap_or(1)
    }
}

impl<C: Cost, S: Label> SearchProblem for Graph<C, S> {
    type State = S;
    type Action = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.network.starts.iter().map(|&start| S::of(start))
    }

    fn successors(&self, state: &S) -> impl IntoIterator<Item = (usize, S)> {
        self.leaving[state.number()].iter().map(|&edge| (edge, S::of(self.network.edges[edge].1)))
    }

    fn is_goal(&self, state: &S) -> bool {
        self.network.goals.contains(&state.number())
    }

    fn cost(&self, _: &S, &edge: &usize, _: &S) -> C {
        self.network.edges[edge].2
    }

    fn heuristic(&self, state: &S) -> C {
        self.network.estimates[state.number()]
    }

    fn heuristic_within(&self, state: &S, bound: C) -> C {
        let whole = self.heuristic(state);
        let part = C::from_f64(bound.to_f64().midpoint(whole.to_f64()));
        if self.stops_early && bound < part && part < whole && whole < C::MAX {
            part
        } else {
            whole
        }
    }

    fn dense_index(&self) -> Option<impl DenseIndex<S>> {
        self.network.dense.then_some((self.leaving.len(), S::number))
    }

    fn state_key(&self) -> Option<impl StateKey<S>> {
        self.nodes_per_key.map(|_| |state: &S| S::key(self.class(state.number())))
    }

    fn dominance(&self) -> Option<impl Dominance<S, C>> {
        let Relation { groups, dominated } = self.dominance.as_ref()?;
        let dominates = |a: &S, b: &S| dominated[a.number()] >> b.number() & 1 == 1;
        Some((|state: &S| groups[state.number()], dominates))
    }

    fn may_follow(&self, &last: &usize, &next: &usize) -> bool {
        self.ranks.as_ref().is_none_or(|ranks| ranks[last] <= ranks[next])
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = S, Cost = C>> {
        Some(Self::new(self.network.turned_round()))
    }

    fn max_step_cost(&self) -> Option<C> {
        self.network.declared_step
    }

    fn is_tree(&self) -> bool {
        self.is_tree
    }

    fn heap_bytes(&self, state: &S) -> usize {
        state.heap_bytes()
    }
}
