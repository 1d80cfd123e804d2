//! The built-in puzzles. Each is a plug-in that uses only the public API, and keeps its rules apart
//! from its text format.
pub mod tiles;

pub mod grid;
pub mod knight;
