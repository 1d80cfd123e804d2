//! What the engines ask of a set of visited states.

use std::mem;

use smallvec::SmallVec;

use super::Halt;
use crate::problem::{Error, SearchProblem, Solution, SolutionOf};
use crate::search::Budget;

/// A state's number in its table. It fits 31 bits.
pub(crate) type Id = u32;

/// The parent of a start.
pub(crate) const NO_PARENT: Id = Id::MAX >> 1;

/// A parent's [`Id`] in a form that is never zero, which leaves zero to mean "not reached".
pub(crate) type Link = u32;

/// One for no parent, and two plus its number for any other. It fits 31 bits.
#[inline(always)]
pub(crate) const fn link(parent: Id) -> Link {
    (parent + 2) & NO_PARENT
}

/// The parent that [`link`] was given. The top bit of `link` is ignored.
#[inline(always)]
pub(crate) const fn unlink(link: Link) -> Id {
    link.wrapping_sub(2) & NO_PARENT
}

/// Maps each visited state `S` to an [`Id`] and a value `V`.
///
/// A look-up has two halves, [`key`](Self::key) and [`offer`](Self::offer), so that an engine can
/// prefetch for many states between them.
pub(crate) trait Table<S: Clone + Eq, V> {
    /// What a queue holds to get a state back: its id if the table keeps states, else the state.
    type Handle: Clone;

    const KEEPS_STATES: bool;

    fn key(&self, state: &S) -> u64;

    /// Whether look-ups miss the cache often enough to be worth batching.
    fn is_slow(&self) -> bool;

    fn prefetch(&self, key: u64);

    fn prefetch_id(&self, id: Id);

    /// The state that `handle` stands for.
    fn peek<'t>(&'t self, handle: &'t Self::Handle) -> &'t S;

    /// The state numbered `id`, if there is one and the table keeps states.
    #[inline(always)]
    fn kept_state(&self, id: Id) -> Option<&S> {
        let _ = id;
        None
    }

    /// Shows `judge` a state and the value that it has, if any. If the verdict is not `None`, the
    /// state takes the new value, and its handle comes back with the verdict.
    fn offer<R>(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        arrival: (u64, S, V),
        budget: &mut Budget,
        judge: impl FnOnce(&S, Option<&V>) -> Result<Option<R>, Halt>,
    ) -> Result<Option<(Self::Handle, R)>, Halt>;

    fn id(&self, handle: &Self::Handle) -> Id;

    /// Trades a handle for its state.
    fn redeem(
        &self,
        problem: &impl SearchProblem<State = S>,
        handle: Self::Handle,
        budget: &mut Budget,
    ) -> S;

    fn value(&self, id: Id) -> &V;

    fn value_mut(&mut self, id: Id) -> &mut V;

    /// Whether `id` is the number of `state`.
    fn names(&self, id: Id, state: &S) -> bool;

    /// The path from a start to `end`.
    #[inline]
    fn path<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        end: Id,
        parent: impl Fn(&V) -> Id,
    ) -> Result<SolutionOf<P>, Error> {
        retrace(problem, end, |id| parent(self.value(id)), |id, state| self.names(id, state))
    }
}

/// Tables keep only parents, so a path is walked again to learn its states, actions and cost.
#[inline]
pub(super) fn retrace<P: SearchProblem>(
    problem: &P,
    end: Id,
    parent: impl Fn(Id) -> Id,
    names: impl Fn(Id, &P::State) -> bool,
) -> Result<SolutionOf<P>, Error> {
    let (mut ids, mut first) = (SmallVec::<[Id; 32]>::new(), end);
    while let parent @ ..NO_PARENT = parent(first) {
        ids.push(mem::replace(&mut first, parent));
    }
    let start = problem.starts().into_iter().find(|start| names(first, start));
    let start = start.ok_or_else(|| Error::Invalid("the starts differ between calls".into()))?;
    Solution::replay(problem, start, ids.iter().rev(), |&&id, state| names(id, state))
}
