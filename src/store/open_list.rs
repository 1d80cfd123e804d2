//! The open list of best-first search: a bucket queue, with a heap for what won't fit.

use super::buckets::Buckets;
use super::heap::{Heap, tie_by_estimate};
use crate::problem::Cost;
use crate::search::{Budget, Stop};

/// Which state a best-first engine takes among those of equal priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TieBreak {
    /// The one that looks nearest to a goal, which usually expands fewest states. With large
    /// integer costs, close estimates count as equal and the newest goes first.
    #[default]
    LowestEstimate,
    /// The one added last.
    #[doc(alias = "LIFO")]
    Newest,
    /// The one added first.
    #[doc(alias = "FIFO")]
    Oldest,
}

/// Pops handles `H` by least priority.
///
/// A whole-number priority and its tie-break make one *rank*. Ranks near the least go to the
/// buckets, and all else to the heap, so a wrong guess at the step size costs only time.
#[derive(Debug)]
pub(crate) struct OpenList<H, C> {
    buckets: Buckets<H>,
    heap: Heap<H, C>,
    tie_break: TieBreak,
    /// The low bits of a rank hold the estimate, less its `estimate_shift` lowest bits.
    tie_bits: u32,
    estimate_shift: u32,
    heap_pushes: u32,
    /// The priority and the tie of the last handle popped, if it came from the heap.
    last_from_heap: Option<(C, u32)>,
}

impl<H, C> Default for OpenList<H, C> {
    fn default() -> Self {
        Self {
            buckets: Buckets::default(),
            heap: Heap::default(),
            tie_break: TieBreak::default(),
            tie_bits: 0,
            estimate_shift: 0,
            heap_pushes: 0,
            last_from_heap: None,
        }
    }
}

impl<H, C: Cost> OpenList<H, C> {
    /// Empties the list and shapes it for steps up to `step` and estimates around `estimate`.
    pub(crate) fn reset(&mut self, tie_break: TieBreak, step: C, estimate: C, budget: &mut Budget) {
        let thresholds = budget.thresholds();
        // One step can raise the cost and the estimate by its price each.
        let span = step.to_whole().filter(|&step| step < thresholds.most_buckets / 2);
        let span = span.map_or(0, |step| (2 * step + 2).next_power_of_two());
        let estimate_bits = match (tie_break, estimate.to_whole()) {
            (TieBreak::LowestEstimate, Some(estimate @ 1..)) => estimate.ilog2() + 2,
            _ => 0,
        };
        self.tie_break = tie_break;
        self.tie_bits = estimate_bits.min((thresholds.tie_buckets / span.max(1)).max(1).ilog2());
        self.estimate_shift = (estimate_bits - self.tie_bits).min(63);
        (self.heap_pushes, self.last_from_heap) = (0, None);
        let buckets = if tie_break == TieBreak::Oldest { 0 } else { span << self.tie_bits };
        self.buckets.reset(buckets as usize, budget);
        self.heap.reset(budget);
    }

    #[inline(always)]
    fn rank(&self, priority: C, estimate: C) -> Option<u64> {
        // Below 2^40 a rank cannot overflow, and its priority converts back exactly.
        let priority = priority.to_whole().filter(|priority| priority >> 40 == 0)?;
        if self.tie_bits == 0 {
            return Some(priority);
        }
        let tie = (estimate.to_whole()? >> self.estimate_shift).min((1 << self.tie_bits) - 1);
        Some(priority << self.tie_bits | tie)
    }

    fn priority_of(&self, rank: u64) -> C {
        C::from_f64((rank >> self.tie_bits) as f64)
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        handle: H,
        priority: C,
        estimate: C,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        match self.rank(priority, estimate) {
            Some(rank) if self.buckets.fits(rank) => self.buckets.push(rank, handle, budget),
            _ => self.push_to_heap(handle, priority, estimate, budget),
        }
    }

    fn push_to_heap(
        &mut self,
        handle: H,
        priority: C,
        estimate: C,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.heap_pushes = self.heap_pushes.wrapping_add(1);
        let tie = match self.tie_break {
            TieBreak::LowestEstimate => tie_by_estimate(estimate),
            TieBreak::Newest => !self.heap_pushes,
            TieBreak::Oldest => self.heap_pushes,
        };
        self.heap.push(priority, tie, handle, budget)
    }

    /// The rank of the heap's first entry, if it has one that can be ranked.
    fn heap_rank(&self) -> Option<u64> {
        let (priority, tie) = self.heap.peek()?;
        self.rank(priority, C::from_f64(f32::from_bits(tie).max(0.0).into()))
    }

    #[inline(always)]
    fn heap_leads(&mut self) -> bool {
        !self.heap.is_empty()
            && self
                .buckets
                .least()
                .is_none_or(|least| self.heap_rank().is_some_and(|heap| heap < least))
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<H> {
        if self.heap_leads() {
            if let Some(rank) = self.heap_rank() {
                self.buckets.centre_if_empty(rank);
            }
            self.last_from_heap = self.heap.peek();
            return self.heap.pop();
        }
        self.last_from_heap = None;
        self.buckets.pop()
    }

    /// Another handle of the same rank as the last one popped, if that takes no searching. Nothing
    /// may have been pushed since.
    #[inline(always)]
    pub(crate) fn pop_tied(&mut self) -> Option<H> {
        match self.last_from_heap {
            None => self.buckets.pop_lowest(),
            last if last == self.heap.peek() => self.heap.pop(),
            Some(_) => None,
        }
    }

    /// The priority of the last handle popped, or a lower one that has been pushed since.
    pub(crate) fn last_priority(&self) -> C {
        self.last_from_heap
            .map_or_else(|| self.priority_of(self.buckets.low()), |(priority, _)| priority)
    }

    /// The priority of the handle that `pop` would give.
    pub(crate) fn least_priority(&mut self) -> Option<C> {
        if self.heap_leads() {
            return self.heap.peek().map(|(priority, _)| priority);
        }
        self.buckets.least().map(|rank| self.priority_of(rank))
    }

    /// Every handle, in no order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &H> {
        self.buckets.iter().chain(self.heap.iter())
    }
}
