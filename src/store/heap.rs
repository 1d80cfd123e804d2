//! A binary heap over costs that are only partially ordered.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem;

use crate::problem::Cost;
use crate::search::{Budget, Stop};

/// Pops items by least priority, then least tie. Engines refuse NaN before it gets here.
#[derive(Debug)]
pub(crate) struct Heap<H, C>(BinaryHeap<Entry<H, C>>);

#[derive(Debug)]
struct Entry<H, C> {
    priority: C,
    tie: u32,
    item: H,
}

impl<H, C> Default for Heap<H, C> {
    fn default() -> Self {
        Self(BinaryHeap::new())
    }
}

impl<H, C: Cost> Heap<H, C> {
    pub(crate) fn reset(&mut self, budget: &mut Budget) {
        let mut entries = mem::take(&mut self.0).into_vec();
        budget.adopt(&mut entries);
        self.0 = entries.into();
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(crate) fn push(
        &mut self,
        priority: C,
        tie: u32,
        item: H,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if self.0.len() == self.0.capacity() {
            let extra = budget.reserve_growth::<Entry<H, C>>(self.0.len())?;
            self.0.try_reserve_exact(extra).map_err(|_| Stop::Memory)?;
        }
        self.0.push(Entry { priority, tie, item });
        Ok(())
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<(C, u32)> {
        self.0.peek().map(|entry| (entry.priority, entry.tie))
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<H> {
        self.0.pop().map(|entry| entry.item)
    }

    /// Takes every item, in no order.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = H> {
        self.0.drain().map(|entry| entry.item)
    }

    /// Every item, in no order.
    pub(super) fn iter(&self) -> impl Iterator<Item = &H> {
        self.0.iter().map(|entry| &entry.item)
    }
}

/// A tie that puts lower estimates first: floats from zero up sort as their bits do.
#[inline]
pub(crate) fn tie_by_estimate(estimate: impl Cost) -> u32 {
    (estimate.to_f64() as f32).abs().to_bits()
}

/// Reversed, since the standard heap pops its greatest.
impl<H, C: Cost> Ord for Entry<H, C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_priority = other.priority.partial_cmp(&self.priority).unwrap_or(Ordering::Equal);
        by_priority.then(other.tie.cmp(&self.tie))
    }
}

impl<H, C: Cost> PartialOrd for Entry<H, C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap's one comparison, without branches.
    #[expect(clippy::needless_bitwise_bool)]
    #[inline]
    fn le(&self, other: &Self) -> bool {
        (self.priority > other.priority)
            | (self.priority == other.priority) & (self.tie >= other.tie)
    }
}

impl<H, C: Cost> PartialEq for Entry<H, C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<H, C: Cost> Eq for Entry<H, C> {}
