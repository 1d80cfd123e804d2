//! The integers that hold a board.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitXor, Mul, Shl};

/// The integer that a [`Board`](super::Board) is packed into: `u64` up to 4x4, `u128` up to 25 cells.
pub trait Word: Packed {}

/// A row of small fields, the first in the lowest bits.
#[expect(unnameable_types, reason = "it seals `Word`")]
pub trait Packed:
    Copy
    + Ord
    + Hash
    + Debug
    + Send
    + Sync
    + 'static
    + From<u8>
    + From<u32>
    + BitXor<Output = Self>
    + Mul<Output = Self>
    + Shl<usize, Output = Self>
{
    /// The width of a field.
    const BITS: usize;
    /// How many fields there are.
    const FIELDS: usize;

    /// The `width` bits that begin at bit `offset`.
    fn bits(self, offset: usize, width: usize) -> usize;

    /// The 32 bits that begin at bit `offset`.
    fn bits_from(self, offset: u32) -> u32;

    /// The first field that holds `value`, which must occur.
    fn find(self, value: u8) -> usize;

    /// The value of field number `index`.
    #[inline(always)]
    fn field(self, index: usize) -> u8 {
        self.bits(index * Self::BITS, Self::BITS) as u8
    }

    /// The word with `value` in field number `index` and zero elsewhere.
    #[inline(always)]
    fn lone(index: usize, value: u8) -> Self {
        Self::from(value) << (index * Self::BITS)
    }
}

macro_rules! word {
    ($word:ty, $bits:expr, $fields:expr) => {
        impl Word for $word {}

        impl Packed for $word {
            const BITS: usize = $bits;
            const FIELDS: usize = $fields;

            #[inline(always)]
            fn bits(self, offset: usize, width: usize) -> usize {
                (self >> offset) as usize & ((1 << width) - 1)
            }

            #[inline(always)]
            fn bits_from(self, offset: u32) -> u32 {
                (self >> offset) as u32
            }

            #[inline(always)]
            fn find(self, value: u8) -> usize {
                const ONES: $word =
                    (<$word>::MAX >> (<$word>::BITS - $bits * $fields)) / ((1 << $bits) - 1);
                // Taking one from every field sets a top bit that was clear only in a zero field,
                // or above one.
                let word = self ^ (ONES * <$word>::from(value));
                let zeros = word.wrapping_sub(ONES) & !word & (ONES << ($bits - 1));
                zeros.trailing_zeros() as usize / $bits
            }
        }
    };
}

word!(u64, 4, 16);
word!(u128, 5, 25);
