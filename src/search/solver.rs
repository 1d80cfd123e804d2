//! An engine with limits, an observer and buffers to reuse.

use super::{
    Engine, Enumerate, Enumeration, Limits, Monitor, Observer, ReportOf, Solutions, Tally,
};
use crate::problem::SearchProblem;

/// Runs an engine under [`Limits`], and keeps its workspace so that later searches allocate little.
///
/// ```
/// use statewalk::prelude::*;
///
/// let mut solver = Solver::new(Bfs::default()).limits(Limits::default().nodes(100));
/// for (target, reached) in [(10, true), (1_000_000, false)] {
///     let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == target);
///     assert_eq!(solver.solve(&problem).solution().is_some(), reached);
/// }
/// ```
#[derive(Debug)]
#[must_use]
pub struct Solver<E, W, O = Unobserved> {
    engine: E,
    workspace: W,
    limits: Limits,
    observer: O,
}

/// Stands for the observer of a [`Solver`] that has none.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unobserved;

impl<S, C> Observer<S, C> for Unobserved {
    fn is_watching(&self) -> bool {
        false
    }
}

impl<E, W: Default> Solver<E, W> {
    /// A solver without limits or an observer.
    pub fn new(engine: E) -> Self {
        Self { engine, workspace: W::default(), limits: Limits::default(), observer: Unobserved }
    }
}

impl<E, W, O> Solver<E, W, O> {
    /// Sets the limits, which apply to each search afresh.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets the observer.
    pub fn observer<N>(self, observer: N) -> Solver<E, W, N> {
        Solver { engine: self.engine, workspace: self.workspace, limits: self.limits, observer }
    }

    /// Gives the observer back, with whatever it has gathered.
    pub fn into_observer(self) -> O {
        self.observer
    }

    /// Searches for one solution.
    pub fn solve<P>(&mut self, problem: &P) -> ReportOf<P>
    where
        P: SearchProblem,
        E: Engine<P, Workspace = W>,
        O: Observer<P::State, P::Cost>,
    {
        let mut monitor = Monitor::observed(&self.limits, &mut self.observer);
        monitor.report(problem, |monitor| self.engine.search(problem, &mut self.workspace, monitor))
    }

    /// One solution for each reachable goal, found as the iterator is advanced.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let squares = statewalk::from_fn(2, |&n: &u32| [n + 1], |&n| n.isqrt().pow(2) == n);
    /// let mut solver = Solver::new(Bfs::default());
    /// let first: Result<Vec<_>, _> = solver.solutions(&squares).goals().take(3).collect();
    /// assert_eq!(first, Ok(vec![4, 9, 16]));
    /// ```
    pub fn solutions<'s, P>(&'s mut self, problem: &'s P) -> Solutions<'s, P, impl Enumeration<P>>
    where
        P: SearchProblem,
        E: Enumerate<P, Workspace = W>,
        O: Observer<P::State, P::Cost>,
    {
        let monitor = Monitor::observed(&self.limits, &mut self.observer);
        Solutions::new(problem, self.engine.enumerate(problem, &mut self.workspace), monitor)
    }

    /// Counts the reachable goals without building their paths.
    pub fn count<P>(&mut self, problem: &P) -> Tally
    where
        P: SearchProblem,
        E: Enumerate<P, Workspace = W>,
        O: Observer<P::State, P::Cost>,
    {
        let mut monitor = Monitor::observed(&self.limits, &mut self.observer);
        let mut count = 0;
        let result = monitor.run(problem, |monitor| {
            self.engine.count_goals(problem, &mut self.workspace, monitor, &mut count)
        });
        Tally { count, interrupt: result.err(), stats: monitor.stats() }
    }
}
