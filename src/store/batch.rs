//! Successors that wait to be looked up together.

use std::borrow::Cow;

use super::halt::Halt;
use super::hints::{prefetch_all, push_if};
use super::node::SearchNode;
use super::registry::{Probe, Registry, Successor};
use crate::problem::SearchProblem;
use crate::search::{Budget, Stop};

/// Taking a successor may call a slow heuristic.
const POLL_EVERY: usize = 128;
/// A lent batch is prefetched for this many successors ahead.
const LOOKAHEAD: usize = 16;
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

    /// Lends each successor to `take`, oldest first, a little after `prefetch` has had its probe.
    /// Both work on `owner`.
    #[inline(always)]
    pub(crate) fn lend<R: Registry<S, G>, T>(
        &self,
        owner: &mut T,
        prefetch: impl Fn(&T, Probe<'_>),
        mut take: impl FnMut(&mut T, Successor<'_, S, G>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (mut keys, mut keys_ahead) = (&self.keys[..], &self.keys[..]);
        let mut ahead =
            self.successors.iter().map(|it| next_probe::<S, G, R>(it.0, &mut keys_ahead));
        ahead.by_ref().take(LOOKAHEAD).for_each(|probe| prefetch(owner, probe));
        for (hash, state, node) in &self.successors {
            if let Some(probe) = ahead.next() {
                prefetch(owner, probe);
            }
            take(owner, (next_probe::<S, G, R>(*hash, &mut keys), Cow::Borrowed(state), *node))?;
        }
        Ok(())
    }

    /// Prefetches for successors that were [pushed with their probes](Self::push_probed).
    #[cfg(feature = "parallel")]
    #[inline(always)]
    pub(crate) fn prefetch_for(&self, registry: &impl Registry<S, G>) {
        self.successors.iter().for_each(|&(hash, ..)| registry.prefetch(Probe { hash, key: &[] }));
    }

    /// Starts loading a batch from the cache of the thread that made it, which can be slower to reach
    /// than memory.
    #[inline]
    pub(crate) fn fetch(&self) {
        prefetch_all(&self.successors);
        prefetch_all(&self.keys);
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
