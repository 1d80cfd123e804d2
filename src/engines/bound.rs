//! Pruning by cost, and remembering what was pruned.

use crate::problem::{Cost, CostExt, Error};

/// Decides which paths are worth following, by their cost plus the estimate at their end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound<C> {
    /// Paths may cost this much and no more.
    pub(crate) limit: C,
    /// The cost of the best solution in hand, which paths must beat.
    pub(crate) to_beat: C,
    /// The least total that was turned away, or `MAX`.
    pub(crate) least_refused: C,
    pub(crate) overflowed: bool,
}

impl<C: Cost> Bound<C> {
    /// Turns away only dead ends and overflows.
    pub(crate) const NONE: Self = Self::at(C::MAX);

    pub(crate) const fn at(limit: C) -> Self {
        Self { limit, to_beat: C::MAX, least_refused: C::MAX, overflowed: false }
    }

    #[inline(always)]
    pub(crate) fn covers(&self, total: C) -> bool {
        !self.limit.beats(total) & total.beats(self.to_beat)
    }

    /// The total of a path, and whether to follow it. It does not branch.
    #[inline(always)]
    pub(crate) fn judge(&mut self, cost: C, estimate: C) -> (C, bool) {
        let total = cost.plus(estimate);
        let follow = self.covers(total);
        self.least_refused = self.least_refused.least(if follow { C::MAX } else { total });
        self.overflowed |= estimate.is_bounded() & !total.is_bounded();
        (total, follow)
    }

    /// The total of a path that is worth following, for loops that seldom refuse one.
    #[inline(always)]
    pub(crate) fn admit(&mut self, cost: C, estimate: C) -> Option<C> {
        let total = cost.plus(estimate);
        if !self.covers(total) {
            self.judge(cost, estimate);
            return None;
        }
        Some(total)
    }

    /// A bound for the rest of a path that has cost `spent`. Rounding can only loosen it.
    pub(crate) fn less(&self, spent: C) -> Self {
        let rest = C::from_f64(self.limit.to_f64() * (1.0 + 1e-6) - spent.to_f64());
        Self::at(if self.limit.is_bounded() { rest } else { C::MAX })
    }

    /// Whether a path was lost to overflow that the limit would have allowed.
    pub(crate) fn hid_overflow(&self) -> bool {
        self.overflowed && !self.limit.is_bounded()
    }

    /// The answer of an exhausted search. Finding nothing proves nothing after an overflow.
    pub(crate) fn verdict<T>(&self, found: Option<T>) -> Result<Option<T>, Error> {
        if found.is_none() && self.overflowed { Err(Error::CostOverflow) } else { Ok(found) }
    }
}
