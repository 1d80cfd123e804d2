//! Noticing that a depth-first search repeats itself, without the cost of a table.

use crate::search::{Budget, Stop};
use crate::store::HashIndex;

/// The hashes of a few of the states that an iteration has entered.
#[derive(Debug, Default)]
pub(crate) struct Sampler {
    index: HashIndex,
    /// Each hash, with the stamp of its last meeting.
    samples: Vec<(u64, u32)>,
    most: usize,
    sampled: u32,
    repeated: u32,
}

impl Sampler {
    pub(super) fn reset(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.most = budget.thresholds().most_samples.min(budget.spare() / 128);
        self.begin_iteration();
        budget.adopt(&mut self.samples);
        self.index.reset(budget)
    }

    pub(super) fn begin_iteration(&mut self) {
        (self.sampled, self.repeated) = (0, 0);
    }

    /// Takes a sample, and says whether a quarter of this iteration's are repeats. `is_repeat` judges
    /// a state that was met before by the stamp of that meeting.
    #[inline]
    pub(super) fn finds_repeats(
        &mut self,
        (hash, stamp): (u64, u32),
        is_repeat: impl FnOnce(u32) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.sampled = self.sampled.saturating_add(1);
        match self.index.find(hash, |id| self.samples[id as usize].0 == hash) {
            Ok(id) => {
                let last_met = std::mem::replace(&mut self.samples[id as usize].1, stamp);
                self.repeated += u32::from(is_repeat(last_met));
            }
            Err(_) if self.samples.len() >= self.most => {
                // Start afresh, so that a cycle entered this late is still noticed.
                self.samples.clear();
                self.index.clear();
                self.begin_iteration();
            }
            Err(vacancy) => {
                budget.push(&mut self.samples, (hash, stamp))?;
                self.index.insert(vacancy, self.samples.iter().map(|&(hash, _)| hash), budget)?;
            }
        }
        Ok(self.repeated >= 4 && self.repeated >= self.sampled / 4)
    }
}
