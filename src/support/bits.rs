//! Words as sets of small numbers.

use std::iter;

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: impl Word) -> impl Iterator<Item = usize> {
    iter::from_fn(move || word.pop_lowest())
}

/// An unsigned integer.
pub(crate) trait Word {
    /// Clears the lowest set bit, and gives its position.
    fn pop_lowest(&mut self) -> Option<usize>;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn pop_lowest(&mut self) -> Option<usize> {
                let lowest = (*self != 0).then_some(self.trailing_zeros() as usize);
                *self &= self.wrapping_sub(1);
                lowest
            }
        }
    )*};
}

words!(u32, u64, u128);
