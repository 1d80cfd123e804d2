//! Limits, statistics and the observer, behind one cheap call per expansion.

use std::borrow::Borrow;
use std::fmt;
use std::time::Duration;

use super::{Limits, Meter, Observer, Outcome, Report, ReportOf, SearchResult, Stats, Stop, Visit};
use crate::problem::{SearchProblem, SolutionOf};

/// The clock is read about this often, however slow or fast expansions are.
const POLL_PERIOD_NANOS: u64 = 200_000;
/// Bounds the delay when cheap expansions give way to slow ones.
const LONGEST_STRIDE: u64 = 256;

/// An engine's link to the world: it calls [`expand`](Self::expand) before each expansion and
/// passes any error up.
///
/// Long jobs other than searches can use one too, to obey the same [`Limits`].
pub struct Monitor<'m, P: SearchProblem> {
    /// Expansions left before the next look at the limits. An observer keeps it at zero.
    pub(super) fuel: u64,
    /// Expansions made, plus `fuel`.
    pub(super) granted: u64,
    stride: u64,
    last_poll: Duration,
    pub(super) max_nodes: u64,
    pub(crate) generated: u64,
    pub(crate) reopened: u64,
    pub(crate) meter: Meter,
    observer: Option<&'m mut dyn Observer<P::State, P::Cost>>,
    best: Option<SolutionOf<P>>,
}

impl<'m, P: SearchProblem> Monitor<'m, P> {
    /// Starts the clock.
    pub fn new(limits: &Limits) -> Self {
        Self::metered(Meter::new(limits), limits.max_nodes().unwrap_or(u64::MAX))
    }

    pub(super) fn metered(meter: Meter, max_nodes: u64) -> Self {
        Self {
            fuel: 0,
            granted: 0,
            stride: 1,
            last_poll: Duration::ZERO,
            max_nodes,
            generated: 0,
            reopened: 0,
            meter,
            observer: None,
            best: None,
        }
    }

    pub(super) fn observed(
        limits: &Limits,
        observer: &'m mut dyn Observer<P::State, P::Cost>,
    ) -> Self {
        Self { observer: observer.is_watching().then_some(observer), ..Self::new(limits) }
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
        if self.fuel == 0 {
            self.refuel()?;
            if let Some(observer) = &mut self.observer {
                observer.expanded(state().borrow(), visit);
            }
        }
        self.fuel -= 1;
        Ok(())
    }

    #[cold]
    fn refuel(&mut self) -> Result<(), Stop> {
        let mut fuel = self.max_nodes - self.granted;
        if fuel == 0 {
            return Err(Stop::Nodes);
        }
        if self.meter.needs_polling() {
            self.meter.poll()?;
            let now = self.meter.elapsed();
            let taken = now.saturating_sub(self.last_poll).as_nanos() as u64;
            let fitting = self.stride * POLL_PERIOD_NANOS / taken.max(1);
            self.stride = fitting.clamp(1, LONGEST_STRIDE.min(2 * self.stride));
            self.last_poll = now;
            fuel = fuel.min(self.stride);
        }
        self.fuel = if self.observer.is_some() { 1 } else { fuel };
        self.granted += self.fuel;
        Ok(())
    }

    /// Looks at the clock and the cancel token, for long work between expansions.
    ///
    /// # Errors
    /// If the time is up or the search is cancelled.
    pub fn poll(&self) -> Result<(), Stop> {
        self.meter.poll()
    }

    /// Counts successors looked at.
    #[inline(always)]
    pub fn generated(&mut self, count: u64) {
        self.generated += count;
    }

    /// Counts an expanded state that goes back on the frontier.
    #[inline(always)]
    pub fn reopened(&mut self) {
        self.reopened += 1;
    }

    /// Asks for memory before allocating it.
    ///
    /// # Errors
    /// If it would pass the memory limit; nothing is charged then.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.meter.reserve(bytes)
    }

    /// Gives back memory that [`reserve`](Self::reserve) granted.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.meter.release(bytes);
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

    #[inline]
    pub(crate) fn expanded(&self) -> u64 {
        self.granted - self.fuel
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        Stats {
            expanded: self.expanded(),
            generated: self.generated,
            reopened: self.reopened,
            peak_bytes: self.meter.peak,
            elapsed: self.meter.elapsed(),
        }
    }

    /// The report of a search that ended with `result`.
    #[inline]
    pub(crate) fn conclude(&mut self, result: SearchResult<P>) -> ReportOf<P> {
        let stats = self.stats();
        let (outcome, best) = match result {
            Ok(Some(solution)) => (Outcome::Solved(solution), None),
            Ok(None) => (Outcome::Unsolvable, None),
            Err(interrupt) => (interrupt.into(), self.best.take()),
        };
        Report { outcome, best, stats }
    }
}

impl<P: SearchProblem> fmt::Debug for Monitor<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
