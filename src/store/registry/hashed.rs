//! The registry of any problem: an arena of states under a hash index.

use std::borrow::Cow;
use std::mem;

use super::borrowed::Borrowed;
use super::interface::{Entry, Probe, Registry};
use crate::problem::SearchProblem;
use crate::search::{Budget, Stop};
use crate::store::halt::Halt;
use crate::store::hints::prefetch;
use crate::store::index::{HashIndex, Vacancy};
use crate::store::node::{Id, NO_ID, SearchNode};
use crate::support::hash::fingerprint;

#[derive(Debug)]
pub(super) struct HashedTable<S, G> {
    /// In order of arrival, which is their id.
    entries: Vec<(S, SearchNode<G>)>,
    index: HashIndex,
    /// A tree has no duplicates, so it needs the arena but no index.
    is_tree: bool,
    cached_slots: usize,
}

impl<S, G> Default for HashedTable<S, G> {
    fn default() -> Self {
        Self { entries: Vec::new(), index: HashIndex::default(), is_tree: false, cached_slots: 0 }
    }
}

impl<S, G> HashedTable<S, G> {
    #[inline]
    pub(super) fn reset(&mut self, is_tree: bool, budget: &mut Budget) -> Result<(), Stop> {
        (self.is_tree, self.cached_slots) = (is_tree, budget.thresholds().cached_slots);
        budget.adopt(&mut self.entries);
        self.index.reset(budget)
    }
}

pub(crate) struct Hashed<'a, P: SearchProblem, G> {
    pub(super) problem: &'a P,
    pub(super) table: Borrowed<'a, HashedTable<P::State, G>>,
}

impl<P: SearchProblem, G> Hashed<'_, P, G> {
    /// Such states are dear to clone and to hash.
    const OWNS_MEMORY: bool = mem::needs_drop::<P::State>();

    /// Asks the problem first, so that the test folds away for nearly all.
    #[inline(always)]
    fn is_tree(&self) -> bool {
        self.problem.is_tree() && self.table.is_tree
    }
}

impl<P: SearchProblem, G: Copy> Registry<P::State, G> for Hashed<'_, P, G> {
    type Handle = Id;

    const IS_POSSIBLE: bool = true;
    const KEEPS_STATES: bool = true;

    #[inline(always)]
    fn probe<'k>(&self, state: &P::State, _: &'k mut Vec<u8>) -> Probe<'k> {
        Probe { hash: if self.is_tree() { 0 } else { fingerprint(state) }, key: &[] }
    }

    #[inline(always)]
    fn look_up(&self, probe: Probe<'_>, state: &P::State) -> Result<Entry<G>, Halt> {
        if self.is_tree() {
            return Ok(Entry::Vacant(Vacancy::default()));
        }
        let found = self.table.index.find(probe.hash, |id| self.is_state(id, state));
        Ok(found.map_or_else(Entry::Vacant, |id| Entry::Known(id, self.node(id))))
    }

    #[inline(always)]
    fn intern(
        &mut self,
        entry: Entry<G>,
        probe: Probe<'_>,
        state: Cow<'_, P::State>,
        node: SearchNode<G>,
        budget: &mut Budget,
    ) -> Result<Id, Halt> {
        let vacancy = match entry {
            Entry::Known(id, _) => {
                self.set_node(id, node);
                return Ok(id);
            }
            Entry::Vacant(vacancy) => vacancy,
        };
        let (state, is_tree) = (state.into_owned(), self.is_tree());
        let HashedTable { entries, index, .. } = &mut *self.table;
        let id = entries.len() as Id;
        budget.reserve_owned(self.problem.heap_bytes(&state))?;
        budget.push(entries, (state, node))?;
        if is_tree {
            return if id < NO_ID { Ok(id) } else { Err(Stop::Memory.into()) };
        } else if Self::OWNS_MEMORY {
            index.insert_remembered(vacancy, probe.hash, budget)?;
        } else {
            index.insert(vacancy, entries.iter().map(|(state, _)| fingerprint(state)), budget)?;
        }
        Ok(id)
    }

    #[inline(always)]
    fn node(&self, id: Id) -> SearchNode<G> {
        self.table.entries[id as usize].1
    }

    #[inline(always)]
    fn set_node(&mut self, id: Id, node: SearchNode<G>) {
        self.table.entries[id as usize].1 = node;
    }

    #[inline(always)]
    fn id(&self, &id: &Id) -> Id {
        id
    }

    #[inline(always)]
    fn state<'a>(&'a self, &id: &'a Id) -> &'a P::State {
        &self.table.entries[id as usize].0
    }

    #[inline(always)]
    fn take_state(&self, id: Id) -> P::State {
        self.state(&id).clone()
    }

    #[inline(always)]
    fn release(&self, _: &Id, _: &mut Budget) {}

    #[inline(always)]
    fn parent_state(&self, id: Id) -> Option<&P::State> {
        self.table.entries.get(self.node(id).parent_or_no_id() as usize).map(|(state, _)| state)
    }

    #[inline(always)]
    fn is_state(&self, id: Id, state: &P::State) -> bool {
        self.table.entries[id as usize].0 == *state
    }

    /// A batch also spares the clone of each state that is expanded.
    #[inline(always)]
    fn prefers_batches(&self) -> bool {
        Self::OWNS_MEMORY || self.table.index.slots() > self.table.cached_slots
    }

    #[inline(always)]
    fn prefetch(&self, probe: Probe<'_>) {
        self.table.index.prefetch(probe.hash);
    }

    #[inline(always)]
    fn prefetch_node(&self, id: Id) {
        prefetch(&self.table.entries, id as usize);
    }

    #[inline(always)]
    fn prefetch_parent_state(&self, id: Id) {
        self.prefetch_node(self.node(id).parent_or_no_id());
    }
}
