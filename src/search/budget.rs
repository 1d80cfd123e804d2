//! What a job has spent of its limits.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::pool::Pool;
use super::{Limits, Stats, Stop, Thresholds};

/// The clock is read about this often while expansions are slow.
const POLL_PERIOD: Duration = Duration::from_micros(200);
/// The most expansions between two polls. It bounds the delay when cheap expansions turn slow.
const LONGEST_STRIDE: u64 = 16;
/// Without a time limit, the clock only adapts the stride, and one poll in this many reads it.
const POLLS_PER_READING: u64 = 16;
/// The work between two polls of [`Budget::tick`].
const WORK_PER_POLL: u64 = 1 << 15;

/// Holds a job to its [`Limits`], and counts its work.
///
/// Every search spends from one, through its [`Monitor`](crate::Monitor). Use one directly for a
/// long job that is no search, or that is several.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::{Budget, Stop};
///
/// // Two searches under one limit.
/// let line = statewalk::from_fn(0, |&n: &u32| [n + 1], |&n| n == 60);
/// let mut budget = Budget::new(&Limits::default().nodes(100));
/// let mut search = || {
///     let report = Solver::new(Bfs::default()).limits(budget.remaining()).solve(&line);
///     budget.absorb(report.stats);
///     report.outcome
/// };
/// assert!(matches!(search(), Outcome::Solved(_)));
/// assert_eq!(search(), Outcome::Stopped(Stop::Nodes));
/// ```
#[derive(Debug)]
pub struct Budget {
    /// Expansions that may be made before the next look at the limits.
    fuel: u64,
    /// Bytes in use, and the most that may be before the limit or the pool is asked.
    held: usize,
    allowed: usize,
    /// The counters. `expanded` includes the unspent `fuel`, and `elapsed` is the time that was
    /// spent before `started`.
    pub(crate) counts: Stats,
    limits: Limits,
    started: Instant,
    stride: u64,
    longest_stride: u64,
    polls: u64,
    last_reading: Duration,
    work: u64,
    next_poll: u64,
    give_up_at: u64,
    /// Where a worker thread draws its nodes and memory.
    pool: Option<Arc<Pool>>,
}

impl Budget {
    /// Starts the clock.
    #[inline]
    pub fn new(limits: &Limits) -> Self {
        Self {
            fuel: 0,
            held: 0,
            allowed: limits.max_memory().unwrap_or(usize::MAX),
            counts: Stats::default(),
            limits: limits.clone(),
            started: Instant::now(),
            stride: 1,
            longest_stride: u64::MAX,
            polls: 0,
            last_reading: Duration::ZERO,
            work: 0,
            next_poll: 0,
            give_up_at: u64::MAX,
            pool: None,
        }
    }

