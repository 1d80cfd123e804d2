//! Every solution, one at a time.

use std::fmt;
use std::iter::{self, FusedIterator};

use super::{Engine, Interrupt, Monitor, Stats};
use crate::problem::{Error, SearchProblem, SolutionOf};

/// An engine that can go on after a solution. Use it through
/// [`Solver::solutions`](crate::Solver::solutions) and [`Solver::count`](crate::Solver::count).
///
/// It meets each reachable goal state once, by a path that keeps the engine's guarantee.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot list or count goals",
    note = "`Bfs`, `IdaStar` and `Backtracking` can",
    note = "to list or count paths, use `Query::new(&problem)`"
)]
pub trait Enumerate<P: SearchProblem>: Engine<P> {
    /// Sets up a search that has not yet moved.
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a;

    /// Adds the number of goals to `count`, which holds those met so far if it ends early.
    ///
    /// # Errors
    /// As [`Engine::search`].
    fn count_goals(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
        count: &mut u64,
    ) -> Result<(), Interrupt> {
        let mut search = self.enumerate(problem, workspace);
        while search.advance(monitor)? {
            *count += 1;
        }
        Ok(())
    }
}

impl<P: SearchProblem, E: Enumerate<P>> Enumerate<P> for &E {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut E::Workspace,
    ) -> impl Enumeration<P> + 'a {
        E::enumerate(self, problem, workspace)
    }

    fn count_goals(
        &self,
        problem: &P,
        workspace: &mut E::Workspace,
        monitor: &mut Monitor<'_, P>,
        count: &mut u64,
    ) -> Result<(), Interrupt> {
        E::count_goals(self, problem, workspace, monitor, count)
    }
}

/// A paused search, as [`Enumerate`] returns it.
pub trait Enumeration<P: SearchProblem> {
    /// Runs to the next goal, or returns `false` if none is left.
    ///
    /// # Errors
    /// As [`Engine::search`]. The search is over after an error or `false`.
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt>;

    /// The goal that `advance` has just reached.
    fn goal(&self) -> P::State;

    /// The path to that goal.
    ///
    /// # Errors
    /// If a cost on it is invalid or overflows.
    fn solution(&mut self) -> Result<SolutionOf<P>, Error>;
}

/// A lazy iterator over solutions. If the search ends early, its last item says why.
#[must_use = "nothing is searched until it is iterated"]
pub struct Solutions<'s, P: SearchProblem, W> {
    problem: &'s P,
    search: Option<W>,
    monitor: Monitor<'s, P>,
}

impl<'s, P: SearchProblem, W: Enumeration<P>> Solutions<'s, P, W> {
    pub(crate) fn new(problem: &'s P, search: W, monitor: Monitor<'s, P>) -> Self {
        Self { problem, search: Some(search), monitor }
    }

    /// The remaining goal states without their paths, which is faster.
    pub fn goals(&mut self) -> impl Iterator<Item = Result<P::State, Interrupt>> {
        iter::from_fn(|| self.read_next(|search| Ok(search.goal())))
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.monitor.stats()
    }

    fn read_next<T>(
        &mut self,
        read: impl FnOnce(&mut W) -> Result<T, Error>,
    ) -> Option<Result<T, Interrupt>> {
        let search = self.search.as_mut()?;
        let item = match self.monitor.run(self.problem, |monitor| search.advance(monitor)) {
            Ok(true) => Some(read(search).map_err(Interrupt::from)),
            Ok(false) => None,
            Err(interrupt) => Some(Err(interrupt)),
        };
        if !matches!(item, Some(Ok(_))) {
            self.search = None;
        }
        item
    }
}

impl<P: SearchProblem, W: Enumeration<P>> Iterator for Solutions<'_, P, W> {
    type Item = Result<SolutionOf<P>, Interrupt>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_next(W::solution)
    }
}

impl<P: SearchProblem, W: Enumeration<P>> FusedIterator for Solutions<'_, P, W> {}

impl<P: SearchProblem, W> fmt::Debug for Solutions<'_, P, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("monitor", &self.monitor).finish_non_exhaustive()
    }
}

/// How many goals a search met.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Tally {
    /// All of them, unless the search was interrupted.
    pub count: u64,
    /// Why the search ended early, if it did.
    pub interrupt: Option<Interrupt>,
    /// What it took.
    pub stats: Stats,
}
