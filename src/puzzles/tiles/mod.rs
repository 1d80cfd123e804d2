//! Sliding tiles: the 8-, 15- and 24-puzzle.
//!
//! A [`Board`] packs the tiles into one integer, and [`Tiles`] is the problem of putting it in
//! order.

mod board;
mod manhattan;
mod problem;
mod rank;
mod slides;
mod word;

pub use board::{Board, BoardError, Goal};
pub use problem::Tiles;
pub use slides::Direction;
pub use word::Word;
