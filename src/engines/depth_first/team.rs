//! Threads that share one depth-first pass, each taking the next tip of a crown.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::crown::Crown;
use super::pass::new_pass;
use super::revisits::{Policy, Revisits};
use super::walk::{Order, Pause};
use crate::engines::Bound;
use crate::engines::measure::ByCost;
use crate::problem::{CostExt, Error, SearchProblem, SolutionOf};
use crate::search::{Interrupt, Monitor, Stop};

/// A problem that threads can share.
pub trait SharedProblem:
    SearchProblem<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync> + Sync
{
}

impl<P> SharedProblem for P where
    P: SearchProblem<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync> + Sync
{
}

/// What a pass is to do.
#[derive(Clone, Copy)]
pub(super) struct Errand<C> {
    pub(super) limit: C,
    pub(super) order: Order,
    pub(super) policy: Policy,
    /// Count every goal, rather than end at the first.
    pub(super) counts: bool,
}

/// What a pass, or one thread's share of it, came to.
pub(super) struct Findings<P: SearchProblem> {
    pub(super) solution: Option<SolutionOf<P>>,
    pub(super) goals: u64,
    pub(super) bound: Bound<P::Cost>,
    /// The pass repeats so much work that it needs a table, and so one thread.
    pub(super) abandoned: bool,
    pub(super) interrupt: Option<Interrupt>,
}

impl<P: SearchProblem> Findings<P> {
    fn new(bound: Bound<P::Cost>) -> Self {
        Self { solution: None, goals: 0, bound, abandoned: false, interrupt: None }
    }

    fn note_refusals(&mut self, other: &Bound<P::Cost>) {
        self.bound.least_refused = self.bound.least_refused.least(other.least_refused);
        self.bound.overflowed |= other.overflowed;
    }

    fn merge(mut self, other: Self) -> Self {
        self.note_refusals(&other.bound);
        self.solution = self.solution.or(other.solution);
        self.goals += other.goals;
        self.abandoned |= other.abandoned;
        // A thread that ends early cancels the rest, so any other reason is the real one.
        if self.interrupt.as_ref().is_none_or(|why| *why == Stop::Cancelled.into()) {
            self.interrupt = other.interrupt.or(self.interrupt);
        }
        self
    }
}

pub(super) struct Team<'a, P: SearchProblem> {
    problem: &'a P,
    pub(super) crown: Crown<P>,
    pool: ThreadPool,
}

impl<'a, P: SharedProblem> Team<'a, P> {
    pub(super) fn gather(
        problem: &'a P,
        threads: usize,
        monitor: &mut Monitor<P>,
    ) -> Result<Self, Interrupt> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|why| Error::Invalid(format!("cannot start {threads} threads: {why}")))?;
        Ok(Self { problem, crown: Crown::grow(problem, threads, monitor)?, pool })
    }

    pub(super) fn run(&self, errand: Errand<P::Cost>, monitor: &mut Monitor<P>) -> Findings<P> {
        let (next_tip, parent) = (AtomicUsize::new(0), &monitor.budget);
        let pool = parent.pool(self.pool.current_num_threads());
        let shares = self.pool.broadcast(|_| {
            let (mut monitor, mut findings) =
                (Monitor::spending(parent.worker(&pool)), Findings::new(self.crown.bound));
            findings.interrupt = self.work(errand, &next_tip, &mut findings, &mut monitor).err();
            if findings.interrupt.is_some() || findings.solution.is_some() || findings.abandoned {
                pool.halt();
            }
            (findings, monitor.budget.leave_pool())
        });
        let (findings, stats): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
        monitor.budget.absorb_workers(stats);
        findings.into_iter().fold(Findings::new(self.crown.bound), Findings::merge)
    }

    fn work(
        &self,
        errand: Errand<P::Cost>,
        next_tip: &AtomicUsize,
        findings: &mut Findings<P>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Interrupt> {
        let (problem, mut revisits) = (self.problem, Revisits::default());
        let mut pass = new_pass::<P, ByCost>(problem, &mut revisits, errand.order);
        pass.reset(errand.policy, &mut monitor.budget)?;
        pass.revisits.begin_pass(u64::MAX);
        let claim = || {
            let turn = next_tip.fetch_add(1, Ordering::Relaxed);
            // Where a choice is "this value or any other", the last subtrees are the largest.
            // A count must search them all, and ends soonest if it starts with those.
            let tip = if errand.counts { self.crown.tips().checked_sub(turn + 1)? } else { turn };
            self.crown.tip(problem, tip)
        };
        while let Some((place, root)) = claim() {
            let mut bound = Bound::at(errand.limit);
            if bound.admit(root.cost, problem.heuristic(&root.state)).is_none() {
                findings.note_refusals(&bound);
                continue;
            }
            pass.begin_at(Some(root), errand.limit, monitor);
            loop {
                match pass.next_goal(monitor)? {
                    Pause::Goal if errand.counts => findings.goals += 1,
                    Pause::Goal => {
                        findings.solution = Some(self.crown.path(
                            problem,
                            place,
                            Some(pass.charged_solution(&mut monitor.budget)?),
                        )?);
                        return Ok(());
                    }
                    Pause::Abandoned => {
                        findings.abandoned = true;
                        return Ok(());
                    }
                    Pause::Exhausted => break,
                }
            }
            findings.note_refusals(&pass.bound);
        }
        Ok(())
    }
}
