//! Sudoku: each row, column and box of a 9 by 9 grid holds the digits 1 to 9.
//!
//! A [`Sudoku`] is that puzzle, and a [`Grid`] is one with a side of 4, 6, 9, 16 or 25. `grid` has
//! the rules and `notation` the ways to write a digit; `cells` splits a line, and `read` finds the
//! puzzles in a file. `clash` says why one has no solution.
//!
//! ```
//! use statewalk::puzzles::sudoku::Sudoku;
//!
//! let puzzle: Sudoku = "
//!     ..3 ... 7..   4.. 7.. ..3   .8. .2. .5.
//!     2.. ..7 ...   ... 8.. 2..   8.. ..4 .6.
//!     3.. 6.. ..2   .7. ... 3..   ..2 ... .7.
//! ".parse()?;
//! let solution = Sudoku::from_state(&puzzle.model().solve().unwrap());
//! assert!(solution.digits().iter().all(Option::is_some));
//! # Ok::<(), statewalk::text::ParseError>(())
//! ```

mod cells;
mod clash;
mod grid;
mod nine;
mod notation;
mod read;

pub use grid::Grid;
pub use nine::Sudoku;
