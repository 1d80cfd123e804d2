//! What a sweep asks of the place where its layers are kept.

use std::ops::ControlFlow;

use crate::problem::{Encode, Error, SearchProblem, StateKey};
use crate::search::{Budget, Interrupt};

/// Makes and keeps the layers of states `S`.
pub(super) trait Store<S> {
    /// Makes the next layer, and counts its states. The first is that of the starts.
    fn advance(&mut self, budget: &mut Budget) -> Result<u64, Interrupt>;

    /// Visits the states of a layer. Unless the store keeps them all, it must be the latest.
    fn scan(&mut self, depth: usize, budget: &mut Budget, visit: Visit<S>)
    -> Result<(), Interrupt>;

    /// The most states that there can be, if that is known.
    fn capacity(&self) -> Option<u64> {
        None
    }
}

pub(super) type Visit<'v, S> =
    &'v mut dyn FnMut(S, &mut Budget) -> Result<ControlFlow<()>, Interrupt>;

/// The work of decoding and visiting one state, for [`Budget::tick`].
pub(super) const VISIT_WORK: usize = 16;

/// The error for an inverse that gave no state, though it gave one for a start.
#[cold]
pub(super) fn partial_inverse() -> Interrupt {
    Error::Invalid("the inverse gives a state for some reachable states, but not for all".into())
        .into()
}

/// Whether a search takes these for one state.
pub(super) fn are_same<P: SearchProblem>(problem: &P, one: &P::State, other: &P::State) -> bool {
    let Some(key) = problem.state_key() else { return one == other };
    let mut bytes = Vec::new();
    key.key(one).encode(&mut bytes);
    let first = bytes.len();
    key.key(other).encode(&mut bytes);
    bytes[..first] == bytes[first..]
}
