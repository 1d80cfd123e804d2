//! The queue of breadth-first search.

use std::mem;

use super::push_if;
use crate::search::{Meter, Stop};

/// First in, first out, as two stacks: cheaper for each item than a ring buffer.
#[derive(Debug)]
pub(crate) struct Fifo<T> {
    incoming: Vec<T>,
    /// Oldest last.
    outgoing: Vec<T>,
}

impl<T> Default for Fifo<T> {
    fn default() -> Self {
        Self { incoming: Vec::new(), outgoing: Vec::new() }
    }
}

impl<T> Fifo<T> {
    #[inline]
    pub(crate) fn reset(&mut self, meter: &mut Meter) {
        meter.adopt(&mut self.incoming);
        meter.adopt(&mut self.outgoing);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T, meter: &mut Meter) -> Result<(), Stop> {
        meter.push(&mut self.incoming, item)
    }

    /// Lets [`push_if`](Self::push_if) add this many items.
    #[inline]
    pub(super) fn make_room(&mut self, items: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.make_room(&mut self.incoming, items)
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, item: T, keep: bool) {
        push_if(&mut self.incoming, item, keep);
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.outgoing.is_empty() && self.incoming.is_empty()
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        if self.outgoing.is_empty() && !self.incoming.is_empty() {
            self.incoming.reverse();
            mem::swap(&mut self.incoming, &mut self.outgoing);
        }
        self.outgoing.pop()
    }
}
