//! What an algorithm implements.

use std::fmt;

use super::{Interrupt, Limits, Monitor, ReportOf};
use crate::problem::{SearchProblem, SolutionOf};

/// What an engine returns: a solution, `None` once it has proved that there is none, or the
/// reason why it ended early.
pub type SearchResult<P> = Result<Option<SolutionOf<P>>, Interrupt>;

/// What an engine promises of a solution, given a heuristic that never overestimates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// No solution costs less.
    LeastCost,
    /// It costs at most this many times the least.
    WithinFactor(f64),
    /// No solution has fewer steps.
    FewestSteps,
    /// It is a solution.
    AnySolution,
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LeastCost => f.write_str("least cost"),
            Self::WithinFactor(factor) => write!(f, "within {factor}x of the least cost"),
            Self::FewestSteps => f.write_str("fewest steps"),
            Self::AnySolution => f.write_str("any solution"),
        }
    }
}

/// What an engine says of itself, whatever the problem.
pub trait EngineInfo {
    /// Its name in tables and on the command line, with any setting that is not the default:
    /// `a-star`, `beam:100`.
    fn name(&self) -> String;

    /// What it promises of a solution.
    fn guarantee(&self) -> Guarantee;

    /// The most threads that it searches on. The default is one.
    fn thread_count(&self) -> usize {
        1
    }
}

/// A search algorithm with its settings, able to run on problem `P`.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::{Guarantee, Monitor, SearchResult, Stop};
///
/// /// Always takes the first step on offer.
/// struct Plunge;
///
/// impl EngineInfo for Plunge {
///     fn name(&self) -> String {
///         "plunge".into()
///     }
///     fn guarantee(&self) -> Guarantee {
///         Guarantee::AnySolution
///     }
/// }
///
/// impl<P: SearchProblem> Engine<P> for Plunge {
///     type Workspace = ();
///
///     fn search(&self, problem: &P, (): &mut (), monitor: &mut Monitor<P>) -> SearchResult<P> {
///         let mut path = Vec::new();
///         let mut next = problem.starts().into_iter().next();
///         while let Some(state) = next {
///             path.push(state.clone());
///             if problem.is_goal(&state) {
///                 return Ok(Some(Solution::through(problem, path)?));
///             }
///             monitor.expand(&state)?;
///             next = problem.successors(&state).into_iter().next().map(|(_, to)| to);
///         }
///         Err(Stop::GaveUp.into())
///     }
/// }
///
/// let count_up = statewalk::from_fn(0, |&n: &u32| [n + 1], |&n| n == 3);
/// assert_eq!(Plunge.solve(&count_up).solution().unwrap().cost(), 3);
/// ```
pub trait Engine<P: SearchProblem>: EngineInfo {
    /// The buffers that a [`Solver`](crate::Solver) keeps between searches. Let its type depend on
    /// `P::State` and `P::Cost` but not on `P`, so that it can outlive a borrowed problem.
    type Workspace: Default;

    /// Runs one search. `workspace` may hold leftovers of any earlier one.
    ///
    /// # Errors
    /// Whatever `monitor` returns, a fault of the problem, or [`Stop::GaveUp`](crate::Stop::GaveUp).
    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P>;

    /// Searches once without limits. A [`Solver`](crate::Solver) adds limits, an observer and reuse.
    fn solve(&self, problem: &P) -> ReportOf<P> {
        let (limits, mut workspace) = (Limits::default(), Self::Workspace::default());
        Monitor::new(&limits)
            .report(problem, |monitor| self.search(problem, &mut workspace, monitor))
    }
}

impl<E: EngineInfo + ?Sized> EngineInfo for &E {
    fn name(&self) -> String {
        E::name(self)
    }

    fn guarantee(&self) -> Guarantee {
        E::guarantee(self)
    }

    fn thread_count(&self) -> usize {
        E::thread_count(self)
    }
}

impl<P: SearchProblem, E: Engine<P> + ?Sized> Engine<P> for &E {
    type Workspace = E::Workspace;

    fn search(
        &self,
        problem: &P,
        workspace: &mut E::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        E::search(self, problem, workspace, monitor)
    }
}
