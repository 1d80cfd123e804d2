//! Sliding tiles: the 8-, 15- and 24-puzzle, and rectangular boards of up to 25 cells.
//!
//! A [`Board`] packs the tiles into one integer, and [`Tiles`] is the problem of putting it in
//! order, with the Manhattan distance as its heuristic. [`GuidedTiles`] is the same problem with
//! linear conflicts or with pattern [`Databases`]. An [`Entry`] is a board read from text.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk::puzzles::tiles::{Board, Direction, Goal, Tiles};
//!
//! let board: Board = Board::new(&[1, 2, 3, 4, 0, 6, 7, 5, 8])?;
//! let report = IdaStar::default().solve(&Tiles::new(board, Goal::BlankLast));
//! assert_eq!(report.solution().unwrap().actions(), [Direction::Down, Direction::Right]);
//! # Ok::<(), statewalk::puzzles::tiles::BoardError>(())
//! ```

mod board;
mod builder;
mod conflicts;
mod databases;
mod guided;
mod incremental;
mod manhattan;
mod pattern;
mod placements;
mod problem;
mod rank;
mod rank_3x3;
mod read;
mod slides;
mod word;

pub use board::{Board, BoardError, Goal};
pub use builder::{DatabasesBuilder, DatabasesError};
pub use databases::Databases;
pub use guided::GuidedTiles;
pub use problem::Tiles;
pub use read::Entry;
pub use slides::Direction;
pub use word::Word;
