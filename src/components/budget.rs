//! What a counter may spend.

use std::time::Instant;

use crate::search::{Limits, Stats, Stop};

/// Units of work, each a few nanoseconds, between two looks at the clock.
const POLL_PERIOD: u64 = 1 << 15;

/// Holds a counter to its limits. Time and nodes add up over its life; memory is per question.
#[derive(Debug)]
pub(super) struct Budget {
    limits: Limits,
    started: Instant,
    stats: Stats,
    held: usize,
    next_poll: u64,
    pub(super) work: u64,
    /// The amount of work at which an optional job ends with [`Stop::GaveUp`].
    pub(super) give_up_at: u64,
}

impl Budget {
    pub(super) fn new(limits: Limits) -> Self {
        let (started, stats) = (Instant::now(), Stats::default());
        Self { limits, started, stats, held: 0, next_poll: 0, work: 0, give_up_at: u64::MAX }
    }

    pub(super) fn poll(&self) -> Result<(), Stop> {
        if self.limits.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.limits.max_time().is_some_and(|time| self.started.elapsed() >= time) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work as u64;
        if self.work >= self.next_poll {
            self.poll()?;
            if self.work >= self.give_up_at {
                return Err(Stop::GaveUp);
            }
            self.next_poll = self.work + POLL_PERIOD;
        }
        Ok(())
    }

    /// Counts a node of the diagram and the edges that leave it.
    #[inline]
    pub(super) fn expand(&mut self, edges: usize) -> Result<(), Stop> {
        if Some(self.stats.expanded) == self.limits.max_nodes() {
            return Err(Stop::Nodes);
        }
        self.stats.expanded += 1;
        self.stats.generated += edges as u64;
        self.spend(4 + 8 * edges)
    }

    #[inline]
    pub(super) fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        let held = self.held.saturating_add(bytes);
        if self.limits.max_memory().is_some_and(|most| held > most) {
            return Err(Stop::Memory);
        }
        self.held = held;
        self.stats.peak_bytes = self.stats.peak_bytes.max(held);
        Ok(())
    }

    /// Begins a question, which overwrites the buffers of the last.
    pub(super) fn release_all(&mut self) {
        self.held = 0;
    }

    /// Lengthens a buffer, and charges for that first.
    #[inline]
    pub(super) fn extend<T: Clone>(
        &mut self,
        buffer: &mut Vec<T>,
        extra: usize,
        value: &T,
    ) -> Result<(), Stop> {
        self.reserve(extra.saturating_mul(size_of::<T>()))?;
        self.fill(buffer, extra, value)
    }

    /// Lengthens a buffer that is paid for, with looks at the clock as its pages are touched.
    #[inline]
    pub(super) fn fill<T: Clone>(
        &mut self,
        buffer: &mut Vec<T>,
        extra: usize,
        value: &T,
    ) -> Result<(), Stop> {
        buffer.try_reserve(extra).map_err(|_| Stop::Memory)?;
        let len = buffer.len() + extra;
        while buffer.len() < len {
            let piece = (len - buffer.len()).min(POLL_PERIOD as usize);
            self.spend(piece)?;
            buffer.resize(buffer.len() + piece, value.clone());
        }
        Ok(())
    }

    pub(super) fn stats(&self) -> Stats {
        Stats { elapsed: self.started.elapsed(), ..self.stats }
    }
}
