//! Many searches of one model, under changing assumptions.

use std::fmt;
use std::ops::ControlFlow;

use super::driver::Answer;
use super::learning::{Learner, Settings};
use super::model::Model;
use super::searcher::{Progress, Searcher};
use super::state::Literal;
use crate::search::{Limits, Monitor};

/// Solves one [`Model`] under many sets of assumptions, as a generator does with sets of clues. It
/// learns, and what it has learnt under one set serves under the next.
///
/// ```
/// use statewalk::Limits;
/// use statewalk::csp::{Literal, Model, Strength, Uniqueness};
///
/// let mut builder = Model::builder();
/// let seats = builder.ints(3, 1..=3);
/// builder.all_different(&seats, Strength::Places);
/// let model = builder.build()?;
///
/// let (mut session, limits) = (model.session(), Limits::default());
/// let clues = [Literal::Equal(seats[0], 2), Literal::AtMost(seats[1], 2)];
/// assert_eq!(session.count_up_to(10, &clues[..1], &limits).count, 2);
/// let answer = session.count_up_to(2, &clues, &limits);
/// assert!(matches!(answer.uniqueness(), Ok(Uniqueness::Unique(_))));
/// # Ok::<(), statewalk::csp::ModelError>(())
/// ```
#[must_use]
#[doc(alias = "incremental", alias = "assumptions")]
pub struct Session<'m> {
    model: &'m Model,
    /// `None` until a search has got past propagating the model.
    learner: Option<Learner<'m>>,
}

impl Model {
    /// Begins a [`Session`].
    #[inline]
    pub fn session(&self) -> Session<'_> {
        Session { model: self, learner: None }
    }
}

impl Session<'_> {
    /// Looks for one solution in which all of `assumptions` hold.
    ///
    /// # Panics
    /// If a variable belongs to another model.
    #[inline]
    pub fn solve(&mut self, assumptions: &[Literal], limits: &Limits) -> Answer {
        self.count_up_to(1, assumptions, limits)
    }

    /// Counts up to `most` such solutions, and keeps the first two, which settle
    /// [uniqueness](Answer::uniqueness).
    ///
    /// # Panics
    /// If a variable belongs to another model.
    #[inline]
    pub fn count_up_to(&mut self, most: u64, assumptions: &[Literal], limits: &Limits) -> Answer {
        let mut assumptions = Some(assumptions);
        let next = |monitor: &mut Monitor<'_, Model>| {
            monitor.budget.counts.answered_by = Some("learning");
            if self.learner.is_none() {
                self.learner =
                    Learner::new(self.model, Settings::default(), None, monitor.budget())?;
            }
            let Some(learner) = &mut self.learner else { return Ok(None) };
            assumptions.take().into_iter().for_each(|assumptions| learner.assume(assumptions));
            Ok((learner.advance(u64::MAX, None, monitor)? == Progress::Solution)
                .then(|| learner.solution()))
        };
        Answer::gather(most, &mut Monitor::new(limits), next, |_| ControlFlow::Continue(()))
    }
}

impl fmt::Debug for Session<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}
