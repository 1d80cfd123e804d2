//! An engine that is ready to run on a problem, and one timed search by it.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use super::fingerprint::Fingerprint;
use super::history::History;
use super::{Amount, Milestone, Status};
use crate::{AnyEngine, EngineInfo, Guarantee, Limits, SearchProblem, SolutionOf, Solver, Stats};

/// An engine, ready to run on a case's problem.
pub(crate) struct Entrant<'p> {
    pub(crate) name: String,
    pub(crate) threads: usize,
    pub(crate) guarantee: Guarantee,
    /// Searches once. The flag asks for the solution to be verified and presented.
    pub(super) search: Box<Search<'p>>,
}

type Search<'p> = dyn Fn(&Limits, bool) -> (Attempt, Progress) + 'p;

/// One search, whatever the problem's type.
pub(crate) struct Attempt {
    pub(crate) status: Status,
    pub(crate) reason: Option<String>,
    pub(crate) stats: Stats,
    pub(crate) found: Option<Found>,
}

/// What a search proved and found on its way.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) lower_bound: Option<Amount>,
    pub(super) history: Vec<Milestone>,
}

/// A solution, whatever the problem's type.
pub(crate) struct Found {
    pub(crate) cost: Amount,
    pub(crate) steps: usize,
    /// In the puzzle's notation, if anyone wants them.
    pub(crate) states: Vec<String>,
    pub(super) fingerprint: Option<Fingerprint>,
}

impl<'p> Entrant<'p> {
    /// `present` gives a solution in the user's terms. `scale` is as in [`Amount::unscaled`].
    pub(crate) fn new<P: SearchProblem>(
        problem: &'p P,
        engine: AnyEngine<P>,
        present: impl Fn(&SolutionOf<P>) -> Found + 'p,
        scale: Option<f64>,
    ) -> Self {
        let (name, threads, guarantee) =
            (engine.label(), engine.thread_count(), engine.guarantee());
        let search = move |limits: &Limits, inspects: bool| {
            // A new solver each time, as the peers cannot reuse their buffers either.
            let solver = Solver::new(engine.clone()).limits(limits.clone());
            let mut solver = solver.observer(History::new());
            let mut report = solver.solve(problem);
            // They also free those buffers on the clock.
            let freeing = Instant::now();
            let history = solver.into_observer();
            report.stats.elapsed += freeing.elapsed();

            let (status, reason) = Status::of(&report.outcome);
            let solution = report.solution().filter(|_| inspects);
            if let Some(Err(fault)) = solution.map(|solution| solution.verify(problem)) {
                return failure(format!("wrong solution: {fault}"), report.stats);
            }
            let cost = solution.map(|solution| Amount::of(solution.cost()));
            let bound = report.lower_bound.map(Amount::of);
            let is_proved = status == Status::Solved && guarantee == Guarantee::LeastCost;
            let lower_bound = if is_proved { cost } else { bound };
            let end = Milestone { time: report.stats.elapsed, cost, lower_bound };
            let progress = Progress {
                lower_bound: bound.and_then(|bound| bound.unscaled(scale)),
                history: history.until(end, status.is_finished(), scale),
            };
            let found = solution.map(&present);
            (Attempt { status, reason, stats: report.stats, found }, progress)
        };
        Self { name, threads, guarantee, search: Box::new(search) }
    }

    /// Stands for an instance whose outcome is known without a search.
    #[cfg(feature = "cli")]
    pub(crate) fn settled(name: String, status: Status, reason: String) -> Self {
        let search = move |_: &Limits, _| {
            let reason = Some(reason.clone());
            (Attempt { status, reason, stats: Stats::default(), found: None }, Progress::default())
        };
        Self { name, threads: 1, guarantee: Guarantee::AnySolution, search: Box::new(search) }
    }

    /// Searches once, and turns a panic into a failure.
    pub(super) fn attempt(&self, limits: &Limits, inspects: bool) -> (Attempt, Progress) {
        panic::catch_unwind(AssertUnwindSafe(|| (self.search)(limits, inspects))).unwrap_or_else(
            |payload| failure(format!("panicked: {}", message(&*payload)), Stats::default()),
        )
    }
}

fn failure(reason: String, stats: Stats) -> (Attempt, Progress) {
    let attempt = Attempt { status: Status::Failed, reason: Some(reason), stats, found: None };
    (attempt, Progress::default())
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let owned = || payload.downcast_ref::<String>().map(String::as_str);
    payload.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("no message")
}

impl Found {
    pub(crate) fn plain<P: SearchProblem>(solution: &SolutionOf<P>) -> Self {
        let (cost, steps) = (Amount::of(solution.cost()), solution.actions().len());
        Self { cost, steps, states: Vec::new(), fingerprint: None }
    }
}
