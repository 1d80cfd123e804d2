//! What the engines ask of a set of visited states.

use super::Halt;
use crate::problem::{Error, SearchProblem, Solution, SolutionOf};
use crate::search::Meter;

/// A state's number in its table. It fits 31 bits.
pub(crate) type Id = u32;

/// The parent of a start.
pub(crate) const NO_PARENT: Id = Id::MAX >> 1;

/// Maps each visited state `S` to an [`Id`] and a value `V`.
///
/// A look-up has two halves, [`key`](Self::key) and [`find`](Self::find), so that an engine can
/// prefetch for many states between them.
pub(crate) trait Table<S: Clone + Eq, V> {
    /// What a queue holds to get a state back: its id if the table keeps states, else the state.
    type Handle: Clone;

    fn key(&self, state: &S) -> u64;

    /// Whether [`find`](Self::find) misses the cache often enough to be worth batching.
    fn finds_slowly(&self) -> bool;

    /// The same for reading the value of a state that was found.
    fn reads_slowly(&self) -> bool;

    fn prefetch(&self, key: u64);

    fn prefetch_value(&self, handle: &Self::Handle);

    /// The id of `state`, or the vacancy to [`insert`](Self::insert) it at.
    fn find(&self, key: u64, state: &S) -> Result<Id, Vacancy>;

    /// Adds a state. The table must not have changed since `vacancy` was found.
    fn insert(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        vacancy: Vacancy,
        state: S,
        value: V,
        meter: &mut Meter,
    ) -> Result<Self::Handle, Halt>;

    /// Another handle for a state that the table knows as `id`.
    fn handle(
        &self,
        problem: &impl SearchProblem<State = S>,
        id: Id,
        state: S,
        meter: &mut Meter,
    ) -> Result<Self::Handle, Halt>;

    fn id(&self, handle: &Self::Handle) -> Id;

    /// Trades a handle for its state.
    fn redeem(
        &self,
        problem: &impl SearchProblem<State = S>,
        handle: Self::Handle,
        meter: &mut Meter,
    ) -> S;

    fn value(&self, id: Id) -> &V;

    fn value_mut(&mut self, id: Id) -> &mut V;

    /// Whether `id` is the number of `state`.
    fn names(&self, id: Id, state: &S) -> bool;

    /// The path from a start to `end`. Tables keep only parents, so it is walked again to learn
    /// its states, actions and cost.
    fn path<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        end: Id,
        parent: impl Fn(&V) -> Id,
    ) -> Result<SolutionOf<P>, Error> {
        let mut ids = smallvec::SmallVec::<[Id; 32]>::new();
        let mut first = end;
        while parent(self.value(first)) != NO_PARENT {
            ids.push(first);
            first = parent(self.value(first));
        }
        let start = problem.starts().into_iter().find(|start| self.names(first, start));
        let start =
            start.ok_or_else(|| Error::Invalid("the starts differ between calls".into()))?;
        Solution::replay(problem, start, ids.iter().rev(), |&&id, state| self.names(id, state))
    }
}

/// Where a table will put a state that it lacks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vacancy {
    pub(super) place: usize,
    pub(super) tag: u32,
}
