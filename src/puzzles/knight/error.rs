//! Boards, squares and leapers that cannot be.

use std::fmt;

use super::{Board, Leaper, Square, Treasure};

/// Why a board, or a question about one, is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// The text is not a square's name.
    NotASquare(String),
    /// A side is zero or longer than [`Board::MAX_SIDE`].
    Side,
    /// A leap goes nowhere, or further than [`Leaper::MAX_LEAP`].
    Leap,
    /// The square is not on the board.
    OffBoard(Square),
    /// The square is blocked, so nothing may stand on it.
    Blocked(Square),
    /// The board has more squares than this job takes.
    TooLarge(usize),
    /// There are more than [`Treasure::MAX_TREASURES`].
    Treasures,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASquare(text) => write!(
                f,
                "`{}` is not a square such as g2; files and ranks count from a1",
                text.escape_debug()
            ),
            Self::Side => write!(f, "a board's sides are from 1 to {} squares", Board::MAX_SIDE),
            Self::Leap => write!(f, "a leap is from 1 to {} squares long", Leaper::MAX_LEAP),
            Self::OffBoard(square) => write!(f, "{square} is off the board"),
            Self::Blocked(square) => write!(f, "{square} is blocked"),
            Self::TooLarge(most) => {
                write!(f, "the board is too large: this takes at most {most} squares")
            }
            Self::Treasures => {
                write!(f, "there are too many treasures: the most is {}", Treasure::MAX_TREASURES)
            }
        }
    }
}

impl std::error::Error for BoardError {}
