//! Small tools that several layers share, and that know nothing of search.
//!
//! `random` is a seeded generator for the parts that must work without the feature `generators`.
//! `files` replaces a file whole or not at all.

pub(crate) mod files;
pub(crate) mod random;
