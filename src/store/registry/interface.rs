//! What engines ask of a state registry.

use std::borrow::Cow;

use crate::problem::{Error, SearchProblem, SolutionOf};
use crate::search::{Budget, Interrupt};
use crate::store::halt::Halt;
use crate::store::index::Vacancy;
use crate::store::node::{Id, SearchNode, afford_path, ancestry, retrace};

/// The part of a look-up that needs no table, so that it can be done early or on another thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe<'k> {
    /// A hash, or a dense index.
    pub(crate) hash: u64,
    /// The encoded key, in a registry of keys.
    pub(in crate::store) key: &'k [u8],
}

/// A state on its way into a registry, with the node that it would get. It is borrowed if another
/// thread made it, and then cloned only if it is kept.
pub(crate) type Successor<'a, S, G> = (Probe<'a>, Cow<'a, S>, SearchNode<G>);

/// What a look-up found. It holds until the registry changes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry<G> {
    Known(Id, SearchNode<G>),
    Vacant(Vacancy),
}

/// Gives each state `S` that a search has reached an [`Id`] and a [`SearchNode`].
pub(crate) trait Registry<S: Clone, G: Copy> {
    /// What a queue holds for a state: its id, and the state itself unless the registry keeps it.
    type Handle;

    /// False if the problem's type lacks the capability that this back end needs.
    const IS_POSSIBLE: bool;
    /// Whether a look-up compares whole states.
    const KEEPS_STATES: bool = false;

    /// Hashes or numbers `state`. A key is appended to `keys`, which the probe then borrows.
    fn probe<'k>(&self, state: &S, keys: &'k mut Vec<u8>) -> Probe<'k>;

    /// The length of the key of a probe with this `hash`.
    #[inline(always)]
    fn key_len(_hash: u64) -> usize {
        0
    }

    fn look_up(&self, probe: Probe<'_>, state: &S) -> Result<Entry<G>, Halt>;

    /// Gives `state` a node, in place of any that `entry` found.
    fn intern(
        &mut self,
        entry: Entry<G>,
        probe: Probe<'_>,
        state: Cow<'_, S>,
        node: SearchNode<G>,
        budget: &mut Budget,
    ) -> Result<Self::Handle, Halt>;

    /// Interns a successor and queues it, unless it is known. Returns whether it is a new goal.
    #[inline(always)]
    fn queue_if_new(
        &mut self,
        (probe, state, node): Successor<'_, S, G>,
        queue: &mut Vec<Self::Handle>,
        is_goal: impl Fn(&S) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let entry @ Entry::Vacant(_) = self.look_up(probe, &state)? else { return Ok(false) };
        let is_goal = is_goal(&state);
        let handle = self.intern(entry, probe, state, node, budget)?;
        budget.push(queue, handle)?;
        Ok(is_goal)
    }

    fn node(&self, id: Id) -> SearchNode<G>;

    fn set_node(&mut self, id: Id, node: SearchNode<G>);

    fn id(&self, handle: &Self::Handle) -> Id;

    fn state<'a>(&'a self, handle: &'a Self::Handle) -> &'a S;

    fn take_state(&self, handle: Self::Handle) -> S;

    /// Gives back the memory of a handle that has left its queue.
    fn release(&self, handle: &Self::Handle, budget: &mut Budget);

    /// The state before the one numbered `id`, if there is one and the registry keeps states.
    #[inline(always)]
    fn parent_state(&self, _id: Id) -> Option<&S> {
        None
    }

    /// Whether `id` is the number of `state`.
    fn is_state(&self, id: Id, state: &S) -> bool;

    /// Whether look-ups are slow enough to be worth a [`Batch`](crate::store::Batch). Once true, it
    /// stays so.
    fn prefers_batches(&self) -> bool;

    fn prefetch(&self, probe: Probe<'_>);

    fn prefetch_node(&self, id: Id);

    #[inline(always)]
    fn prefetch_parent_state(&self, _id: Id) {}

    /// The id and the node of `state`, if it is known.
    #[inline]
    fn find(&self, state: &S, scratch: &mut Vec<u8>) -> Option<(Id, SearchNode<G>)> {
        scratch.clear();
        match self.look_up(self.probe(state, scratch), state) {
            Ok(Entry::Known(id, node)) => Some((id, node)),
            _ => None,
        }
    }

    /// The path from a start to `end`.
    #[inline]
    fn path<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        end: Id,
    ) -> Result<SolutionOf<P>, Error> {
        let ids = ancestry(end, |id| self.node(id).parent());
        retrace(problem, &ids, |id, state| self.is_state(id, state))
    }

    /// [`path`](Self::path), if it fits the memory limit.
    #[inline]
    fn solution<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        end: Id,
        budget: &mut Budget,
    ) -> Result<SolutionOf<P>, Interrupt> {
        let ids = ancestry(end, |id| self.node(id).parent());
        afford_path(problem, &ids, budget)?;
        Ok(retrace(problem, &ids, |id, state| self.is_state(id, state))?)
    }
}
