//! Small tools that several layers share, and that know nothing of search.
//!
//! `bits` lists the set bits of a word, and `random` samples from a seeded generator.
//! `files` replaces a file whole or not at all, `hash` hashes states, and `threads` shares values.

pub(crate) mod bits;
pub(crate) mod files;
pub(crate) mod hash;
pub(crate) mod random;
pub(crate) mod threads;
