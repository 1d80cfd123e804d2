//! The built-in puzzles. Each is a plug-in that uses only the public API, and keeps its rules apart
//! from its text format. The readers of boards share `columns` and `titles`.

pub mod abc_path;
mod columns;
#[cfg(feature = "petgraph")]
pub mod graph;
pub mod grid;
pub mod knight;
pub mod mines;
pub mod queens;
pub mod sudoku;
pub mod tiles;
mod titles;