    /// Counts one node.
    ///
    /// # Errors
    /// If a limit forbids it.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<(), Stop> {
        self.expand_then(|| ())
    }

    /// Counts one node, and calls `on_refuel` if it had to look at the limits.
    #[inline(always)]
    pub(super) fn expand_then(&mut self, on_refuel: impl FnOnce()) -> Result<(), Stop> {
        if self.fuel == 0 {
            self.refuel()?;
            on_refuel();
        }
        self.fuel -= 1;
        Ok(())
    }

    /// Makes every expansion a refuel, which gives an observer its turn at no cost to others.
    pub(super) fn refuel_every_time(&mut self) {
        self.longest_stride = 1;
    }

    #[cold]
    fn refuel(&mut self) -> Result<(), Stop> {
        let mut fuel = self.nodes_left().min(self.longest_stride);
        if fuel == 0 {
            return Err(Stop::Nodes);
        }
        if self.limits.needs_polling() || self.pool.is_some() {
            self.poll_and_adapt_stride()?;
            fuel = fuel.min(self.stride);
        }
        if let Some(pool) = &self.pool {
            fuel = pool.draw_nodes(fuel)?;
            self.allowed -= pool.return_surplus(self.allowed - self.held);
        }
        self.fuel = fuel;
        self.counts.expanded += fuel;
        Ok(())
    }

    fn poll_and_adapt_stride(&mut self) -> Result<(), Stop> {
        self.poll_switches()?;
        self.polls += 1;
        let polls_per_reading = match self.limits.max_time() {
            None if self.stride == LONGEST_STRIDE => POLLS_PER_READING,
            _ => 1,
        };
        if self.polls >= polls_per_reading {
            let now = self.elapsed();
            self.check_time(now)?;
            let was_slow = now > self.last_reading + POLL_PERIOD * self.polls as u32;
            self.stride = if was_slow { 1 } else { LONGEST_STRIDE.min(2 * self.stride) };
            (self.polls, self.last_reading) = (0, now);
        }
        Ok(())
    }

    /// Looks at the clock and the cancel token.
    ///
    /// # Errors
    /// If the time is up or the job is cancelled.
    pub fn poll(&self) -> Result<(), Stop> {
        self.poll_switches()?;
        if self.limits.max_time().is_some() { self.check_time(self.elapsed()) } else { Ok(()) }
    }

    fn poll_switches(&self) -> Result<(), Stop> {
        let is_halted = self.pool.as_ref().is_some_and(|pool| pool.is_halted());
        if is_halted || self.limits.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }

    fn check_time(&self, now: Duration) -> Result<(), Stop> {
        if self.limits.max_time().is_some_and(|time| now >= time) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Counts `work` steps of a few nanoseconds each, and [polls](Self::poll) once in about thirty
    /// thousand. It is cheap enough for an inner loop.
    ///
    /// # Errors
    /// As [`poll`](Self::poll).
    #[inline]
    pub fn tick(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work as u64;
        if self.work < self.next_poll { Ok(()) } else { self.poll_after_work() }
    }

    #[cold]
    fn poll_after_work(&mut self) -> Result<(), Stop> {
        self.poll()?;
        if self.work >= self.give_up_at {
            return Err(Stop::GaveUp);
        }
        self.next_poll = self.work + WORK_PER_POLL;
        Ok(())
    }

    /// Makes [`tick`](Self::tick) fail with [`Stop::GaveUp`] after this much more work, for an
    /// optional job. `u64::MAX` lifts the bound.
    pub(crate) fn give_up_after(&mut self, work: u64) {
        // The polls start afresh, so that earlier work does not move the moment of giving up.
        (self.give_up_at, self.next_poll) = (self.work.saturating_add(work), self.work);
    }

    /// Asks for memory before allocating it.
    ///
    /// # Errors
    /// If it would pass the memory limit; nothing is charged then.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.allowed - self.held {
            self.draw_memory(bytes)?;
        }
        self.held += bytes;
        self.counts.peak_bytes = self.counts.peak_bytes.max(self.held);
        Ok(())
    }

    #[cold]
    fn draw_memory(&mut self, bytes: usize) -> Result<(), Stop> {
        let pool = self.pool.as_ref().ok_or(Stop::Memory)?;
        self.allowed += pool.draw_bytes(bytes - (self.allowed - self.held))?;
        Ok(())
    }

    /// Gives back memory that [`reserve`](Self::reserve) granted.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes);
    }

    pub(crate) fn held(&self) -> usize {
        self.held
    }

    /// The bytes that can still be reserved.
    #[inline]
    pub fn spare(&self) -> usize {
        self.allowed - self.held + self.pool.as_ref().map_or(0, |pool| pool.bytes_left())
    }

    /// The limits that are left, for a part of the job that takes [`Limits`] of its own.
    /// [`absorb`](Self::absorb) its statistics afterwards.
    pub fn remaining(&self) -> Limits {
        let mut left = self.limits.clone();
        if let Some(time) = left.max_time() {
            left = left.time(time.saturating_sub(self.elapsed()));
        }
        if left.max_nodes().is_some() {
            left = left.nodes(self.nodes_left());
        }
        if left.max_memory().is_some() {
            left = left.memory(self.spare());
        }
        left
    }

    /// A budget of the [`remaining`](Self::remaining) limits.
    #[must_use]
    pub fn child(&self) -> Self {
        Self::new(&self.remaining())
    }

    /// Counts the work of a part of the job, which has ended and freed its memory.
    #[inline]
    pub fn absorb(&mut self, part: Stats) {
        let peak = self.counts.peak_bytes.max(self.held.saturating_add(part.peak_bytes));
        self.counts.expanded -= std::mem::take(&mut self.fuel);
        self.counts.add_counters(&part);
        self.counts.peak_bytes = peak;
    }

    /// The work done so far.
    #[inline]
    pub fn stats(&self) -> Stats {
        Stats { expanded: self.expanded(), elapsed: self.elapsed(), ..self.counts }
    }

    #[inline]
    pub(crate) fn expanded(&self) -> u64 {
        self.counts.expanded - self.fuel
    }

    #[inline]
    pub(crate) fn thresholds(&self) -> &'static Thresholds {
        self.limits.thresholds
    }

    fn nodes_left(&self) -> u64 {
        self.limits.max_nodes().unwrap_or(u64::MAX).saturating_sub(self.expanded())
    }

    #[inline]
    fn elapsed(&self) -> Duration {
        self.counts.elapsed + self.started.elapsed()
    }

    /// Leaves the time since `paused` was taken off the clock.
    pub(crate) fn resume(&mut self, paused: &Stats) {
        self.counts.expanded -= std::mem::take(&mut self.fuel);
        (self.counts.elapsed, self.started) = (paused.elapsed, Instant::now());
    }

    /// A pool of what is left, for `threads` [workers](Self::worker) to draw on.
    #[cfg(feature = "parallel")]
    pub(super) fn pool(&self, threads: usize) -> Arc<Pool> {
        let nodes = self.limits.max_nodes().map(|_| self.nodes_left());
        Arc::new(Pool::new(nodes, self.spare(), threads))
    }

    /// The budget of one thread, on this one's clock. It [leaves](Self::leave_pool) when done.
    #[cfg(feature = "parallel")]
    pub(super) fn worker(&self, pool: &Arc<Pool>) -> Self {
        let mut worker = Self::new(&self.limits);
        (worker.started, worker.counts.elapsed) = (self.started, self.counts.elapsed);
        (worker.allowed, worker.pool) = (0, Some(Arc::clone(pool)));
        worker
    }

    /// Returns to the pool all that this worker has drawn and not spent.
    #[cfg(feature = "parallel")]
    pub(super) fn leave_pool(&self) -> Stats {
        if let Some(pool) = &self.pool {
            pool.refund(self.fuel, self.allowed);
        }
        self.stats()
    }

    /// Counts the work of workers that ran side by side.
    #[cfg(feature = "parallel")]
    pub(super) fn absorb_workers(&mut self, workers: impl IntoIterator<Item = Stats>) {
        let mut all = Stats::default();
        for worker in workers {
            all.add_counters(&worker);
            // Their peaks need not have coincided, but the pool held them to the limit.
            all.peak_bytes = all.peak_bytes.saturating_add(worker.peak_bytes).min(self.spare());
        }
        self.absorb(all);
    }
}
