//! Requests that describe no game.

use super::{Cell, Size};

/// Why a board or a field cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is zero, or there are more than [`Size::MAX_CELLS`] cells.
    #[error("a board has from 1 to {most} cells, so it cannot be {0}x{1}", most = Size::MAX_CELLS)]
    Size(usize, usize),
    /// More mines were asked for than there are cells to hold them.
    #[error("{mines} mines do not fit: there is room for {room}")]
    TooManyMines {
        /// The number asked for.
        mines: usize,
        /// The cells that may hold one.
        room: usize,
    },
    /// The cell is not on the board.
    #[error("{0} is not on the {1} board, whose cells count from 0,0")]
    OffBoard(Cell, Size),
}
