//! The memory and the time that a search has used, whatever its problem.

use std::time::{Duration, Instant};

use super::{Limits, Stop};

/// Measures a search against its time and memory limits. Containers ask it before they grow.
#[derive(Debug)]
pub(crate) struct Meter<'l> {
    pub(super) limits: &'l Limits,
    started: Instant,
    allowed: usize,
    held: usize,
    pub(super) peak: usize,
}

impl<'l> Meter<'l> {
    pub(super) fn new(limits: &'l Limits) -> Self {
        let allowed = limits.max_memory().unwrap_or(usize::MAX);
        Self { limits, started: Instant::now(), allowed, held: 0, peak: 0 }
    }

    /// A meter on the same clock, with one of `ways` equal parts of the spare memory.
    #[cfg(feature = "parallel")]
    pub(super) fn part(&self, ways: usize) -> Self {
        Self { allowed: self.spare() / ways, held: 0, peak: 0, ..*self }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Looks at the clock and the cancel token.
    pub(crate) fn poll(&self) -> Result<(), Stop> {
        if self.limits.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.limits.max_time().is_some_and(|time| self.elapsed() >= time) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn spare(&self) -> usize {
        self.allowed - self.held
    }

    #[inline]
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.spare() {
            return Err(Stop::Memory);
        }
        self.held += bytes;
        self.peak = self.peak.max(self.held);
        Ok(())
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Charges for what a state owns. Folds away for problems whose states own nothing.
    #[inline(always)]
    pub(crate) fn reserve_owned(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes == 0 { Ok(()) } else { self.reserve(with_allocator_overhead(bytes)) }
    }

    #[inline(always)]
    pub(crate) fn release_owned(&mut self, bytes: usize) {
        if bytes != 0 {
            self.release(with_allocator_overhead(bytes));
        }
    }

    /// Empties a vector left by an earlier search and charges for its capacity.
    #[inline]
    pub(crate) fn adopt<T>(&mut self, items: &mut Vec<T>) {
        items.clear();
        if self.reserve(items.capacity() * size_of::<T>()).is_err() {
            *items = Vec::new();
        }
    }

    /// Frees a vector that this meter has been charged for.
    pub(crate) fn discard<T>(&mut self, items: Vec<T>) {
        self.release(items.capacity() * size_of::<T>());
        drop(items);
    }

    #[inline(always)]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Stop> {
        if items.len() == items.capacity() {
            self.grow(items)?;
        }
        items.push(item);
        Ok(())
    }

    /// Doubles a vector, or grows it by less when the limit is near.
    #[cold]
    pub(crate) fn grow<T>(&mut self, items: &mut Vec<T>) -> Result<(), Stop> {
        let (before, size) = (items.capacity(), size_of::<T>().max(1));
        let extra = before.max(4).min(self.spare() / 2 / size);
        if extra <= before / 32 {
            return Err(Stop::Memory);
        }
        items.try_reserve_exact(before - items.len() + extra).map_err(|_| Stop::Memory)?;
        self.reserve((items.capacity() - before) * size)
    }
}

/// Allocators keep a header beside each block and round its size up.
fn with_allocator_overhead(bytes: usize) -> usize {
    bytes.saturating_add(23).max(32) & !15
}
