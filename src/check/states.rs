//! The checks that need only one state or one step.

use std::hash::Hash;

use super::Fault;
use super::graph::{Node, is_same};
use super::space::Space;
use crate::problem::{Cost, CostExt};
use crate::support::hash::fingerprint;

/// The first this many states are compared in pairs, to find equal ones that hash differently.
const COMPARED_IN_PAIRS: usize = 1000;

impl<S: Clone + Eq + Hash, C: Cost> Space<'_, S, C> {
    pub(super) fn check_cost(&mut self, from: usize, to: usize, cost: C) {
        let step = |space: &Self| {
            format!("the step from {} to {} costs {cost:?}", space.name(from), space.name(to))
        };
        if !cost.is_valid() {
            self.note(Fault::InvalidCost, from, &step);
        } else if let Some(most) = self.problem.declared().max_step_cost
            && most.beats(cost)
        {
            self.note(Fault::MaxStepCost, from, &|space| {
                format!("{}, but `max_step_cost` is {most:?}", step(space))
            });
        }
    }

    pub(super) fn check_new_state(&mut self, id: usize) {
        self.check_answers(id);
        self.check_identity(id);
        self.check_index(id);
    }

    fn check_answers(&mut self, id: usize) {
        let Node { is_goal, estimate, .. } = self.graph.nodes[id];
        let has_estimate =
            |space: &Self| format!("the heuristic of {} is {estimate:?}", space.name(id));
        if !estimate.is_valid() {
            self.note(Fault::InvalidCost, id, &has_estimate);
        } else if is_goal && estimate != C::ZERO {
            self.note(Fault::GoalEstimate, id, &|space| {
                format!("{}, but it is a goal", has_estimate(space))
            });
        }
        let again = self.problem.heuristic(&self.states[id]);
        if !is_same(estimate, again) {
            self.note(Fault::Unstable, id, &|space| {
                format!("{}, and then {again:?}", has_estimate(space))
            });
        }
        if self.problem.is_goal(&self.states[id]) != is_goal {
            self.note(Fault::Unstable, id, &|space| {
                format!("`is_goal` of {} differs between calls", space.name(id))
            });
        }
    }

    /// A state that the table took for new must differ from all before it, and match its clone.
    fn check_identity(&mut self, id: usize) {
        let state = &*self.states[id];
        let copy = state.clone();
        if copy != *state || fingerprint(&copy) != fingerprint(state) {
            self.note(Fault::HashMismatch, id, &|space| {
                format!("{} and its clone differ in `Eq` or in `Hash`", space.name(id))
            });
            return;
        }
        // Later states are compared only with their parent and grandparent.
        let parent = self.graph.nodes[id].parent;
        let ancestors = parent.into_iter().chain(parent.and_then(|up| self.graph.nodes[up].parent));
        let all = 0..if id < COMPARED_IN_PAIRS { id } else { 0 };
        if let Some(earlier) = all.chain(ancestors).find(|&other| *self.states[other] == copy) {
            self.note_hash_mismatch(earlier, id);
        }
    }

    fn note_hash_mismatch(&mut self, earlier: usize, id: usize) {
        self.note(Fault::HashMismatch, id, &|space| {
            format!(
                "{} and {} are equal, but hash differently",
                space.name(earlier),
                space.name(id)
            )
        });
    }

    fn check_index(&mut self, id: usize) {
        let Some(dense) = self.problem.dense_index() else { return };
        let (size, index) = (dense.size(), dense.index(&self.states[id]));
        let owner = *self.index_owners.entry(index).or_insert(id);
        if index >= size {
            self.note(Fault::IndexRange, id, &|space| {
                format!("{} has the index {index}, but the size is {size}", space.name(id))
            });
        } else if self.states[owner] != self.states[id] {
            self.note(Fault::IndexCollision, id, &|space| {
                format!("{} and {} share the index {index}", space.name(owner), space.name(id))
            });
        } else if owner != id {
            self.note_hash_mismatch(owner, id);
        } else {
            self.check_index_inverse(id, index, dense.state_at(index).as_ref());
        }
    }

    fn check_index_inverse(&mut self, id: usize, index: usize, inverse: Option<&S>) {
        let is_expected = *self.has_index_inverse.get_or_insert(inverse.is_some());
        if inverse != is_expected.then_some(&self.states[id]) {
            self.note(Fault::WrongInverse, id, &|space| {
                let found = match inverse {
                    Some(state) if is_expected => (space.label)(state),
                    _ => "a state for only some indices".into(),
                };
                format!("{} has the index {index}, but the inverse gives {found}", space.name(id))
            });
        }
    }

    /// `state`, a successor of `parent` or a start, is equal to state `id` and must act like it.
    pub(super) fn check_duplicate(&mut self, id: usize, state: &S, parent: Option<usize>) {
        let pair = |space: &Self| format!("{} and {}", space.name(id), (space.label)(state));
        if self.problem.declared().is_tree {
            self.note(Fault::NotATree, id, &|space| {
                let way =
                    parent.map_or("as a start".into(), |up| format!("from {}", space.name(up)));
                format!("`is_tree` is true, but {} is reached again {way}", space.name(id))
            });
        }
        if self.problem.is_goal(state) != self.graph.nodes[id].is_goal {
            self.note(Fault::Unstable, id, &|space| {
                format!("{} are equal, but only one is a goal", pair(space))
            });
        }
        if let Some(dense) = self.problem.dense_index()
            && dense.index(state) != dense.index(&self.states[id])
        {
            self.note(Fault::IndexCollision, id, &|space| {
                format!("{} are equal, but have different indices", pair(space))
            });
        }
    }
}
