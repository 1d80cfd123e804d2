//! What the driver asks of backtracking and of learning alike.

use super::model::Model;
use super::state::{Domains, Literal};
use crate::search::{Monitor, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    /// It stands on a solution.
    Solution,
    /// It has no more.
    Exhausted,
    /// It has done the work that it was given.
    Paused,
}

/// The best solution so far, and what the next must meet.
#[derive(Clone, Copy)]
pub(super) struct Incumbent<'a> {
    pub(super) solution: &'a Domains,
    pub(super) bound: Literal,
}

/// A search that runs in turns, and can go on after any result, even an error.
///
/// Turns are measured in `work`: about the variables read, which makes them the same on every run.
pub(super) trait Searcher {
    fn name(&self) -> &'static str;

    /// Looks for its next solution. The bound of an `incumbent` only ever tightens.
    fn advance(
        &mut self,
        work: u64,
        incumbent: Option<Incumbent<'_>>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop>;

    /// Looks from the root for a solution that meets a bound which may be too tight, and keeps no bound.
    fn probe(
        &mut self,
        work: u64,
        target: Incumbent<'_>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop>;

    /// The solution that it has just found.
    fn solution(&self) -> Domains;

    /// What it has proved of all the solutions that it has yet to find, if it keeps that.
    fn root(&self) -> Option<&Domains>;
}

/// Restarts after a unit of failures times 1, 1, 2, 1, 1, 2, 4, and so on: the sequence of Luby,
/// Sinclair and Zuckerman. It grows without end, so the search stays complete.
#[derive(Clone, Copy)]
pub(super) struct Luby {
    unit: u64,
    round: u64,
    factor: u64,
    failures: u64,
}

impl Luby {
    #[inline]
    pub(super) fn new(unit: u64) -> Self {
        Self { unit: unit.max(1), round: 1, factor: 1, failures: 0 }
    }

    #[inline]
    pub(super) fn count_failure(&mut self) {
        self.failures += 1;
    }

    #[inline]
    pub(super) fn is_due(&self) -> bool {
        self.failures >= self.unit.saturating_mul(self.factor)
    }

    /// Steps on by Knuth's rule of reluctant doubling.
    #[inline]
    pub(super) fn restart(&mut self) {
        let is_last = self.round & self.round.wrapping_neg() == self.factor;
        (self.round, self.factor) =
            if is_last { (self.round + 1, 1) } else { (self.round, 2 * self.factor) };
        self.failures = 0;
    }
}
