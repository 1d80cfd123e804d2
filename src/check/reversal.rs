//! Whether a problem and its reversal are the same space.

use std::hash::Hash;

use super::Fault;
use super::erased::List;
use super::graph::{ShortestPaths, is_same};
use super::heuristic::{inconsistency, is_inconsistent};
use super::space::{Halt, Space};
use crate::problem::{Cost, CostExt};
use crate::search::Budget;
use crate::support::hash::StateMap;

impl<S: Clone + Eq + Hash, C: Cost> Space<'_, S, C> {
    /// Checks that `other` reverses all that was seen here. The names are this side's and the other's.
    pub(super) fn check_reversal(
        &mut self,
        other: &Self,
        to_goal: &ShortestPaths<C>,
        [here, there]: [&str; 2],
        budget: &Budget,
    ) -> Result<(), Halt> {
        for (id, predecessors) in self.graph.predecessors().into_iter().enumerate() {
            budget.poll()?;
            if let Some([role, wanted]) = self.unmatched_end(id, other) {
                self.note(Fault::Reversed, id, &|space| {
                    let state = space.name(id);
                    format!("{state} is a {role} of {here}, but not a {wanted} of {there}")
                });
            }
            let Some(steps_back) = self.steps_back(id, other, budget)? else { continue };
            // Only the cheapest of parallel steps matters. The other side looks for cheaper ones.
            for (from, cost) in predecessors {
                let back = match steps_back.get(&from) {
                    None => "has no step back".into(),
                    Some(&back) if back > cost && !is_same(back, cost) => {
                        format!("steps back for {back:?}")
                    }
                    Some(_) => continue,
                };
                self.note(Fault::Reversed, from, &|space| {
                    let (from, to) = (space.name(from), space.name(id));
                    format!("{here} steps from {from} to {to} for {cost:?}, but {there} {back}")
                });
            }
        }
        if [&*self, other].iter().all(|side| side.verdict.finding(Fault::Reversed).is_none()) {
            self.check_opposite_heuristic(other, to_goal, there, budget)?;
        }
        Ok(())
    }

    /// BAE* asks both heuristics about every state, so the other side's must be consistent on the
    /// steps of this one too, if they lie on a solution.
    fn check_opposite_heuristic(
        &mut self,
        other: &Self,
        to_goal: &ShortestPaths<C>,
        there: &str,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let mut estimates = vec![None; self.states.len()];
        for &id in &to_goal.nearest_first {
            budget.poll()?;
            estimates[id] = Some(other.problem.heuristic(&self.states[id]));
            self.check_failure_of(other.problem, Some(id))?;
        }
        for (from, node) in self.graph.nodes.iter().enumerate() {
            for &(to, cost) in &node.steps {
                // The other side has checked the steps of the states that it expanded.
                if let (Some(after), Some(before)) = (estimates[from], estimates[to])
                    && before.is_bounded()
                    && is_inconsistent(before, after, cost)
                    && other
                        .id(&self.states[to])
                        .is_none_or(|id| !other.graph.nodes[id].is_expanded)
                {
                    let (before, after) = ((self.name(to), before), (self.name(from), after));
                    let subject = format!("the heuristic of {there}");
                    let message = inconsistency(&subject, &before, &after, cost);
                    self.note_along(Fault::Inconsistent, &self.graph.path_to(to), message);
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// What state `id` is here and fails to be in `other`: a start and a goal, or the opposite.
    fn unmatched_end(&self, id: usize, other: &Self) -> Option<[&'static str; 2]> {
        let state = &self.states[id];
        let starts_there = || other.id(state).is_some_and(|id| id < other.graph.starts);
        if id < self.graph.starts && !other.problem.is_goal(state) {
            Some(["start", "goal"])
        } else if self.graph.nodes[id].is_goal && other.graph.has_every_start && !starts_there() {
            Some(["goal", "start"])
        } else {
            None
        }
    }

    /// The least that `other` charges from state `id` to each known state, if its list has an end.
    fn steps_back(
        &mut self,
        id: usize,
        other: &Self,
        budget: &Budget,
    ) -> Result<Option<StateMap<usize, C>>, Halt> {
        let listing = other.problem.list(List::Successors(&self.states[id]), budget)?;
        self.check_failure_of(other.problem, Some(id))?;
        let mut steps = StateMap::default();
        for (state, cost) in &listing.items {
            if let Some(to) = self.id(state) {
                let least = steps.entry(to).or_insert(*cost);
                *least = least.least(*cost);
            }
        }
        Ok(listing.is_whole.then_some(steps))
    }
}
