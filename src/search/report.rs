//! How a search ended, and what it took.

use std::fmt;
use std::time::Duration;

use crate::problem::{Cost, Error, SearchProblem, Solution};

/// The [`Report`] type of problem `P`.
pub type ReportOf<P> =
    Report<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

/// Everything that one search tells.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Report<S, A, C> {
    /// How it ended.
    pub outcome: Outcome<S, A, C>,
    /// The best solution in hand when the search was stopped or failed. The engine's guarantee
    /// does not cover it.
    pub best: Option<Solution<S, A, C>>,
    /// When the search was stopped: a cost that no solution is below, if it has proved one. Like a
    /// guarantee, it holds if the heuristic is admissible.
    pub lower_bound: Option<C>,
    /// What it took.
    pub stats: Stats,
}

impl<S, A, C> Report<S, A, C> {
    /// The solution, or else the best one in hand when the search was stopped.
    pub fn solution(&self) -> Option<&Solution<S, A, C>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => self.best.as_ref(),
        }
    }

    /// Like [`solution`](Self::solution), by value.
    pub fn into_solution(self) -> Option<Solution<S, A, C>> {
        match self.outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => self.best,
        }
    }
}

/// The four ways in which a search ends. It displays as one line.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(Bfs::default().solve(&problem).outcome.to_string(), "solved at cost 4");
/// let mut hurried = Solver::new(Bfs::default()).limits(Limits::default().nodes(1));
/// assert_eq!(hurried.solve(&problem).outcome.to_string(), "stopped: node limit reached");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<S, A, C> {
    /// A solution that meets the engine's guarantee.
    Solved(Solution<S, A, C>),
    /// No goal can be reached. This is proved, never guessed.
    Unsolvable,
    /// The search ended before it knew.
    Stopped(Stop),
    /// The problem has a fault, or lacks something that the engine needs.
    Failed(Error),
}

impl<S, A, C: Cost> fmt::Display for Outcome<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => write!(f, "solved at cost {:?}", solution.cost()),
            Self::Unsolvable => f.write_str("unsolvable"),
            Self::Stopped(stop) => write!(f, "stopped: {stop}"),
            Self::Failed(error) => write!(f, "failed: {error}"),
        }
    }
}

/// Why a search ended before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    Time,
    /// The node limit was reached.
    Nodes,
    /// Going on would pass the memory limit, or the system has no more.
    Memory,
    /// A [`CancelToken`](crate::CancelToken) was cancelled.
    Cancelled,
    /// No solution lies within the cost bound; a dearer one may exist.
    Cost,
    /// An engine that does not try everything ran out of things to try.
    GaveUp,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => f.write_str("time limit reached"),
            Self::Nodes => f.write_str("node limit reached"),
            Self::Memory => f.write_str("memory limit reached"),
            Self::Cancelled => f.write_str("cancelled"),
            Self::Cost => f.write_str("no solution within the cost bound"),
            Self::GaveUp => f.write_str("the engine gave up"),
        }
    }
}

impl std::error::Error for Stop {}

/// Whatever ends a search early. Engines pass it up with `?`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// Becomes [`Outcome::Stopped`].
    Stopped(Stop),
    /// Becomes [`Outcome::Failed`].
    Failed(Error),
}

impl fmt::Display for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(stop) => fmt::Display::fmt(stop, f),
            Self::Failed(error) => fmt::Display::fmt(error, f),
        }
    }
}

impl std::error::Error for Interrupt {}

impl From<Stop> for Interrupt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Error> for Interrupt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl<S, A, C> From<Interrupt> for Outcome<S, A, C> {
    fn from(interrupt: Interrupt) -> Self {
        match interrupt {
            Interrupt::Stopped(stop) => Self::Stopped(stop),
            Interrupt::Failed(error) => Self::Failed(error),
        }
    }
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were asked for, repeats included.
    pub expanded: u64,
    /// Successors looked at, duplicates included.
    pub generated: u64,
    /// Expanded states that a cheaper path put back on the frontier.
    pub reopened: u64,
    /// States that were dropped because another dominates them.
    pub pruned: u64,
    /// In a constraint model: the times that propagation failed.
    pub failures: u64,
    /// In a constraint model: the runs of propagators.
    pub propagations: u64,
    /// Under clause learning: the failures that were analysed.
    pub conflicts: u64,
    /// Under clause learning: the clauses learnt, deleted ones included.
    pub learnt_clauses: u64,
    /// In a constraint model: the times that the search gave up its decisions and began again.
    pub restarts: u64,
    /// Where an engine chooses among others, the name of the one that ran last.
    pub answered_by: Option<&'static str>,
    /// The most memory that the engine's tables and states held at once.
    pub peak_bytes: usize,
    /// Time on the wall clock.
    pub elapsed: Duration,
}

impl Stats {
    /// Adds all but the memory and the time, which do not add up.
    pub(super) fn add_counters(&mut self, other: &Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.reopened += other.reopened;
        self.pruned += other.pruned;
        self.failures += other.failures;
        self.propagations += other.propagations;
        self.conflicts += other.conflicts;
        self.learnt_clauses += other.learnt_clauses;
        self.restarts += other.restarts;
        self.answered_by = other.answered_by.or(self.answered_by);
    }
}
