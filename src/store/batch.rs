//! Successors that wait to be looked up together.

use std::borrow::Cow;

use super::halt::Halt;
#[cfg(feature = "parallel")]
use super::hints::prefetch;
use super::hints::push_if;
use super::node::SearchNode;
use super::registry::{Probe, Registry, Successor};
use crate::problem::SearchProblem;
use crate::search::{Budget, Stop};

/// Taking a successor may call a slow heuristic.
const POLL_EVERY: usize = 128;

/// Pending successors, each with its probe and the node that it would get.
///
/// A large registry misses the cache on most look-ups. Prefetching for many states and then looking
/// them all up lets the misses overlap. A batch is also what one thread sends to another.
#[derive(Debug)]
pub(crate) struct Batch<S, G> {
    successors: Vec<(u64, S, SearchNode<G>)>,
    /// The probes' keys, end to end.
    keys: Vec<u8>,
    /// What the keys and the states' own memory have been charged.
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
        self.keys.clear();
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
        let probe = registry.probe(&state, &mut self.keys);
        registry.prefetch(probe);
        let (hash, bytes) =
            (probe.hash, probe.key.len() + Budget::allocated(problem.heap_bytes(&state)));
        self.make_room(bytes, budget)?;
        push_if(&mut self.successors, (hash, state, node), is_wanted);
        Ok(())
    }

    /// Adds `state` with a probe that was made elsewhere.
    #[cfg(feature = "parallel")]
    #[inline(always)]
    pub(crate) fn push_probed(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        (probe, state, node): (Probe<'_>, S, SearchNode<G>),
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.make_room(probe.key.len() + Budget::allocated(problem.heap_bytes(&state)), budget)?;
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
        budget.release(std::mem::take(&mut self.charged));
        loop {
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
    #[cfg(feature = "parallel")]
    #[inline(always)]
    pub(crate) fn iter<R: Registry<S, G>>(&self) -> impl Iterator<Item = Successor<'_, S, G>> {
        let mut keys = &self.keys[..];
        self.successors.iter().enumerate().map(move |(place, (hash, state, node))| {
            // The batch is in the sender's cache, which can be slower to reach than memory.
            prefetch(&self.successors, place + 64);
            (next_probe::<S, G, R>(*hash, &mut keys), Cow::Borrowed(state), *node)
        })
    }

    #[cfg(feature = "parallel")]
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
