//! The visited set and the queue of breadth-first search, as one structure.
//!
//! A wave takes successors in one of two ways: `reach` deals with one at once, and `defer` saves
//! it for a batch, which pays in a large search whose look-ups the processor cannot predict.

mod dense;
mod hashed;

pub(crate) use dense::{DenseBuffers, DenseWave};
pub(crate) use hashed::HashedWave;

use super::{Halt, Id};
use crate::problem::{Error, SearchProblem, SolutionOf};
use crate::search::{Budget, Monitor};

/// Deferred states that are looked up together, so that their cache misses overlap.
const BATCH: usize = 64;

/// How many successors a search's states have had. Where they have many, most are duplicates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Branching {
    Low,
    High,
}

impl Branching {
    pub(crate) fn of(monitor: &Monitor<impl SearchProblem>) -> Self {
        if monitor.budget.counts.generated < 5 * monitor.budget.expanded() {
            Self::Low
        } else {
            Self::High
        }
    }
}

/// The states reached so far, each with its parent, handed out in the order of their arrival.
pub(crate) trait Wave<P: SearchProblem> {
    /// Queues `state` unless it has been reached before.
    fn reach(
        &mut self,
        problem: &P,
        state: P::State,
        parent: Id,
        budget: &mut Budget,
    ) -> Result<(), Halt>;

    /// Whether a search that has grown large had better [`defer`](Self::defer) from now on.
    fn prepare_to_defer(&mut self, problem: &P, branching: Branching, budget: &mut Budget) -> bool;

    /// Like [`reach`](Self::reach), but leaves the work to [`catch_up`](Self::catch_up).
    fn defer(&mut self, state: P::State, parent: Id, budget: &mut Budget) -> Result<(), Halt>;

    /// Reaches the deferred states, if there is a batch of them or nothing else is queued.
    fn catch_up(&mut self, problem: &P, budget: &mut Budget) -> Result<(), Halt>;

    /// A goal that has been reached and not yet taken. None is deferred while there is one.
    fn take_goal(&mut self) -> Option<Id>;

    fn pop(&mut self) -> Option<(Id, P::State)>;

    fn path(&self, problem: &P, end: Id) -> Result<SolutionOf<P>, Error>;
}
