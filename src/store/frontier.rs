//! The priority queue of best-first search: a ring of buckets, with a heap for what won't fit.

use super::heap::{Heap, tie_by_estimate};
use super::ring::Ring;
use crate::problem::Cost;
use crate::search::{Budget, Stop};

/// The widest ring. Costs that need more are better served by the heap.
const MOST_BUCKETS: u64 = 1 << 16;
/// The ring is widened up to this to tell ties apart.
const TIE_BUCKETS: u64 = 1 << 10;

/// Which state a best-first engine takes among those of equal priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TieBreak {
    /// The one that looks nearest to a goal, which usually expands fewest states. With large
    /// integer costs, close estimates count as equal and the newest goes first.
    #[default]
    LowestEstimate,
    /// The one added last.
    Newest,
    /// The one added first.
    Oldest,
}

/// Hands out handles `H` by least priority.
///
/// A whole-number priority and its tie-break make one *rank*. Ranks near the least go to the
/// ring, and all else to the heap, so a wrong guess at the step size costs only time.
#[derive(Debug)]
pub(crate) struct Frontier<H, C> {
    ring: Ring<H>,
    heap: Heap<H, C>,
    tie_break: TieBreak,
    /// The low bits of a rank hold the estimate, less its `estimate_shift` lowest bits.
    tie_bits: u32,
    estimate_shift: u32,
    arrivals: u32,
    /// Whether the last handle came from the heap, and so may rank below all of the ring.
    heap_led: bool,
}

impl<H, C> Default for Frontier<H, C> {
    fn default() -> Self {
        Self {
            ring: Ring::default(),
            heap: Heap::default(),
            tie_break: TieBreak::default(),
            tie_bits: 0,
            estimate_shift: 0,
            arrivals: 0,
            heap_led: false,
        }
    }
}

impl<H, C: Cost> Frontier<H, C> {
    /// Empties the queue and shapes it for steps up to `step` and estimates around `estimate`.
    pub(crate) fn reset(&mut self, tie_break: TieBreak, step: C, estimate: C, budget: &mut Budget) {
        // One step can raise the cost and the estimate by its price each.
        let span = step.to_whole().filter(|&step| step < MOST_BUCKETS / 2);
        let span = span.map_or(0, |step| (2 * step + 2).next_power_of_two());
        let estimate_bits = match (tie_break, estimate.to_whole()) {
            (TieBreak::LowestEstimate, Some(estimate @ 1..)) => estimate.ilog2() + 2,
            _ => 0,
        };
        self.tie_break = tie_break;
        self.tie_bits = estimate_bits.min((TIE_BUCKETS / span.max(1)).max(1).ilog2());
        self.estimate_shift = (estimate_bits - self.tie_bits).min(63);
        self.arrivals = 0;
        let buckets = if tie_break == TieBreak::Oldest { 0 } else { span << self.tie_bits };
        self.ring.reset(buckets as usize, budget);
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

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        handle: H,
        priority: C,
        estimate: C,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        match self.rank(priority, estimate) {
            Some(rank) if self.ring.fits(rank) => self.ring.push(rank, handle, budget),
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
        self.arrivals = self.arrivals.wrapping_add(1);
        let tie = match self.tie_break {
            TieBreak::LowestEstimate => tie_by_estimate(estimate),
            TieBreak::Newest => !self.arrivals,
            TieBreak::Oldest => self.arrivals,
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
            && self.ring.least().is_none_or(|ring| self.heap_rank().is_some_and(|heap| heap < ring))
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<H> {
        self.heap_led = self.heap_leads();
        if self.heap_led {
            if let Some(rank) = self.heap_rank() {
                self.ring.centre_if_empty(rank);
            }
            return self.heap.pop();
        }
        self.ring.pop()
    }

    /// Another handle of the same rank as the last one popped, if that takes no searching.
    #[inline(always)]
    pub(crate) fn pop_tied(&mut self) -> Option<H> {
        if self.heap_led { None } else { self.ring.pop_tied() }
    }

    /// The priority of the handle that `pop` would give.
    pub(crate) fn least_priority(&mut self) -> Option<C> {
        if self.heap_leads() {
            return self.heap.peek().map(|(priority, _)| priority);
        }
        self.ring.least().map(|rank| C::from_f64((rank >> self.tie_bits) as f64))
    }
}
