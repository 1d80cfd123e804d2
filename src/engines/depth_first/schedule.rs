//! The rising thresholds of iterative deepening.

use crate::problem::{Cost, CostExt};
use crate::search::Thresholds;

/// Chooses each iteration's threshold.
///
/// The textbook takes the least f that the last iteration pruned. With real-valued costs or in a
/// corridor that adds one state each time, so when the work stalls the threshold leaps ahead by a stride
/// that doubles. A leap that lands in too much work is abandoned.
#[derive(Debug)]
pub(crate) struct Schedule<U> {
    /// No solution costs less.
    proven: U,
    /// The stalls after which the threshold leaps, or `MAX` for never.
    patience: u32,
    leap_effort: u64,
    stride: f64,
    stalls: u32,
    last_work: u64,
}

impl<U: Cost> Schedule<U> {
    pub(crate) fn new(may_leap: bool, thresholds: &Thresholds) -> Self {
        let patience = if may_leap { thresholds.stalls_before_leaping } else { u32::MAX };
        let leap_effort = thresholds.leap_effort;
        Self { proven: U::ZERO, patience, leap_effort, stride: 0.0, stalls: 0, last_work: 0 }
    }

    pub(crate) fn proven(&self) -> U {
        self.proven
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn last_work(&self) -> u64 {
        self.last_work
    }

    pub(crate) fn is_leaping(&self) -> bool {
        self.stride > 0.0
    }

    /// The threshold of the next iteration.
    pub(crate) fn threshold(&self) -> U {
        if self.is_leaping() { self.proven.plus(U::from_f64(self.stride)) } else { self.proven }
    }

    /// The expansions that the next iteration may make.
    pub(crate) fn most_expansions(&self) -> u64 {
        if self.is_leaping() {
            (self.last_work + 64).saturating_mul(self.leap_effort)
        } else {
            u64::MAX
        }
    }

    /// Records a whole iteration that made `work` expansions and found nothing.
    pub(crate) fn raise(&mut self, next_threshold: U, work: u64) {
        let gap = next_threshold.to_f64() - self.threshold().to_f64();
        if work >= 2 * self.last_work + 2 {
            self.stalls = if self.is_leaping() { self.patience } else { 0 };
        } else {
            self.stalls = self.stalls.saturating_add(1);
            if self.stalls > self.patience {
                self.stride = (2.0 * self.stride).max(gap);
            }
        }
        (self.proven, self.last_work) = (next_threshold, work);
    }

    /// Records an iteration that was abandoned.
    pub(crate) fn fall_back(&mut self) {
        self.stride = 0.0;
    }
}
