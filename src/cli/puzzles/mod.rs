//! The commands of the built-in puzzles. Each is a [`Puzzle`] that uses only the
//! public API, as another crate's would.

mod abc_path;
mod flatzinc;
mod graph;
mod grid;
mod guesses;
mod knight;
mod mines;
mod queens;
mod sudoku;
mod tiles;

use super::Puzzle;

#[inline]
pub(super) fn all() -> Vec<Box<dyn Puzzle>> {
    vec![
        // One line for each puzzle, in the order of the help.
        Box::new(knight::Knight),
        Box::new(mines::Mines),
        Box::new(abc_path::Command),
        Box::new(sudoku::Command),
        Box::new(queens::Command),
        Box::new(tiles::SlidingTiles),
        Box::new(grid::Grid),
        Box::new(graph::Graph),
        Box::new(flatzinc::Command),
    ]
}
