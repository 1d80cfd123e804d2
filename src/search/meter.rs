//! The memory and the time that a search has used, whatever its problem.

use std::time::{Duration, Instant};

use super::{CancelToken, Limits, Stop};

/// Measures a search against its time and memory limits. Containers ask it before they grow.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    limits: Limits,
    /// Ends one thread's share of a search when another has the answer.
    pub(super) recall: Option<CancelToken>,
    started: Instant,
    /// Time spent before a pause.
    pub(super) earlier: Duration,
    allowed: usize,
    pub(super) held: usize,
    pub(super) peak: usize,
}

impl Meter {
    #[inline]
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            recall: None,
            started: Instant::now(),
            earlier: Duration::ZERO,
            allowed: limits.max_memory().unwrap_or(usize::MAX),
            held: 0,
            peak: 0,
        }
    }

    /// A meter on the same clock, with one of `ways` equal parts of the spare memory.
    pub(super) fn share(&self, ways: usize) -> Self {
        Self { allowed: self.spare() / ways, held: 0, peak: 0, ..self.clone() }
    }

    #[inline]
    pub(super) fn elapsed(&self) -> Duration {
        self.earlier + self.started.elapsed()
    }

    /// Whether [`poll`](Self::poll) can ever fail.
    #[inline]
    pub(super) fn needs_polling(&self) -> bool {
        self.limits.needs_polling() || self.recall.is_some()
    }

    /// Looks at the clock and the cancel token.
    pub(crate) fn poll(&self) -> Result<(), Stop> {
        if self.limits.is_cancelled() || self.recall.as_ref().is_some_and(CancelToken::is_cancelled)
        {
            Err(Stop::Cancelled)
        } else if self.limits.max_time().is_some_and(|time| self.elapsed() >= time) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Polls on one in some thousands of the rising values of `counter`.
    #[inline]
    pub(crate) fn poll_now_and_then(&self, counter: u64) -> Result<(), Stop> {
        if counter % 4096 == 4095 { self.poll() } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn spare(&self) -> usize {
        self.allowed.saturating_sub(self.held)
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
        if bytes == 0 { Ok(()) } else { self.reserve(Self::allocated(bytes)) }
    }

    #[inline(always)]
    pub(crate) fn release_owned(&mut self, bytes: usize) {
        if bytes != 0 {
            self.release(Self::allocated(bytes));
        }
    }

    /// What a block of `bytes` really takes: allocators add a header and round its size up.
    #[inline(always)]
    pub(crate) fn allocated(bytes: usize) -> usize {
        if bytes == 0 { 0 } else { bytes.saturating_add(23).max(32) & !15 }
    }
}
