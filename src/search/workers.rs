//! Threads that work on one search, under its budget.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Condvar, Mutex};
use std::{hint, panic, thread};

use super::pool::Pool;
use super::{Budget, Interrupt, Stop};
use crate::problem::Error;
use crate::support::threads::{Padded, lock};

/// A thread at the barrier spins this often before it sleeps: some tens of microseconds, which is
/// about what waking it would take.
const SPINS: u32 = 2000;

/// What the threads of one [`run`] share.
struct Workers {
    pool: Arc<Pool>,
    /// How often each thread has [arrived](Worker::arrive).
    arrivals: Vec<Padded<AtomicUsize>>,
    /// The threads that sleep, or are about to.
    sleepers: AtomicUsize,
    bed: Mutex<()>,
    alarm: Condvar,
}

impl Workers {
    fn halt(&self) {
        self.pool.halt();
        self.wake();
    }

    fn wake(&self) {
        // A sleeper holds the lock from its last look until it sleeps.
        let _bed = self.bed.lock();
        self.alarm.notify_all();
    }
}

/// One thread's link to the others. They meet at a split-phase barrier: a thread arrives, may do
/// other work, and then waits.
pub(crate) struct Worker<'w> {
    all: &'w Workers,
    me: usize,
}

impl Worker<'_> {
    /// Stops every thread at its next poll or wait, with [`Stop::Cancelled`].
    pub(crate) fn halt(&self) {
        self.all.halt();
    }

    /// A barrier: waits until every thread has called this, or the workers are halted.
    pub(crate) fn wait(&self) -> Result<(), Stop> {
        self.arrive();
        self.wait_for_all_but(0)
    }

    pub(crate) fn arrive(&self) {
        // In the one order of all `SeqCst` steps, either a sleeper sees this or this sees the sleeper.
        self.all.arrivals[self.me].0.fetch_add(1, SeqCst);
        if self.all.sleepers.load(SeqCst) > 0 {
            self.all.wake();
        }
    }

    /// Waits until every thread has made all of this one's arrivals but the last `lag`.
    pub(crate) fn wait_for_all_but(&self, lag: usize) -> Result<(), Stop> {
        let Workers { pool, arrivals, sleepers, bed, alarm } = self.all;
        let due = arrivals[self.me].0.load(SeqCst).wrapping_sub(lag);
        let is_open =
            || arrivals.iter().all(|it| it.0.load(SeqCst).wrapping_sub(due) as isize >= 0);
        for _ in 0..SPINS {
            if is_open() {
                return Ok(());
            }
            hint::spin_loop();
        }
        sleepers.fetch_add(1, SeqCst);
        drop(alarm.wait_while(lock(bed), |()| !is_open() && !pool.is_halted()));
        sleepers.fetch_sub(1, SeqCst);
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
/// It fails with [`Stop::Cancelled`] if a thread called [`Worker::halt`] before all had ended.
pub(crate) fn run<T: Send>(
    budget: &mut Budget,
    tasks: impl ExactSizeIterator<Item = T>,
    work: impl Fn(T, &mut Budget, &Worker) -> Result<(), Interrupt> + Sync,
) -> Result<(), Interrupt> {
    let (count, parent) = (tasks.len(), &*budget);
    let (sleepers, bed, alarm) = Default::default();
    let arrivals = (0..count).map(|_| Padded::default()).collect();
    let workers = &Workers { pool: parent.pool(count), arrivals, sleepers, bed, alarm };
    let work = &|task, me| {
        let (mut budget, guard) = (parent.worker(&workers.pool), HaltOnDrop(workers));
        let result = work(task, &mut budget, &Worker { all: workers, me });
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
            tasks.enumerate().try_for_each(|(me, task)| {
                // Busy threads slow the start of the rest, which may be needed no longer.
                parent.worker(&workers.pool).poll()?;
                let thread = thread::Builder::new().spawn_scoped(scope, move || work(task, me));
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
