//! Boards, squares and leapers that cannot be.

use super::{Board, Leaper, Square, Treasure};

/// Why a board, or a question about one, is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The text is not a square's name.
    #[error("`{}` is not a square such as g2; files and ranks count from a1", .0.escape_debug())]
    NotASquare(String),
    /// A side is zero or longer than [`Board::MAX_SIDE`].
    #[error("a board's sides are from 1 to {} squares", Board::MAX_SIDE)]
    Side,
    /// A leap goes nowhere, or further than [`Leaper::MAX_LEAP`].
    #[error("a leap is from 1 to {} squares long", Leaper::MAX_LEAP)]
    Leap,
    /// The square is not on the board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// The square is blocked, so nothing may stand on it.
    #[error("{0} is blocked")]
    Blocked(Square),
    /// The board has more squares than this job takes.
    #[error("the board is too large: this takes at most {0} squares")]
    TooLarge(usize),
    /// There are more than [`Treasure::MAX_TREASURES`].
    #[error("there are too many treasures: the most is {}", Treasure::MAX_TREASURES)]
    Treasures,
}
