//! One instance with its engines, and one timed search of it.

use std::any::Any;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use super::{Amount, Status, all_engines};
use crate::{
    AnyEngine, EngineInfo, Guarantee, Limits, SearchProblem, SharedProblem, SolutionOf, Solver,
    Stats,
};

/// One instance of a [`Comparison`](super::Comparison), with the engines to run on it. Cases of
/// different problem types can stand in one comparison.
#[must_use]
pub struct Case<'p> {
    pub(super) name: String,
    pub(super) variant: Option<String>,
    pub(super) ignores_paths: bool,
    pub(super) entrants: Vec<Entrant<'p>>,
}

/// An engine, ready to run on a case's problem.
pub(crate) struct Entrant<'p> {
    pub(crate) name: String,
    pub(crate) guarantee: Guarantee,
    /// Searches once. The flag asks for the solution to be replayed and presented.
    pub(crate) search: Box<Search<'p>>,
}

type Search<'p> = dyn Fn(&Limits, bool) -> Attempt + 'p;

/// One search, whatever the problem's type.
pub(crate) struct Attempt {
    pub(crate) status: Status,
    pub(crate) reason: Option<String>,
    pub(crate) stats: Stats,
    pub(crate) found: Option<Found>,
}

/// A solution, whatever the problem's type.
pub(crate) struct Found {
    pub(crate) cost: Amount,
    pub(crate) steps: usize,
    /// In the puzzle's notation, if anyone wants them.
    pub(crate) states: Vec<String>,
}

impl<'p> Case<'p> {
    /// A case for [every engine](all_engines) that can run `problem`.
    pub fn new<P: SharedProblem<State: 'static, Cost: 'static>>(
        name: impl Into<String>,
        problem: &'p P,
    ) -> Self {
        Self::with_engines(name, problem, all_engines(problem))
    }

    /// A case for these engines, which may be [named](super::engines) or your own.
    pub fn with_engines<P: SearchProblem>(
        name: impl Into<String>,
        problem: &'p P,
        engines: impl IntoIterator<Item = AnyEngine<P>>,
    ) -> Self {
        let entrant = |engine| Entrant::new(problem, engine, Found::plain::<P>);
        Self::of(name.into(), engines.into_iter().map(entrant).collect())
    }

    pub(crate) fn of(name: String, listed: Vec<Entrant<'p>>) -> Self {
        let mut entrants: Vec<Entrant> = Vec::new();
        for entrant in listed {
            if entrants.iter().all(|earlier| earlier.name != entrant.name) {
                entrants.push(entrant);
            }
        }
        Self { name, variant: None, ignores_paths: false, entrants }
    }

    /// Marks it as one form of its instance, such as a choice of heuristic. Cases that share a
    /// name and differ in their variants are compared with each other.
    pub fn variant(self, label: impl Into<String>) -> Self {
        Self { variant: Some(label.into()), ..self }
    }

    /// Leaves out costs and steps, which mean nothing when only the goal matters, as in a
    /// constraint model. Engines must then agree only on whether there is a solution.
    pub fn ignore_paths(self) -> Self {
        Self { ignores_paths: true, ..self }
    }
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut case = f.debug_struct("Case");
        case.field("name", &self.name).field("variant", &self.variant).finish_non_exhaustive()
    }
}

impl<'p> Entrant<'p> {
    pub(crate) fn new<P: SearchProblem>(
        problem: &'p P,
        engine: AnyEngine<P>,
        present: impl Fn(&SolutionOf<P>) -> Found + 'p,
    ) -> Self {
        let (name, guarantee) = (engine.name(), engine.guarantee());
        let search = move |limits: &Limits, inspects: bool| {
            // A new solver each time, as the peers cannot reuse their buffers either.
            let mut solver = Solver::new(engine.clone()).limits(limits.clone());
            let mut report = solver.solve(problem);
            // They also free those buffers on the clock.
            let freeing = Instant::now();
            drop(solver);
            report.stats.elapsed += freeing.elapsed();
            let (status, reason) = Status::of(&report.outcome);
            let solution = report.solution().filter(|_| inspects);
            match solution.map(|solution| solution.verify(problem)) {
                Some(Err(fault)) => {
                    Attempt::failed(format!("wrong solution: {fault}"), report.stats)
                }
                _ => Attempt { status, reason, stats: report.stats, found: solution.map(&present) },
            }
        };
        Self { name, guarantee, search: Box::new(search) }
    }

    pub(super) fn attempt(&self, limits: &Limits, inspects: bool) -> Attempt {
        panic::catch_unwind(AssertUnwindSafe(|| (self.search)(limits, inspects))).unwrap_or_else(
            |payload| {
                Attempt::failed(format!("panicked: {}", message(&*payload)), Stats::default())
            },
        )
    }
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let owned = || payload.downcast_ref::<String>().map(String::as_str);
    payload.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("no message")
}

impl Attempt {
    fn failed(reason: String, stats: Stats) -> Self {
        Self { status: Status::Failed, reason: Some(reason), stats, found: None }
    }
}

impl Found {
    pub(crate) fn plain<P: SearchProblem>(solution: &SolutionOf<P>) -> Self {
        let (cost, steps) = (Amount::of(solution.cost()), solution.actions().len());
        Self { cost, steps, states: Vec::new() }
    }
}
