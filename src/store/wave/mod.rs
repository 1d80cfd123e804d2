//! The visited set and the queue of breadth-first search, as one structure.
//!
//! A wave takes successors in one of two ways. Where states have many successors, most are
//! duplicates, and `reach` refuses one in a few instructions that the processor predicts well.
//! Where they have few, it cannot predict which are new, so `defer` saves them for a batch.

mod dense;
mod hashed;

pub(crate) use dense::{DenseBuffers, DenseWave};
pub(crate) use hashed::{HashedBuffers, HashedWave};

use super::{Halt, Id};
use crate::problem::{Error, SearchProblem, SolutionOf};
use crate::search::Meter;

/// Deferred states that are looked up together, so that their cache misses overlap.
const BATCH: usize = 64;

/// The states reached so far, each with its parent, handed out in the order of their arrival.
pub(crate) trait Wave<P: SearchProblem> {
    /// Queues `state` unless it has been reached before.
    fn reach(
        &mut self,
        problem: &P,
        state: P::State,
        parent: Id,
        meter: &mut Meter,
    ) -> Result<(), Halt>;

    /// Like [`reach`](Self::reach), but leaves the work to [`take_goal`](Self::take_goal).
    fn defer(&mut self, state: P::State, parent: Id, meter: &mut Meter) -> Result<(), Halt>;

    /// A goal that has been reached and not yet taken. Ask before each [`pop`](Self::pop).
    fn take_goal(&mut self, problem: &P, meter: &mut Meter) -> Result<Option<Id>, Halt>;

    fn pop(&mut self, problem: &P, meter: &mut Meter) -> Option<(Id, P::State)>;

    fn path(&self, problem: &P, end: Id) -> Result<SolutionOf<P>, Error>;
}
