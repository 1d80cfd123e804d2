//! The hash of states.
//!
//! It folds the high half of each product onto the low one. A hash that only multiplies, such as
//! Fx, collapses on states that differ in their high bits alone, as bitboards do.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

pub(crate) type StateMap<K, V> = HashMap<K, V, FixedState>;
pub(crate) type StateSet<K> = HashSet<K, FixedState>;

/// A hash whose high bits depend on all of `value`.
#[inline(always)]
pub(crate) fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    FixedState::default().hash_one(value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
