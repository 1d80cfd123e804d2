//! The settings of a build.

use std::fmt;

use super::flood::{self, Round};
use super::{Abstraction, PatternDatabase};
#[cfg(feature = "parallel")]
use crate::engines::SharedProblem;
use crate::problem::SearchProblem;
use crate::queries::layers::Crew;
use crate::search::{Interrupt, Limits, Monitor};

/// Builds [`PatternDatabase`]s; the [module's example](super) shows how.
#[derive(Default)]
#[must_use]
pub struct Builder<'a> {
    limits: Limits,
    progress: Option<Box<dyn FnMut(u64) + 'a>>,
}

impl<'a> Builder<'a> {
    /// A builder without limits that reports nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the limits, which apply to each build afresh. A node is one abstract state.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `report` now and then, and at the end of a build, with the number of abstract states
    /// that it has expanded.
    pub fn progress(self, report: impl FnMut(u64) + 'a) -> Self {
        Self { progress: Some(Box::new(report)), ..self }
    }

    /// The distance to a goal of `problem` from each number of `abstraction`.
    ///
    /// It walks [`problem.reversed()`](SearchProblem::reversed) from its starts, so the database
    /// serves every problem with the same steps and goals.
    ///
    /// # Errors
    /// If a limit stops it, the problem cannot be reversed, a cost is negative or NaN, or a number
    /// is not below the abstraction's size.
    pub fn build<P, A>(
        &mut self,
        problem: &P,
        abstraction: A,
    ) -> Result<PatternDatabase<A>, Interrupt>
    where
        P: SearchProblem,
        A: Abstraction<P::State>,
    {
        let distances = self.fill(problem, &abstraction, &Crew::alone())?;
        Ok(PatternDatabase { abstraction, distances })
    }

    /// [`build`](Self::build) on this many threads; zero means one for each core. The database is
    /// the same. Each thread asks for `problem.reversed()` now and then, so that should be cheap.
    ///
    /// # Errors
    /// As `build`.
    #[cfg(feature = "parallel")]
    pub fn build_on_threads<P, A>(
        &mut self,
        problem: &P,
        abstraction: A,
        threads: usize,
    ) -> Result<PatternDatabase<A>, Interrupt>
    where
        P: SharedProblem,
        A: Abstraction<P::State> + Sync,
    {
        let distances = self.fill(problem, &abstraction, &Crew::of(threads))?;
        Ok(PatternDatabase { abstraction, distances })
    }

    fn fill<'f, P: SearchProblem, A: Abstraction<P::State>>(
        &mut self,
        problem: &'f P,
        abstraction: &'f A,
        crew: &Crew<Round<'f, P, A>>,
    ) -> Result<Vec<u8>, Interrupt> {
        let silent = &mut |_| ();
        let report: &mut dyn FnMut(u64) = match &mut self.progress {
            Some(report) => report,
            None => silent,
        };
        Monitor::new(&self.limits).run(problem, |monitor| {
            flood::distances((problem, abstraction), crew, report, &mut monitor.budget)
        })
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("limits", &self.limits).finish_non_exhaustive()
    }
}
