//! The registry of a problem with a key: an arena of encoded keys under a hash index.
//!
//! The keys are plain bytes, because a workspace's type cannot name theirs.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use super::interface::{Entry, Probe, Registry};
use crate::problem::{Encode, SearchProblem, StateKey, can_exist};
use crate::search::{Budget, Stop};
use crate::store::halt::Halt;
use crate::store::hints::prefetch;
use crate::store::index::HashIndex;
use crate::store::node::{Id, SearchNode};
use crate::support::hash::fingerprint;

/// The index reads only the high half of a hash, so the low half can hold the key's length.
const LENGTH: u64 = u32::MAX as u64;

#[derive(Debug)]
pub(super) struct KeyedTable<G> {
    /// End to end, in order of arrival, which is their id.
    keys: Vec<u8>,
    /// Where each key begins, if they differ in length.
    offsets: Vec<usize>,
    nodes: Vec<SearchNode<G>>,
    index: HashIndex,
}

impl<G> Default for KeyedTable<G> {
    fn default() -> Self {
        Self {
            keys: Vec::new(),
            offsets: Vec::new(),
            nodes: Vec::new(),
            index: HashIndex::default(),
        }
    }
}

impl<G> KeyedTable<G> {
    pub(super) fn reset(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        budget.adopt(&mut self.keys);
        budget.adopt(&mut self.offsets);
        budget.adopt(&mut self.nodes);
        self.index.reset(budget)
    }
}

pub(crate) struct Keyed<'a, P, K, G> {
    pub(super) problem: &'a P,
    pub(super) key: K,
    pub(super) table: &'a mut KeyedTable<G>,
}

/// Hashes as its bytes alone, without their number.
struct Bytes<'k>(&'k [u8]);

impl Hash for Bytes<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.0);
    }
}

impl<P: SearchProblem, K: StateKey<P::State>, G> Keyed<'_, P, K, G> {
    const SIZE: Option<usize> = <K::Key as Encode>::SIZE;

    #[inline(always)]
    fn has_key(&self, id: Id, key: &[u8]) -> bool {
        let offset =
            Self::SIZE.map_or_else(|| self.table.offsets[id as usize], |size| id as usize * size);
        // No encoding begins with another, so the stored key's length is not needed.
        self.table.keys[offset..].starts_with(key)
    }
}

impl<P: SearchProblem, K: StateKey<P::State>, G: Copy> Registry<P::State, G>
    for Keyed<'_, P, K, G>
{
    type Handle = (Id, P::State);

    const IS_POSSIBLE: bool = can_exist::<K>();

    #[inline(always)]
    fn probe<'k>(&self, state: &P::State, keys: &'k mut Vec<u8>) -> Probe<'k> {
        let before = keys.len();
        self.key.key(state).encode(keys);
        let key = &keys[before..][..Self::SIZE.unwrap_or(keys.len() - before)];
        Probe { hash: fingerprint(&Bytes(key)) & !LENGTH | key.len() as u64, key }
    }

    #[inline(always)]
    fn key_len(hash: u64) -> usize {
        Self::SIZE.unwrap_or((hash & LENGTH) as usize)
    }

    #[inline(always)]
    fn look_up(&self, probe: Probe<'_>, _: &P::State) -> Result<Entry<G>, Halt> {
        let found = self.table.index.find(probe.hash, |id| self.has_key(id, probe.key));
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
    ) -> Result<Self::Handle, Halt> {
        let state = state.into_owned();
        budget.reserve_owned(self.problem.heap_bytes(&state))?;
        let vacancy = match entry {
            Entry::Known(id, _) => {
                self.set_node(id, node);
                return Ok((id, state));
            }
            Entry::Vacant(vacancy) => vacancy,
        };
        let KeyedTable { keys, offsets, nodes, index } = self.table;
        let id = nodes.len() as Id;
        budget.make_room(keys, probe.key.len())?;
        budget.push(nodes, node)?;
        keys.extend_from_slice(probe.key);
        if let Some(size) = Self::SIZE {
            let hashes = (0..nodes.len()).map(|id| fingerprint(&Bytes(&keys[id * size..][..size])));
            index.insert(vacancy, hashes, budget)?;
        } else {
            budget.push(offsets, keys.len() - probe.key.len())?;
            index.insert_remembered(vacancy, probe.hash, budget)?;
        }
        Ok((id, state))
    }

    #[inline(always)]
    fn node(&self, id: Id) -> SearchNode<G> {
        self.table.nodes[id as usize]
    }

    #[inline(always)]
    fn set_node(&mut self, id: Id, node: SearchNode<G>) {
        self.table.nodes[id as usize] = node;
    }

    #[inline(always)]
    fn id(&self, handle: &Self::Handle) -> Id {
        handle.0
    }

    #[inline(always)]
    fn state<'a>(&'a self, handle: &'a Self::Handle) -> &'a P::State {
        &handle.1
    }

    #[inline(always)]
    fn take_state(&self, handle: Self::Handle) -> P::State {
        handle.1
    }

    #[inline(always)]
    fn release(&self, handle: &Self::Handle, budget: &mut Budget) {
        budget.release_owned(self.problem.heap_bytes(&handle.1));
    }

    fn is_state(&self, id: Id, state: &P::State) -> bool {
        self.has_key(id, self.probe(state, &mut Vec::new()).key)
    }

    /// A batch also has room for the keys, which a lone look-up would have to allocate.
    #[inline(always)]
    fn prefers_batches(&self) -> bool {
        true
    }

    #[inline(always)]
    fn prefetch(&self, probe: Probe<'_>) {
        self.table.index.prefetch(probe.hash);
    }

    #[inline(always)]
    fn prefetch_node(&self, id: Id) {
        prefetch(&self.table.nodes, id as usize);
    }
}
