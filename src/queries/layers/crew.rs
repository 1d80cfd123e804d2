//! Running a layer's work on the calling thread or on several, with one body of code.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

#[cfg(feature = "parallel")]
use crate::search::workers::{self, Worker};
use crate::search::{Budget, Interrupt, Stop};

/// The threads that work on shared data `C`.
///
/// Only [`of`](Self::of) asks that `C` be `Sync`, and keeps the proof as a function pointer. So
/// code that is given a crew needs no such bound, and works for any problem on one thread.
pub(crate) struct Crew<C> {
    threads: usize,
    spawn: fn(&C, usize, &mut Budget, Work<C>) -> Result<(), Interrupt>,
}

type Work<'w, C> = &'w (dyn Fn(&C, Seat, &mut Budget) -> Result<(), Interrupt> + Sync);

/// One thread's place in a crew.
#[derive(Clone, Copy)]
pub(crate) struct Seat<'w> {
    pub(crate) me: usize,
    pub(crate) count: usize,
    barrier: &'w dyn Fn() -> Result<(), Stop>,
}

impl Seat<'_> {
    const ALONE: Self = Self { me: 0, count: 1, barrier: &|| Ok(()) };

    /// Waits until every thread has called this.
    pub(crate) fn wait(self) -> Result<(), Stop> {
        (self.barrier)()
    }
}

impl<C> Crew<C> {
    /// The calling thread.
    pub(crate) fn alone() -> Self {
        Self { threads: 1, spawn: |shared, _, budget, work| work(shared, Seat::ALONE, budget) }
    }

    /// This many threads; zero means one for each core.
    #[cfg(feature = "parallel")]
    pub(crate) fn of(threads: usize) -> Self
    where
        C: Sync,
    {
        Self {
            threads: crate::engines::thread_count(threads),
            spawn: |shared, threads, budget, work| {
                on_threads(threads, budget, &|seat, budget| work(shared, seat, budget))
            },
        }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// The same crew, with at most this many threads.
    pub(crate) fn at_most(&self, threads: usize) -> Self {
        Self { threads: self.threads.min(threads).max(1), spawn: self.spawn }
    }

    /// Whether this many expansions repay starting the threads.
    pub(crate) fn shares(&self, expansions: u64, budget: &Budget) -> bool {
        self.threads > 1 && expansions >= budget.thresholds().worth_threads
    }

    /// Runs `work` on every thread, or on the calling one if the `expansions` are few.
    pub(crate) fn run(
        &self,
        shared: &C,
        expansions: u64,
        budget: &mut Budget,
        work: Work<C>,
    ) -> Result<(), Interrupt> {
        if self.shares(expansions, budget) {
            (self.spawn)(shared, self.threads, budget, work)
        } else {
            work(shared, Seat::ALONE, budget)
        }
    }
}

#[cfg(feature = "parallel")]
#[inline]
fn on_threads(
    count: usize,
    budget: &mut Budget,
    work: &(dyn Fn(Seat, &mut Budget) -> Result<(), Interrupt> + Sync),
) -> Result<(), Interrupt> {
    workers::run(budget, 0..count, |me, budget, worker: &Worker| {
        work(Seat { me, count, barrier: &|| worker.wait() }, budget)
    })
}

/// A range of places, which threads take a piece at a time.
pub(crate) struct Pieces {
    next: AtomicUsize,
    end: usize,
    piece: usize,
}

impl Pieces {
    #[inline]
    pub(crate) fn new(end: usize, piece: usize) -> Self {
        Self { next: AtomicUsize::new(0), end, piece }
    }

    #[inline]
    pub(crate) fn take(&self) -> Option<Range<usize>> {
        let start = self.next.fetch_add(self.piece, Ordering::Relaxed);
        (start < self.end).then(|| start..self.end.min(start + self.piece))
    }
}
