//! The cheapest way between two nodes.

use petgraph::adj::List;

use super::{Network, format};
use crate::adapters::petgraph::GraphProblem;
use crate::text::{ParseError, Source};
use crate::{DenseIndex, SearchProblem};

/// The search for the cheapest way between two nodes of a [`Network`].
///
/// A state is a node's number, which [`name`](Self::name) turns back into its name. Costs count
/// the file's last decimal place, and [`true_cost`](Self::true_cost) converts them.
#[derive(Debug)]
pub struct Journey {
    problem: GraphProblem<List<u128>, u128>,
    names: Vec<Box<str>>,
    places: u32,
    declared: u64,
    /// Empty, or one for each node.
    estimates: Vec<u128>,
    notes: Vec<String>,
}

impl Journey {
    #[inline]
    pub(super) fn new(network: Network, from: u32, to: u32) -> Self {
        let Network { edges, names, places, declared, .. } = network;
        let problem = GraphProblem::new(edges, |&cost| cost).between(from, to);
        Self { problem, names, places, declared, estimates: Vec::new(), notes: Vec::new() }
    }

    /// Reads `node value` lines as the heuristic. A node that is left out gets zero, and `inf`
    /// marks a dead end.
    ///
    /// # Errors
    /// At a node that is unknown or given twice, or a value that is negative or no number.
    #[inline]
    pub fn with_estimates(self, source: &Source) -> Result<Self, ParseError> {
        let (estimates, note) =
            format::read_estimates(source, &self.names, self.declared, self.places)?;
        Ok(Self { estimates, notes: Vec::from_iter(note), ..self })
    }

    /// What was taken for granted in the file of estimates, such as a skipped title.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The name of a node.
    ///
    /// # Panics
    /// If it is not one of this problem's states.
    pub fn name(&self, node: u32) -> &str {
        &self.names[node as usize]
    }

    /// How many decimal places the file's costs have. With none, a search's costs are the file's.
    pub fn decimal_places(&self) -> u32 {
        self.places
    }

    /// A search's cost in the file's own unit, rounded once.
    pub fn true_cost(&self, cost: u128) -> f64 {
        format!("{cost}e-{}", self.places).parse().unwrap_or(f64::NAN)
    }
}

impl SearchProblem for Journey {
    type State = u32;
    /// The cost of the edge taken.
    type Action = u128;
    type Cost = u128;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.problem.starts()
    }

    #[inline(always)]
    fn successors(&self, node: &u32) -> impl IntoIterator<Item = (u128, u32)> {
        self.problem.successors(node)
    }

    #[inline]
    fn is_goal(&self, node: &u32) -> bool {
        self.problem.is_goal(node)
    }

    #[inline]
    fn cost(&self, from: &u32, edge: &u128, to: &u32) -> u128 {
        self.problem.cost(from, edge, to)
    }

    #[inline]
    fn heuristic(&self, &node: &u32) -> u128 {
        self.estimates.get(node as usize).copied().unwrap_or(0)
    }

    fn dense_index(&self) -> Option<impl DenseIndex<u32>> {
        self.problem.dense_index()
    }

    #[inline]
    fn reversed(&self) -> Option<impl SearchProblem<State = u32, Cost = u128>> {
        self.problem.reversed()
    }

    #[inline(always)]
    fn prefetch(&self, node: &u32) {
        self.problem.prefetch(node);
    }

    fn max_step_cost(&self) -> Option<u128> {
        self.problem.max_step_cost()
    }
}
