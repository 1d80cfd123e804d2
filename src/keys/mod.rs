//! Helpers for the common keys of [`with_key`](crate::ProblemExt::with_key): small numbers
//! [packed](pack) into a word, and the least of a board's [`Symmetries`]. The ranks of
//! [permutations](rank_permutation) and [combinations](rank_combination) make dense indices.
//!
//! ```
//! use statewalk::keys::{self, Symmetries};
//!
//! // Noughts and crosses: 0 is empty, 1 a cross. All four corner openings share a key.
//! let symmetries = Symmetries::all(3, 3);
//! let key = |board: &[u8; 9]| symmetries.least(board, |cells| keys::pack::<u32>(cells, 2));
//! assert_eq!(key(&[1, 0, 0, 0, 0, 0, 0, 0, 0]), key(&[0, 0, 0, 0, 0, 0, 0, 0, 1]));
//! assert_ne!(key(&[1, 0, 0, 0, 0, 0, 0, 0, 0]), key(&[0, 1, 0, 0, 0, 0, 0, 0, 0]));
//! ```

mod packing;
mod ranking;
mod symmetries;

pub use packing::{pack, unpack};
pub use ranking::{
    combinations, is_odd_permutation, permutations, rank_combination, rank_permutation,
    unrank_combination, unrank_permutation,
};
pub use symmetries::{Image, Symmetries};
