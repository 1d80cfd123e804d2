//! Holding a problem and its reverse against each other.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Fault;
use super::space::{Space, is_same};
use crate::problem::{Cost, CostExt};
use crate::search::{Budget, Stop};

impl<S: Clone + Eq + Hash, C: Cost> Space<'_, S, C> {
    /// Checks that `other` mirrors all that was seen here. The names are this side's and the other's.
    pub(super) fn check_mirror(
        &mut self,
        other: &Self,
        [here, there]: [&str; 2],
        budget: &Budget,
    ) -> Result<(), Stop> {
        for (id, arrivals) in self.graph.arrivals().into_iter().enumerate() {
            budget.poll()?;
            if let Some([role, wanted]) = self.unmatched_end(id, other) {
                self.fault(Fault::Reversed, id, &|space| {
                    format!(
                        "{} is a {role} of {here}, but not a {wanted} of {there}",
                        space.name(id)
                    )
                });
            }
            let Some(returns) = self.returns(id, other, budget)? else { continue };
            // Only the cheapest of parallel steps matters. The other side looks for cheaper returns.
            for (from, cost) in arrivals {
                let back = match returns.get(&from) {
                    None => "has no step back".into(),
                    Some(&back) if back > cost && !is_same(back, cost) => {
                        format!("steps back for {back:?}")
                    }
                    Some(_) => continue,
                };
                self.fault(Fault::Reversed, from, &|space| {
                    let (from, to) = (space.name(from), space.name(id));
                    format!("{here} steps from {from} to {to} for {cost:?}, but {there} {back}")
                });
            }
        }
        Ok(())
    }

    /// What state `id` is here and fails to be in `other`: a start and a goal, or the opposite.
    fn unmatched_end(&self, id: usize, other: &Self) -> Option<[&'static str; 2]> {
        let state = &self.states[id];
        let starts_there = || other.id(state).is_some_and(|id| id < other.graph.starts);
        if id < self.graph.starts && !other.rules.accepts(state) {
            Some(["start", "goal"])
        } else if self.graph.nodes[id].is_goal && other.graph.has_every_start && !starts_there() {
            Some(["goal", "start"])
        } else {
            None
        }
    }

    /// The least that `other` charges from state `id` to each known state, if its list has an end.
    fn returns(
        &self,
        id: usize,
        other: &Self,
        budget: &Budget,
    ) -> Result<Option<FxHashMap<usize, C>>, Stop> {
        let listing = other.rules.list(Some(&self.states[id]), budget)?;
        let mut returns = FxHashMap::default();
        for (state, cost) in &listing.items {
            if let Some(to) = self.id(state) {
                let least = returns.entry(to).or_insert(*cost);
                *least = least.least(*cost);
            }
        }
        Ok(listing.whole.then_some(returns))
    }
}
