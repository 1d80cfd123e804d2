//! ABC Path: the letters A to Y fill a 5 by 5 grid, each a king's move from the one before.
//!
//! One letter is given. Each of the others stands on the border and lies somewhere on the row,
//! column or diagonal that it faces.
//!
//! ```
//! use statewalk::puzzles::abc_path::AbcPath;
//!
//! let puzzle: AbcPath = "
//!     YGBJNUT
//!     S.....R
//!     D.....W
//!     F.....V
//!     O.A...K
//!     M.....I
//!     HEXCQPL
//! ".parse()?;
//! let solutions = puzzle.solutions();
//! assert_eq!(solutions.len(), 1);
//! assert_eq!(solutions[0].to_string(), "YXRSTEDWQUFBCVPGAKLOHIJNM");
//! # Ok::<(), statewalk::text::ParseError>(())
//! ```

// `grid` has the cells and letters, `rules` the puzzle and its model, `format` and `rows` its
// files. `moves` and `hint` tell the deductions, `clash` why there is no solution, and
// `generate` makes new puzzles.
mod clash;
mod format;
#[cfg(feature = "generators")]
mod generate;
mod grid;
mod hint;
mod moves;
mod rows;
mod rules;

pub use grid::{Candidates, Cell, Grid};
pub use hint::Hint;
pub use moves::{Move, MoveKind};
pub use rules::{AbcPath, Difficulty};
