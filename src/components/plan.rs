//! Splitting the groups into components, and choosing the order in which to decide them.

use std::ops::Range;

use super::reduce::Reduced;
use super::{System, refill};
use crate::search::Budget;
use crate::search::Stop;

/// The order of the sweep. A constraint holds a *slot* from its first group to its last.
#[derive(Debug, Default)]
pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    pub(super) touches: Vec<Touch>,
    /// The steps of each component.
    pub(super) components: Vec<Range<usize>>,
    /// The most constraints that are half decided at once.
    pub(super) slots: u32,
    progress: Vec<Progress>,
    is_met: Vec<bool>,
    /// The undecided groups of half-decided constraints.
    candidates: Vec<u32>,
    spare_slots: Vec<u32>,
}

/// Deciding how many members of one group are true.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) group: u32,
    pub(super) size: u32,
    pub(super) touches: Range<usize>,
}

/// What a step means to one constraint.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub(super) constraint: u32,
    pub(super) slot: u32,
    pub(super) need: u32,
    /// The constraint's variables that later steps decide.
    pub(super) later: u32,
}

#[derive(Clone, Copy, Debug)]
struct Progress {
    slot: Option<u32>,
    undecided: u32,
}

impl Plan {
    #[inline]
    pub(super) fn make(
        &mut self,
        system: &System,
        reduced: &Reduced,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.steps.clear();
        self.touches.clear();
        self.components.clear();
        self.candidates.clear();
        self.spare_slots.clear();
        self.slots = 0;
        self.progress.clear();
        self.progress
            .extend(reduced.rests.iter().map(|r| Progress { slot: None, undecided: r.open }));
        refill(&mut self.is_met, reduced.groups.len(), false);

        for seed in 1..reduced.groups.len() {
            if self.is_met[seed] || reduced.groups[seed].size == 0 {
                continue;
            }
            let first = self.steps.len();
            self.is_met[seed] = true;
            self.candidates.push(seed as u32);
            while let Some(group) = self.take_narrowest(reduced) {
                budget.tick(8 * self.candidates.len())?;
                self.decide(group, system, reduced);
            }
            self.components.push(first..self.steps.len());
        }
        Ok(())
    }

    /// Takes the candidate that starts the fewest constraints and brings the most near their end.
    #[inline]
    fn take_narrowest(&mut self, reduced: &Reduced) -> Option<u32> {
        let widening = |&at: &usize| -> i64 {
            let group = reduced.groups[self.candidates[at] as usize];
            let effects = reduced.constraints_on(group.leader).iter().map(|&constraint| match self
                .progress[constraint as usize]
            {
                Progress { slot: None, .. } => 6,
                Progress { undecided, .. } => match undecided - group.size {
                    0 => -6,
                    1 => -3,
                    2 => -2,
                    _ => -1,
                },
            });
            effects.sum()
        };
        let at = (0..self.candidates.len()).min_by_key(widening)?;
        Some(self.candidates.remove(at))
    }

    #[inline]
    fn decide(&mut self, group: u32, system: &System, reduced: &Reduced) {
        let members = reduced.groups[group as usize];
        let first = self.touches.len();
        for &constraint in reduced.constraints_on(members.leader) {
            let index = constraint as usize;
            let slot = self.progress[index].slot.unwrap_or_else(|| {
                for other in reduced.groups_in(system.scope(index)) {
                    if !std::mem::replace(&mut self.is_met[other as usize], true) {
                        self.candidates.push(other);
                    }
                }
                self.spare_slots.pop().unwrap_or_else(|| {
                    self.slots += 1;
                    self.slots - 1
                })
            });
            let later = self.progress[index].undecided - members.size;
            self.progress[index] = Progress { slot: Some(slot), undecided: later };
            self.touches.push(Touch { constraint, slot, need: reduced.rests[index].need, later });
        }
        let finished = self.touches[first..].iter().filter(|touch| touch.later == 0);
        self.spare_slots.extend(finished.map(|touch| touch.slot));
        self.steps.push(Step { group, size: members.size, touches: first..self.touches.len() });
    }
}
