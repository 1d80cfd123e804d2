//! Requests that describe no game.

use std::fmt;

use super::{Cell, Size};

/// Why a board or a field cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is zero, or there are more than [`Size::MAX_CELLS`] cells.
    Size(usize, usize),
    /// More mines were asked for than there are cells to hold them.
    TooManyMines {
        /// The number asked for.
        mines: usize,
        /// The cells that may hold one.
        room: usize,
    },
    /// The cell is not on the board.
    OffBoard(Cell, Size),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(width, height) => write!(
                f,
                "a board has from 1 to {most} cells, so it cannot be {width}x{height}",
                most = Size::MAX_CELLS
            ),
            Self::TooManyMines { mines, room } => {
                write!(f, "{mines} mines do not fit: there is room for {room}")
            }
            Self::OffBoard(cell, size) => {
                write!(f, "{cell} is not on the {size} board, whose cells count from 0,0")
            }
        }
    }
}

impl std::error::Error for BoardError {}
