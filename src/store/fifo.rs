//! The queue of breadth-first search.

use super::push_if;
use crate::search::{Budget, Stop};

/// First in, first out, in one vector: cheaper for each item than a ring buffer.
///
/// Popped items stay until their room is needed, and the budget is then given back the bytes that
/// `owned` says they own.
#[derive(Debug)]
pub(crate) struct Fifo<T> {
    items: Vec<T>,
    popped: usize,
}

impl<T> Default for Fifo<T> {
    fn default() -> Self {
        Self { items: Vec::new(), popped: 0 }
    }
}

impl<T: Clone> Fifo<T> {
    #[inline]
    pub(super) fn reset(&mut self, budget: &mut Budget) {
        budget.adopt(&mut self.items);
        self.popped = 0;
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        item: T,
        owned: impl Fn(&T) -> usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.reserve_owned(owned(&item))?;
        while self.items.len() == self.items.capacity() {
            self.make_room(1, &owned, budget)?;
        }
        self.items.push(item);
        Ok(())
    }

    /// Lets [`push_if`](Self::push_if) add `more` items.
    #[cold]
    #[inline(never)]
    pub(super) fn make_room(
        &mut self,
        more: usize,
        owned: impl Fn(&T) -> usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let is_full = self.items.capacity() - self.items.len() < more;
        if is_full && 2 * self.popped > self.items.len() {
            self.items.drain(..self.popped).for_each(|item| budget.release_owned(owned(&item)));
            self.popped = 0;
        }
        budget.make_room(&mut self.items, more)
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, item: T, keep: bool) {
        push_if(&mut self.items, item, keep);
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.popped == self.items.len()
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<T> {
        let item = self.items.get(self.popped)?.clone();
        self.popped += 1;
        Some(item)
    }
}
