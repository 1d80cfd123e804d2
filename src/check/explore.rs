//! Exploring a bounded part of a space.
//!
//! Breadth-first order keeps counterexamples short, but two faults show only far from the starts,
//! so the second half of the states may go to them. An overestimate needs a path to a goal: without
//! one, the search turns greedy best-first. A bound on the reward that is too low needs a path of
//! high reward: a maximising problem gets greedy rollouts from the breadth-first frontier.

use std::collections::BinaryHeap;
use std::hash::Hash;
use std::rc::Rc;

use super::Fault;
use super::erased::{List, Listing};
use super::graph::{Cheapest, Node, is_same};
use super::space::{Halt, Space};
use crate::problem::Cost;
use crate::search::{Budget, Limits};

/// Exploration also ends at this many steps for each state of its budget.
const STEPS_PER_STATE: usize = 64;
/// What the checks hold for one state and for one step, beside the state and the action.
const BYTES_PER_STATE: usize = 480;
const BYTES_PER_STEP: usize = 80;

impl<S: Clone + Eq + Hash, C: Cost> Space<'_, S, C> {
    /// Generates about `most` states.
    pub(super) fn explore(&mut self, most: usize, budget: &mut Budget) -> Result<(), Halt> {
        // The other half of the time is for checking what has been explored.
        let half = budget.remaining().max_time().map(|time| Limits::default().time(time / 2));
        let first_half = Budget::new(&half.unwrap_or_default());
        self.add_starts(budget)?;
        let most = most.saturating_add(self.graph.starts.saturating_sub(1));
        let max_steps = most.saturating_mul(STEPS_PER_STATE) as u64;
        let (mut oldest, mut queued, mut open, mut last) = (0, 0, BinaryHeap::new(), None);
        while self.states.len() <= most && self.verdict.coverage.steps <= max_steps {
            let (count, is_late) = (self.states.len(), self.states.len() > most / 2);
            let deeper = if is_late && self.graph.is_maximizing {
                last.and_then(|id| self.graph.cheapest_open_successor(id))
            } else if is_late && self.verdict.coverage.goals == 0 {
                for id in queued.max(oldest)..count {
                    open.push(Cheapest(self.graph.nodes[id].estimate, id));
                }
                queued = count;
                open.pop().map(|Cheapest(_, id)| id)
            } else {
                None
            };
            let id = deeper.unwrap_or(oldest);
            oldest += usize::from(deeper.is_none());
            let Some(node) = self.graph.nodes.get(id) else { break };
            if !node.is_expanded {
                first_half.poll()?;
                budget.expand()?;
                self.expand(id, budget)?;
                last = Some(id);
            }
        }
        Ok(())
    }

    fn add_starts(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        self.check_failure(None)?;
        let starts = self.problem.list(List::Starts, budget)?;
        let again = self.problem.list(List::Starts, budget)?;
        self.check_failure(None)?;
        if !starts.matches(&again) {
            self.note_along(Fault::Unstable, &[], "`starts` differs between two calls".into());
        }
        for (start, _) in starts.items {
            self.intern(start, None, budget)?;
            self.graph.starts = self.states.len();
        }
        self.graph.has_every_start = starts.is_whole;
        Ok(())
    }

    fn expand(&mut self, from: usize, budget: &mut Budget) -> Result<(), Halt> {
        let listing = self.problem.list(List::Expansion(&self.states[from]), budget)?;
        let again = self.problem.list(List::Successors(&self.states[from]), budget)?;
        self.check_failure(Some(from))?;
        if !listing.matches(&again) {
            self.note(Fault::Unstable, from, &|space| {
                let state = space.name(from);
                format!(
                    "the successors of {state}, their order or their costs differ between calls"
                )
            });
        }
        drop(again);
        self.graph.nodes[from].steps = Vec::with_capacity(listing.items.len());
        self.graph.nodes[from].first_action = listing.first_action;
        let step_bytes = BYTES_PER_STEP + self.problem.declared().action_size;
        for (state, cost) in listing.items {
            budget.reserve(step_bytes)?;
            let to = self.intern(state, Some(from), budget)?;
            self.graph.add_step(from, to, cost);
            self.verdict.coverage.steps += 1;
            self.check_cost(from, to, cost);
        }
        self.graph.nodes[from].is_expanded = listing.is_whole;
        Ok(())
    }

    /// The id of `state`, which is checked and stored if it is new.
    fn intern(
        &mut self,
        state: S,
        parent: Option<usize>,
        budget: &mut Budget,
    ) -> Result<usize, Halt> {
        budget.poll()?;
        if let Some(id) = self.id(&state) {
            self.check_duplicate(id, &state, parent);
            return Ok(id);
        }
        budget.reserve(BYTES_PER_STATE + size_of::<S>())?;
        budget.reserve_owned(self.problem.heap_bytes(&state))?;
        let (id, state) = (self.states.len(), Rc::new(state));
        let (is_goal, estimate) = (self.problem.is_goal(&state), self.problem.heuristic(&state));
        self.graph.nodes.push(Node::new(parent, is_goal, estimate));
        self.ids.insert(Rc::clone(&state), id);
        self.states.push(state);
        self.verdict.coverage.states += 1;
        self.verdict.coverage.goals += u64::from(is_goal);
        self.check_failure(Some(id))?;
        self.check_new_state(id);
        Ok(id)
    }
}

impl<S: Eq, C: Cost> Listing<S, C> {
    fn matches(&self, other: &Self) -> bool {
        let mut pairs = self.items.iter().zip(&other.items);
        self.items.len() == other.items.len() && pairs.all(|(a, b)| a.0 == b.0 && is_same(a.1, b.1))
    }
}
