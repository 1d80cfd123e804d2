//! Whether every step of a problem that claims to be undirected has a step back.

use std::hash::Hash;

use super::Fault;
use super::erased::DynCapabilities;
use super::space::Space;
use crate::problem::Cost;
use crate::search::{Budget, Stop};
use crate::support::hash::{StateMap, StateSet};

impl<S: Clone + Eq + Hash, C: Cost> Space<'_, S, C> {
    /// As in a sweep, costs play no part, and the step back may lead to any state of the same key.
    pub(super) fn check_undirected(
        &mut self,
        problem: &dyn DynCapabilities<S, C>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut first_of_key, mut classes) = (StateMap::default(), Vec::new());
        let mut steps = StateSet::default();
        for (id, state) in self.states.iter().enumerate() {
            budget.poll()?;
            let key = problem.has_key().then(|| problem.key(state));
            classes.push(key.map_or(id, |key| *first_of_key.entry(key).or_insert(id)));
        }
        let nodes = &self.graph.nodes;
        let ends = |from: usize| nodes[from].steps.iter().map(move |&(to, _)| (from, to));
        for from in 0..nodes.len() {
            budget.poll()?;
            steps.extend(ends(from).map(|(_, to)| (from, classes[to])));
        }
        let is_one_way = |&(from, to): &(usize, usize)| {
            nodes[to].is_expanded && !steps.contains(&(to, classes[from]))
        };
        if let Some((from, to)) = (0..nodes.len()).flat_map(ends).find(is_one_way) {
            self.note(Fault::NotUndirected, from, &|space| {
                let (from, to) = (space.name(from), space.name(to));
                format!("`is_undirected` is true, but the step from {from} to {to} has none back")
            });
        }
        self.verdict.list_if(true, "is_undirected");
        Ok(())
    }
}
