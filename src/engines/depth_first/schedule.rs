//! The rising bounds of iterative deepening.

use crate::problem::{Cost, CostExt};

/// Passes in a row that may fail to double the work before the bound starts to leap.
const PATIENCE: u32 = 3;
/// A leap may take this many times the work of the pass before it.
const LEAP_BUDGET: u64 = 16;

/// Chooses each pass's bound.
///
/// The textbook takes the least total that the last pass refused. With real-valued costs or in a
/// corridor that adds one state a pass, so when the work stalls the bound leaps ahead by a stride
/// that doubles. A leap that lands in too much work is abandoned.
#[derive(Debug)]
pub(super) struct Schedule<U> {
    /// No solution costs less.
    proven: U,
    may_leap: bool,
    stride: f64,
    stalls: u32,
    last_work: u64,
}

impl<U: Cost> Schedule<U> {
    pub(super) fn new(may_leap: bool) -> Self {
        Self { proven: U::ZERO, may_leap, stride: 0.0, stalls: 0, last_work: 0 }
    }

    pub(super) fn proven(&self) -> U {
        self.proven
    }

    #[cfg(feature = "parallel")]
    pub(super) fn last_work(&self) -> u64 {
        self.last_work
    }

    pub(super) fn is_leaping(&self) -> bool {
        self.stride > 0.0
    }

    /// The bound of the next pass.
    pub(super) fn limit(&self) -> U {
        if self.is_leaping() { self.proven.plus(U::from_f64(self.stride)) } else { self.proven }
    }

    /// The expansions that the next pass may make.
    pub(super) fn budget(&self) -> u64 {
        if self.is_leaping() { (self.last_work + 64).saturating_mul(LEAP_BUDGET) } else { u64::MAX }
    }

    /// Records a whole pass that made `work` expansions and found nothing.
    pub(super) fn raise(&mut self, least_refused: U, work: u64) {
        let gap = least_refused.to_f64() - self.limit().to_f64();
        if work >= 2 * self.last_work + 2 {
            self.stalls = if self.is_leaping() { PATIENCE } else { 0 };
        } else {
            self.stalls += 1;
            if self.may_leap && self.stalls > PATIENCE {
                self.stride = (2.0 * self.stride).max(gap);
            }
        }
        (self.proven, self.last_work) = (least_refused, work);
    }

    /// Records a pass that was abandoned.
    pub(super) fn fall_back(&mut self) {
        self.stride = 0.0;
    }
}
