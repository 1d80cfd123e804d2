//! An engine's link to the limits, the statistics and the observer.

use std::borrow::Borrow;
use std::fmt;

use super::{
    Budget, Interrupt, Limits, Observer, Outcome, Report, ReportOf, SearchResult, Stats, Stop,
    Visit,
};
use crate::problem::{CostExt, SearchProblem, SolutionOf};

/// An engine's link to the world: it calls [`expand`](Self::expand) before each expansion and
/// passes any error up.
///
/// It adds to a [`Budget`] what depends on the problem's types: the observer, the best solution
/// so far, and the proved lower bound.
pub struct Monitor<'m, P: SearchProblem> {
    pub(crate) budget: Budget,
    observer: Option<&'m mut dyn Observer<P::State, P::Cost>>,
    reports_expansions: bool,
    best: Option<SolutionOf<P>>,
    lower_bound: Option<P::Cost>,
}

impl<'m, P: SearchProblem> Monitor<'m, P> {
    /// Starts the clock.
    pub fn new(limits: &Limits) -> Self {
        Self::spending(Budget::new(limits))
    }

    #[inline]
    pub(crate) fn spending(budget: Budget) -> Self {
        Self { budget, observer: None, reports_expansions: false, best: None, lower_bound: None }
    }

    #[inline]
    pub(crate) fn observed(
        limits: &Limits,
        observer: &'m mut dyn Observer<P::State, P::Cost>,
    ) -> Self {
        let mut monitor = Self::new(limits);
        if observer.is_watching() {
            monitor.reports_expansions = observer.watches_expansions();
            monitor.observer = Some(observer);
        }
        if monitor.reports_expansions {
            monitor.budget.refuel_every_time();
        }
        monitor
    }

    /// Counts the expansion of `state`, taken from a forward frontier.
    ///
    /// # Errors
    /// If a limit forbids it.
    #[inline(always)]
    pub fn expand(&mut self, state: &P::State) -> Result<(), Stop> {
        self.expand_with(Visit::Forward, || state)
    }

    /// Like [`expand`](Self::expand), but builds the state only if an observer wants it.
    ///
    /// # Errors
    /// If a limit forbids the expansion.
    #[inline(always)]
    pub fn expand_with<B: Borrow<P::State>>(
        &mut self,
        visit: Visit,
        state: impl FnOnce() -> B,
    ) -> Result<(), Stop> {
        self.budget.expand_then(|| {
            if self.reports_expansions
                && let Some(observer) = &mut self.observer
            {
                observer.expanded(state().borrow(), visit);
            }
        })
    }

    /// The search's budget, for work that does not depend on the problem's types.
    #[inline]
    pub fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    /// Looks at the clock and the cancel token, for long work between expansions.
    ///
    /// # Errors
    /// If the time is up or the search is cancelled.
    pub fn poll(&self) -> Result<(), Stop> {
        self.budget.poll()
    }

    /// Counts successors looked at.
    #[inline(always)]
    pub fn generated(&mut self, count: u64) {
        self.budget.counts.generated += count;
    }

    /// Counts an expanded state that goes back on the frontier.
    #[inline(always)]
    pub fn reopened(&mut self) {
        self.budget.counts.reopened += 1;
    }

    /// Asks for memory before allocating it.
    ///
    /// # Errors
    /// If it would pass the memory limit; nothing is charged then.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.budget.reserve(bytes)
    }

    /// Gives back memory that [`reserve`](Self::reserve) granted.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.budget.release(bytes);
    }

    /// Tells the observer that the search begins again from the starts.
    pub fn restart(&mut self) {
        if let Some(observer) = &mut self.observer {
            observer.restarted();
        }
    }

    /// Keeps `solution` if it is the cheapest so far, so that a stopped search still reports it.
    pub fn improve(&mut self, solution: SolutionOf<P>) {
        if self.best.as_ref().is_none_or(|best| solution.cost() < best.cost()) {
            self.replace_best(solution);
        }
    }

    /// Keeps `solution`, which the engine knows to be the best by its own measure.
    pub(crate) fn replace_best(&mut self, solution: SolutionOf<P>) {
        if let Some(observer) = &mut self.observer {
            observer.improved(solution.cost());
        }
        self.best = Some(solution);
    }

    /// Takes the solution that [`improve`](Self::improve) kept, to return it as the answer.
    pub fn take_best(&mut self) -> Option<SolutionOf<P>> {
        self.best.take()
    }

    /// Records that no solution costs less than `bound`, unless it is the one that
    /// [`improve`](Self::improve) kept. A stopped search reports the greatest such bound.
    pub fn prove(&mut self, bound: P::Cost) {
        let bound = self.best.as_ref().map_or(bound, |best| bound.least(best.cost()));
        if bound.is_bounded() && self.lower_bound.is_none_or(|known| known < bound) {
            self.lower_bound = Some(bound);
            if let Some(observer) = &mut self.observer {
                observer.bounded(bound);
            }
        }
    }

    pub(crate) fn lower_bound(&self) -> Option<P::Cost> {
        self.lower_bound
    }

    /// Whether an observer hears of each expansion, which only one thread can tell it.
    #[cfg(feature = "parallel")]
    pub(crate) fn reports_expansions(&self) -> bool {
        self.reports_expansions
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.budget.stats()
    }

    /// Runs `search` with a monitor of its own around `budget`, as a worker thread does.
    #[cfg(feature = "parallel")]
    pub(crate) fn around<R>(budget: &mut Budget, search: impl FnOnce(&mut Self) -> R) -> R {
        let mut monitor =
            Self::spending(std::mem::replace(budget, Budget::new(&Limits::default())));
        let result = search(&mut monitor);
        *budget = monitor.budget;
        result
    }

    /// Runs a search of another problem within what is left of the limits.
    pub(crate) fn nested<Q: SearchProblem, R>(
        &mut self,
        search: impl FnOnce(&mut Monitor<Q>) -> R,
    ) -> R {
        let mut inner = Monitor::spending(self.budget.child());
        let result = search(&mut inner);
        self.budget.absorb(inner.stats());
        result
    }

    /// Runs `search`, and fails if `problem` reports a failure before or after it.
    #[inline]
    pub(crate) fn run<T>(
        &mut self,
        problem: &P,
        search: impl FnOnce(&mut Self) -> Result<T, Interrupt>,
    ) -> Result<T, Interrupt> {
        let check = || problem.failure().map_or(Ok(()), Err);
        check()?;
        let result = search(self);
        check()?;
        result
    }

    /// [Runs](Self::run) a search for one solution, and reports on it.
    #[inline]
    pub(crate) fn report(
        &mut self,
        problem: &P,
        search: impl FnOnce(&mut Self) -> SearchResult<P>,
    ) -> ReportOf<P> {
        let result = self.run(problem, search);
        let stats = self.stats();
        let (outcome, best) = match result {
            Ok(Some(solution)) => (Outcome::Solved(solution), None),
            Ok(None) => (Outcome::Unsolvable, None),
            Err(interrupt) => (interrupt.into(), self.best.take()),
        };
        let lower_bound = self.lower_bound.filter(|_| matches!(outcome, Outcome::Stopped(_)));
        Report { outcome, best, lower_bound, stats }
    }
}

impl<P: SearchProblem> fmt::Debug for Monitor<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
