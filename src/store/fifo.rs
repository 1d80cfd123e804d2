//! The queue of breadth-first search.

use std::collections::VecDeque;

use crate::search::{Meter, Stop};

/// First in, first out, under the meter.
#[derive(Debug)]
pub(crate) struct Fifo<T>(VecDeque<T>);

impl<T> Default for Fifo<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Fifo<T> {
    #[inline]
    pub(crate) fn reset(&mut self, meter: &mut Meter) {
        self.0.clear();
        if meter.reserve(self.0.capacity() * size_of::<T>()).is_err() {
            *self = Self::default();
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T, meter: &mut Meter) -> Result<(), Stop> {
        while self.0.len() == self.0.capacity() {
            self.grow(meter)?;
        }
        self.0.push_back(item);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.0.pop_front()
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let extra = meter.reserve_growth::<T>(self.0.len())?;
        self.0.try_reserve_exact(extra).map_err(|_| Stop::Memory)
    }
}
