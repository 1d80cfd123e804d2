//! A cache of states that a search has just reached.

use std::hash::{BuildHasher, Hash};
use std::mem;

use rustc_hash::FxBuildHasher;

use crate::search::Budget;

/// It stays within the second-level cache.
const BYTES: usize = 256 << 10;

/// For each value of some bits of a hash, the latest state that had it. Where most duplicates are
/// recent, this spares most look-ups in a large registry. It is empty until it is enabled.
#[derive(Debug)]
pub(crate) struct Recent<S>(Vec<S>);

impl<S> Default for Recent<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Clone + Eq + Hash> Recent<S> {
    /// Other states cost more to copy than the cache saves.
    const SUITS: bool = !mem::needs_drop::<S>() && size_of::<S>() <= 32;
    const LEN: usize = if Self::SUITS { BYTES / size_of::<S>().next_power_of_two() } else { 2 };

    /// Fills the cache with a state that has been `reached`, if there is memory to spare.
    pub(crate) fn enable(&mut self, reached: &S, budget: &mut Budget) {
        if Self::SUITS
            && self.0.is_empty()
            && budget.spare() > 8 * BYTES
            && budget.reserve(BYTES).is_ok()
        {
            self.0 = vec![reached.clone(); Self::LEN];
        }
    }

    /// Whether `state` is in the cache. It is afterwards.
    #[inline(always)]
    pub(crate) fn has_or_add(&mut self, state: &S) -> bool {
        if !Self::SUITS || self.0.is_empty() {
            return false;
        }
        // The cheapest hash serves: a collision costs only a look-up.
        let latest = &mut self.0[FxBuildHasher.hash_one(state) as usize % Self::LEN];
        *latest == *state || {
            latest.clone_from(state);
            false
        }
    }
}
