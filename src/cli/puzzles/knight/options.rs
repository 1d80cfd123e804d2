//! The options that describe a board, and the squares on it.

use crate::cli::{Arg, Call, Failure};
use crate::puzzles::knight::{Board, BoardError, Leaper, Square};
use crate::text::{ParseError, Span};

pub(super) fn all() -> [Arg; 3] {
    [
        Arg::option("board", "SIZE", "WIDTHxHEIGHT, or `infinite` with a corner at a1")
            .default("8x8"),
        blocked(),
        leaper(),
    ]
}

/// `--board`, for a verb that needs edges.
pub(super) fn finite_board() -> Arg {
    Arg::option("board", "SIZE", "WIDTHxHEIGHT").default("8x8")
}

pub(super) fn blocked() -> Arg {
    Arg::option("blocked", "SQUARES", "Squares that may be jumped over but not landed on").many()
}

pub(super) fn leaper() -> Arg {
    Arg::option("leaper", "A,B", "The two legs of a leap").default("1,2")
}

/// The board that the options describe.
#[inline]
pub(super) fn board(call: &Call) -> Result<Board, Failure> {
    let size = call.required("board")?;
    let size = size.whole().trim();
    let board = if size.is("infinite") {
        Board::infinite()
    } else {
        let [width, height] =
            size.dimensions()?.map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        Board::new(width, height).map_err(|error| size.error(format!("{size}: {error}")))?
    };
    furnish(call, board)
}

/// Puts `--leaper` and `--blocked` on a board.
#[inline]
pub(super) fn furnish(call: &Call, mut board: Board) -> Result<Board, Failure> {
    if let Some(legs) = call.value("leaper") {
        let legs = legs.whole();
        let numbers = legs.fields().map(Span::number).collect::<Result<Vec<u32>, _>>()?;
        let [a, b] = numbers[..] else {
            return Err(legs.error(format!("{legs} is not two numbers such as 1,2")).into());
        };
        board =
            board.with_leaper(Leaper::new(a, b).map_err(|error| legs.error(error.to_string()))?);
    }
    let blocked = squares(call, "blocked", &board)?;
    Ok(board.with_blocked(blocked)?)
}

/// The free square that an argument names.
pub(super) fn square(call: &Call, name: &str, board: &Board) -> Result<Square, Failure> {
    Ok(free_square(call.required(name)?.whole().trim(), board)?)
}

/// The free squares that an argument lists.
pub(super) fn squares(call: &Call, name: &str, board: &Board) -> Result<Vec<Square>, ParseError> {
    let Some(list) = call.value(name) else { return Ok(Vec::new()) };
    list.whole().fields().map(|field| free_square(field, board)).collect()
}

fn free_square(name: Span<'_>, board: &Board) -> Result<Square, ParseError> {
    name.text().parse().and_then(|square| board.free(square)).map_err(|error| {
        match (&error, board.size()) {
            (BoardError::OffBoard(square), Some((width, height))) => {
                name.error(format!("{square} is off the {width}x{height} board"))
            }
            (BoardError::OffBoard(square), None) => {
                name.error(format!("{square} is past file or rank {}", Board::MAX_SIDE))
            }
            _ => name.error(error.to_string()),
        }
    })
}

/// The width and height of a board of at most `most` squares.
pub(super) fn size(board: &Board, most: usize) -> Result<(u32, u32), ParseError> {
    let fits = super::square_count(board).is_some_and(|count| count <= most as u64);
    let too_large = || ParseError::new("--board", BoardError::TooLarge(most).to_string());
    board.size().filter(|_| fits).ok_or_else(too_large)
}
