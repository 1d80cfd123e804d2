//! Sets of small numbers as bits: in one word, or in a slice of words.

use std::iter;

/// Whether at most one bit is set.
#[inline]
pub(in crate::csp) fn is_single(word: u64) -> bool {
    word & word.wrapping_sub(1) == 0
}

/// Moves bits up by `distance`, or down if it is negative. Those that leave the word are lost.
#[inline]
pub(in crate::csp) fn shifted(word: u64, distance: i64) -> u64 {
    match distance {
        0..64 => word << distance,
        -63..0 => word >> -distance,
        _ => 0,
    }
}

/// The values of `low..=high` in a word whose bit zero stands for `base`.
#[inline]
pub(in crate::csp) fn mask((low, high): (i64, i64), base: i64) -> u64 {
    let (low, high) = (low.max(base), high.min(base + 63));
    if low > high { 0 } else { (u64::MAX >> (63 - (high - low))) << (low - base) }
}

/// The first and last position of each run of set bits, lowest first.
#[inline]
pub(in crate::csp) fn runs_of(mut word: u64) -> impl Iterator<Item = (i64, i64)> {
    iter::from_fn(move || {
        let first = (word != 0).then_some(word.trailing_zeros())?;
        let length = (word >> first).trailing_ones();
        // The carry clears the lowest run.
        word &= word.wrapping_add(1 << first);
        Some((first.into(), (first + length - 1).into()))
    })
}

#[inline]
pub(in crate::csp) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    let (mut at, mut word) = (0, 0);
    iter::from_fn(move || {
        while word == 0 {
            word = *set.get(at)?;
            at += 1;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(64 * (at - 1) + bit)
    })
}

#[inline]
pub(in crate::csp) fn has(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

#[inline]
pub(in crate::csp) fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

#[inline]
pub(in crate::csp) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

#[inline]
pub(in crate::csp) fn intersects(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}
