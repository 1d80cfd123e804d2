//! Sweeps of whole state spaces, held to a plain breadth-first search.

#[cfg(feature = "disk")]
mod disk;
mod graphs;
mod memory;
mod ranking;
