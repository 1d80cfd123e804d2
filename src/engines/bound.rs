//! Pruning by cost, and remembering what was pruned.

use crate::problem::{Cost, CostExt, Error, SearchProblem};
use crate::search::{Budget, Stop};
use crate::store::Registry;

/// Decides which paths are worth following, by their f: the cost so far plus the estimate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound<C> {
    /// Paths may cost this much and no more.
    pub(crate) threshold: C,
    /// The cost of the best solution so far, which paths must beat.
    pub(crate) incumbent: C,
    /// The least f that was pruned, or `MAX`.
    pub(crate) next_threshold: C,
    /// Whether a path was pruned because its f did not fit the cost type.
    pub(crate) overflowed: bool,
}

impl<C: Cost> Bound<C> {
    /// Prunes only dead ends and overflows.
    pub(crate) const NONE: Self = Self::at(C::MAX);

    pub(crate) const fn at(threshold: C) -> Self {
        Self { threshold, incumbent: C::MAX, next_threshold: C::MAX, overflowed: false }
    }

    #[inline(always)]
    pub(crate) fn covers(&self, f: C) -> bool {
        if C::ONE.to_whole() == Some(1) {
            // One comparison, once the compiler has moved the rest out of the caller's loop.
            f < self.threshold.plus(C::ONE).least(self.incumbent)
        } else {
            !self.threshold.beats(f) & f.beats(self.incumbent)
        }
    }

    /// The f of a path, and whether to follow it. It does not branch.
    #[inline(always)]
    pub(crate) fn assess(&mut self, g: C, h: C) -> (C, bool) {
        let f = g.plus(h);
        let follow = self.covers(f);
        self.next_threshold = self.next_threshold.least(if follow { C::MAX } else { f });
        self.overflowed |= overflows(g, h);
        (f, follow)
    }

    /// The f of a path that is worth following, for loops that seldom prune one.
    #[inline(always)]
    pub(crate) fn admit(&mut self, g: C, h: C) -> Option<C> {
        let f = g.plus(h);
        if self.threshold.beats(f) | !f.beats(self.incumbent) {
            self.assess(g, h);
            return None;
        }
        Some(f)
    }

    /// A bound for the rest of a path that has cost `spent`. Rounding can only loosen it.
    pub(crate) fn less(&self, spent: C) -> Self {
        let rest = C::from_f64(self.threshold.to_f64() * (1.0 + 1e-6) - spent.to_f64());
        Self::at(if self.threshold.is_bounded() { rest } else { C::MAX })
    }

    /// Whether a path was lost to overflow that the threshold would have allowed.
    pub(crate) fn hid_overflow(&self) -> bool {
        self.overflowed && !self.threshold.is_bounded()
    }

    /// The answer of an exhausted search. Finding nothing proves nothing after an overflow.
    pub(crate) fn verdict<T>(&self, found: Option<T>) -> Result<Option<T>, Error> {
        if found.is_none() && self.overflowed { Err(Error::CostOverflow) } else { Ok(found) }
    }
}

#[inline(always)]
fn overflows<C: Cost>(g: C, h: C) -> bool {
    h.is_bounded() & !g.plus(h).is_bounded()
}

/// The states at the ends of paths that overflowed. The overflow is harmless if the search also
/// reaches each of them by a cheaper path, earlier or later.
#[derive(Debug)]
pub(crate) struct Overflows<S>(Vec<S>);

impl<S> Default for Overflows<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Clone> Overflows<S> {
    /// Notes a pruned `state`, if it was pruned for an overflow.
    #[inline(always)]
    pub(crate) fn note<C: Cost>(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        (state, g, h): (&S, C, C),
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if overflows(g, h) {
            self.push(state.clone(), problem.heap_bytes(state), budget)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn push(&mut self, state: S, owned: usize, budget: &mut Budget) -> Result<(), Stop> {
        budget.reserve_owned(owned)?;
        budget.push(&mut self.0, state)
    }

    /// The `bound` of a search that has run out of states, less the overflows that did no harm.
    pub(crate) fn settle<C, G: Copy>(
        &self,
        bound: Bound<C>,
        registry: &impl Registry<S, G>,
    ) -> Bound<C> {
        let key = &mut Vec::new();
        let is_harmful = self.0.iter().any(|state| registry.find(state, key).is_none());
        Bound { overflowed: bound.overflowed && is_harmful, ..bound }
    }
}
