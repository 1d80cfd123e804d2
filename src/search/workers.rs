//! Threads that work on one search, under its budget.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::{hint, panic, thread};

use super::pool::Pool;
use super::{Budget, Interrupt, Stop};
use crate::problem::Error;

/// A thread at the barrier spins this often before it sleeps: some tens of microseconds, which is
/// about what waking it would take.
const SPINS: u32 = 2000;

/// What the threads of one [`run`] share.
pub(crate) struct Workers {
    pool: Arc<Pool>,
    count: usize,
    /// The threads that have come to the barrier since it last opened.
    waiting: Mutex<usize>,
    openings: AtomicU64,
    opened: Condvar,
}

impl Workers {
    /// Stops every thread at its next poll or wait, with [`Stop::Cancelled`].
    pub(crate) fn halt(&self) {
        self.pool.halt();
        let _waiting = self.waiting.lock();
        self.opened.notify_all();
    }

    /// A barrier: waits until every thread has called this, or the workers are halted.
    pub(crate) fn wait(&self) -> Result<(), Stop> {
        let lock = || self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let before = self.openings.load(Ordering::Acquire);
        let is_open = || self.openings.load(Ordering::Acquire) != before;
        let mut waiting = lock();
        *waiting = (*waiting + 1) % self.count;
        if *waiting == 0 {
            self.openings.fetch_add(1, Ordering::Release);
            self.opened.notify_all();
            return Ok(());
        }
        drop(waiting);
        for _ in 0..SPINS {
            if is_open() {
                return Ok(());
            }
            hint::spin_loop();
        }
        drop(self.opened.wait_while(lock(), |_| !is_open() && !self.pool.is_halted()));
        if is_open() { Ok(()) } else { Err(Stop::Cancelled) }
    }
}

/// Halts the workers when it is dropped, as by a panic, unless it is forgotten first.
struct HaltOnDrop<'w>(&'w Workers);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

/// Runs `work` on a thread for each of `tasks`. Each has a budget that draws on what is left of
/// `budget`. An error or a panic in one thread halts the others.
///
/// It fails with [`Stop::Cancelled`] if a thread called [`Workers::halt`] before all had ended.
pub(crate) fn run<T: Send>(
    budget: &mut Budget,
    tasks: impl ExactSizeIterator<Item = T>,
    work: impl Fn(T, &mut Budget, &Workers) -> Result<(), Interrupt> + Sync,
) -> Result<(), Interrupt> {
    let (count, parent) = (tasks.len(), &*budget);
    let (waiting, openings, opened) = Default::default();
    let workers = &Workers { pool: parent.pool(count), count, waiting, openings, opened };
    let work = |task| {
        let (mut budget, guard) = (parent.worker(&workers.pool), HaltOnDrop(workers));
        let result = work(task, &mut budget, workers);
        if result.is_err() {
            // Its tables may outlive it, so the others must not spend their memory again.
            return (result, budget.stats());
        }
        std::mem::forget(guard);
        (result, budget.leave_pool())
    };
    let (started, ended) = thread::scope(|scope| {
        let mut threads = Vec::new();
        let started =
            { tasks }.try_for_each(|task| {
                // Busy threads slow the start of the rest, which may be needed no longer.
                parent.worker(&workers.pool).poll()?;
                let thread = thread::Builder::new().spawn_scoped(scope, || work(task));
                threads.push(thread.map_err(|why| {
                    Error::Invalid(format!("cannot start {count} threads: {why}"))
                })?);
                Ok::<_, Interrupt>(())
            });
        if started.is_err() {
            workers.halt();
        }
        let joined = threads
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        (started, joined.collect::<Vec<_>>())
    });
    budget.absorb_workers(ended.iter().map(|(_, stats)| *stats));
    // A thread that ends early cancels the rest, so any other reason is the real one.
    let errors =
        ended.into_iter().map(|(result, _)| result).chain([started]).filter_map(Result::err);
    errors.min_by_key(|why| *why == Stop::Cancelled.into()).map_or(Ok(()), Err)
}
