//! Words as sets of small numbers.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(word: impl Word) -> impl Iterator<Item = usize> {
    SetBits(word)
}

struct SetBits<W>(W);

impl<W: Word> Iterator for SetBits<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.0.pop_lowest()
    }

    /// A known bound spares a search from polling among successors that come from these bits.
    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(8 * size_of::<W>()))
    }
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
