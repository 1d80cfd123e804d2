//! The hash of states.
//!
//! Fx only adds and multiplies, which spreads the cells of a grid more evenly than chance would. But
//! a product carries a bit only upward, so Fx alone collapses on states that differ in the high bits
//! of several words, as bitboards do. So from the second such word on, each word's high half is
//! first added to its low half.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

use rustc_hash::FxHasher;

type States = BuildHasherDefault<StateHasher>;

pub(crate) type StateMap<K, V> = HashMap<K, V, States>;
pub(crate) type StateSet<K> = HashSet<K, States>;

/// A hash whose high bits depend on all of `value`.
#[inline(always)]
pub(crate) fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    States::default().hash_one(value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[derive(Clone, Default)]
pub(crate) struct StateHasher {
    fx: FxHasher,
    /// Zero until a whole word has been written, and then all ones.
    folded_bits: u64,
}

impl Hasher for StateHasher {
    #[inline(always)]
    fn finish(&self) -> u64 {
        self.fx.finish()
    }
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.fx.write(bytes);
    }
    #[inline(always)]
    fn write_u8(&mut self, word: u8) {
        self.fx.write_u8(word);
    }
    #[inline(always)]
    fn write_u16(&mut self, word: u16) {
        self.fx.write_u16(word);
    }
    #[inline(always)]
    fn write_u32(&mut self, word: u32) {
        self.fx.write_u32(word);
    }
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.fx.write_u64(word.wrapping_add(word >> 32 & self.folded_bits));
        self.folded_bits = u64::MAX;
    }
    #[inline(always)]
    fn write_u128(&mut self, word: u128) {
        self.write_u64(word as u64);
        self.write_u64((word >> 64) as u64);
    }
    #[inline(always)]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}
