//! Successors that wait to be looked up together.

use std::borrow::Cow;

use super::halt::Halt;
use super::hints::prefetch;
use super::hints::push_if;
use super::node::SearchNode;
use super::registry::{Probe, Registry, Successor};
use crate::problem::SearchProblem;
use crate::search::{Budget, Stop};

/// Taking a successor may call a slow heuristic.
const POLL_EVERY: usize = 128;
/// A probe appends its key unasked, so room is kept for one that is this much longer than the last.
const KEY_HEADROOM: usize = 512;

/// Pending successors, each with its probe and the node that it would get.
///
/// A large registry misses the cache on most look-ups. Prefetching for many states and then looking
/// them all up lets the misses overlap. A batch is also what one thread sends to another.
#[derive(Debug)]
pub(crate) struct Batch<S, G> {
    successors: Vec<(u64, S, SearchNode<G>)>,
    /// The probes' keys, end to end.
    keys: Vec<u8>,
    /// What the states have been charged for the memory that they own.
    charged: usize,
}

impl<S, G> Default for Batch<S, G> {
    fn default() -> Self {
        Self { successors: Vec::new(), keys: Vec::new(), charged: 0 }
    }
}

impl<S: Clone, G: Copy> Batch<S, G> {
    #[inline]
    pub(crate) fn reset(&mut self, budget: &mut Budget) {
        budget.adopt(&mut self.successors);
        budget.adopt(&mut self.keys);
        self.charged = 0;
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.successors.len()
    }

    /// Adds `state` and prefetches for it, unless it is the `parent` of the state being expanded.
    #[inline(always)]
    pub(crate) fn push<R: Registry<S, G>>(
        &mut self,
        (problem, registry): (&impl SearchProblem<State = S>, &R),
        (state, node): (S, SearchNode<G>),
        parent: Option<&S>,
        budget: &mut Budget,
    ) -> Result<(), Stop>
    where
        S: Eq,
    {
        // Only a registry without keys has states to compare, so no key is left without its state.
        let is_wanted = parent != Some(&state);
        let key_room = self.keys.capacity();
        let probe = registry.probe(&state, &mut self.keys);
        registry.prefetch(probe);
        let (hash, key_len) = (probe.hash, probe.key.len());
        if key_len != 0 {
            budget.reserve(self.keys.capacity() - key_room)?;
            budget.make_room(&mut self.keys, key_len + KEY_HEADROOM)?;
        }
        self.make_room(Budget::allocated(problem.heap_bytes(&state)), budget)?;
        push_if(&mut self.successors, (hash, state, node), is_wanted);
        Ok(())
    }

    /// Adds `state` with a probe that was made elsewhere.
    #[inline(always)]
    pub(crate) fn push_probed(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        (probe, state, node): (Probe<'_>, S, SearchNode<G>),
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.make_room(Budget::allocated(problem.heap_bytes(&state)), budget)?;
        budget.make_room(&mut self.keys, probe.key.len())?;
        self.keys.extend_from_slice(probe.key);
        self.successors.push((probe.hash, state, node));
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, owned: usize, budget: &mut Budget) -> Result<(), Stop> {
        if owned != 0 {
            budget.reserve(owned)?;
            self.charged += owned;
        }
        budget.make_room(&mut self.successors, 1)
    }

    /// Hands each successor to `take`, oldest first, and empties the batch.
    #[inline(always)]
    pub(crate) fn drain<R: Registry<S, G>>(
        &mut self,
        budget: &mut Budget,
        mut take: impl FnMut(Successor<'_, S, G>, &mut Budget) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (mut keys, mut successors) = (&self.keys[..], self.successors.drain(..));
        loop {
            // Those that still wait keep their share of the charge.
            if self.charged != 0 {
                let share = self.charged / successors.len().div_ceil(POLL_EVERY).max(1);
                budget.release(share);
                self.charged -= share;
            }
            for (hash, state, node) in successors.by_ref().take(POLL_EVERY) {
                take((next_probe::<S, G, R>(hash, &mut keys), Cow::Owned(state), node), budget)?;
            }
            if successors.len() == 0 {
                break;
            }
            budget.poll()?;
        }
        self.keys.clear();
        Ok(())
    }

    /// Each successor, oldest first, for another thread to read.
    #[inline(always)]
    pub(crate) fn iter<R: Registry<S, G>>(&self) -> impl Iterator<Item = Successor<'_, S, G>> {
        let mut keys = &self.keys[..];
        self.successors.iter().enumerate().map(move |(place, (hash, state, node))| {
            // The batch is in the sender's cache, which can be slower to reach than memory.
            prefetch(&self.successors, place + 64);
            (next_probe::<S, G, R>(*hash, &mut keys), Cow::Borrowed(state), *node)
        })
    }

    pub(crate) fn clear(&mut self, budget: &mut Budget) {
        budget.release(std::mem::take(&mut self.charged));
        self.successors.clear();
        self.keys.clear();
    }
}

#[inline(always)]
fn next_probe<'k, S: Clone, G: Copy, R: Registry<S, G>>(
    hash: u64,
    keys: &mut &'k [u8],
) -> Probe<'k> {
    let key;
    (key, *keys) = keys.split_at(R::key_len(hash));
    Probe { hash, key }
}

/// Which of `shards` threads a state with this `hash` is sent to.
#[inline(always)]
pub(crate) fn owner_of(hash: u64, shards: usize) -> usize {
    // Mixed again, or an owner's states would crowd one part of its index.
    let mixed = ((hash >> 32) as u32 ^ hash as u32).wrapping_mul(0x85EB_CA6B);
    ((u64::from(mixed) * shards as u64) >> 32) as usize
}
