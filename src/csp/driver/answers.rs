//! What a search of a model returns.

use std::ops::ControlFlow;

use crate::csp::model::Model;
use crate::csp::state::Domains;
use crate::search::{Interrupt, Monitor, Stats, Stop};

/// Whether a model has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// It has none.
    Unsolvable,
    /// It has this one and no other.
    Unique(Domains),
    /// It has these two, and perhaps more.
    Several(Domains, Domains),
}

/// The outcome of [`Model::minimize`] or [`Model::maximize`].
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Optimum {
    /// The best solution found. Without an `interrupt`, none is better, and `None` means that the
    /// model is unsolvable.
    pub best: Option<Domains>,
    /// No solution has a better value than this. Without an `interrupt` it is the value of `best`.
    #[doc(alias = "dual bound", alias = "lower_bound")]
    pub bound: Option<i64>,
    /// Why the search ended early, if it did.
    pub interrupt: Option<Interrupt>,
    /// What it took.
    pub stats: Stats,
}

/// The outcome of a search for solutions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct Answer {
    /// The first solution and the second, as far as they were found.
    pub solutions: Vec<Domains>,
    /// How many were found.
    pub count: u64,
    /// Whether it is proved that there are no more.
    pub is_exhaustive: bool,
    /// Why the search ended early, if it did.
    pub interrupt: Option<Interrupt>,
    /// What it took.
    pub stats: Stats,
}

impl Answer {
    /// Takes up to `most` solutions from `next`, and shows each to `report`.
    pub(in crate::csp) fn gather(
        most: u64,
        monitor: &mut Monitor<'_, Model>,
        mut next: impl FnMut(&mut Monitor<'_, Model>) -> Result<Option<Domains>, Stop>,
        mut report: impl FnMut(&Domains) -> ControlFlow<()>,
    ) -> Self {
        let mut answer = Self::default();
        while answer.count < most && !answer.is_exhaustive && answer.interrupt.is_none() {
            match next(monitor) {
                Ok(Some(solution)) => {
                    answer.count += 1;
                    answer.interrupt =
                        report(&solution).break_value().map(|()| Stop::Cancelled.into());
                    answer.solutions.extend((answer.count <= 2).then_some(solution));
                }
                Ok(None) => answer.is_exhaustive = true,
                Err(stop) => answer.interrupt = Some(stop.into()),
            }
        }
        Self { stats: monitor.stats(), ..answer }
    }

    /// What a search for two or more solutions shows.
    ///
    /// # Errors
    /// If the search ended before it knew. That is [`Stop::GaveUp`] if it was asked for only one.
    #[inline]
    pub fn uniqueness(self) -> Result<Uniqueness, Interrupt> {
        let mut solutions = self.solutions.into_iter();
        match (solutions.next(), solutions.next()) {
            (Some(first), Some(second)) => Ok(Uniqueness::Several(first, second)),
            _ if !self.is_exhaustive => Err(self.interrupt.unwrap_or(Stop::GaveUp.into())),
            (Some(only), None) => Ok(Uniqueness::Unique(only)),
            (None, _) => Ok(Uniqueness::Unsolvable),
        }
    }
}
