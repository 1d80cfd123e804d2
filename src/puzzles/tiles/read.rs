//! Boards as text.

use super::{Board, BoardError};
use crate::text::{ParseError, Source, Span};

/// A board that a file lists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The instance number in front of its tiles, if it has one.
    pub number: Option<u64>,
    /// The line on which it begins, from 1.
    pub line: usize,
    /// The board; [`repack`](Board::repack) it to search the smaller sizes faster.
    pub board: Board<u128>,
}

impl Entry {
    /// Reads boards of any size. Each is a square block, or one line with or without a number in
    /// front. The blank is `0`, `.`, `_` or `-`. Each may have a title.
    ///
    /// ```
    /// use statewalk::puzzles::tiles::Entry;
    /// use statewalk::text::Source;
    ///
    /// let text = Source::new("boards.txt", "7 1 2 3 4 5 6 7 0 8\n\n1,2,3\n4,5,6\n7,0,8\n");
    /// let entries = Entry::parse_all(&text)?;
    /// assert_eq!((entries[0].number, entries[0].board), (Some(7), entries[1].board));
    /// # Ok::<(), statewalk::text::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no board, or one has a wrong count of numbers, a number out of range, or a
    /// number twice.
    pub fn parse_all(source: &Source) -> Result<Vec<Self>, ParseError> {
        let (mut lines, mut entries) = (source.lines(), Vec::new());
        loop {
            lines = lines.skip_title(|symbol| symbol.is_ascii_digit());
            let Some(line) = lines.next() else { break };
            let mut cells = cells_of(line)?;
            let mut number = None;
            match cells.len() {
                9 | 16 | 25 => {}
                10 | 17 | 26 => number = Some(instance_number(cells.remove(0))?),
                3..=5 => complete_block(&mut cells, line, &mut lines)?,
                count => return Err(wrong_count(line, count)),
            }
            entries.push(Self { number, line: line.line(), board: board_of(&cells)? });
        }
        if entries.is_empty() {
            return Err(source.error("there is no board in it"));
        }
        Ok(entries)
    }
}

fn cells_of(line: Span<'_>) -> Result<Vec<Span<'_>>, ParseError> {
    let cells: Vec<_> = line.fields().take(27).collect();
    match cells[..] {
        // The tiles of the 8-puzzle are single digits, so they need nothing between them.
        [packed] if [3, 9].contains(&packed.symbols().count()) => {
            Ok(packed.symbols().map(|(_, cell)| cell).collect())
        }
        _ if cells.len() > 26 => Err(wrong_count(line, line.fields().count())),
        _ => Ok(cells),
    }
}

fn wrong_count(line: Span<'_>, count: usize) -> ParseError {
    line.error(format!(
        "a line holds a board of 9, 16 or 25 numbers, or a row of 3, 4 or 5, but this one has {count}"
    ))
}

fn instance_number(cell: Span<'_>) -> Result<u64, ParseError> {
    let digits = cell.text().strip_suffix([':', '.', ')']).filter(|digits| !digits.is_empty());
    digits.map_or(cell, |digits| cell.slice(..digits.len())).number()
}

/// Adds the other rows of a block to the `cells` of its first.
fn complete_block<'a>(
    cells: &mut Vec<Span<'a>>,
    first: Span<'a>,
    lines: &mut impl Iterator<Item = Span<'a>>,
) -> Result<(), ParseError> {
    let side = cells.len();
    for rows in 1..side {
        let line = lines.next().ok_or_else(|| {
            first.error(format!("a block of {side} columns needs {side} rows, but this has {rows}"))
        })?;
        let row = cells_of(line)?;
        if row.len() != side {
            let (found, first) = (row.len(), first.line());
            return Err(line.error(format!(
                "the block from line {first} needs {side} rows of {side} numbers, \
                 but this line has {found}"
            )));
        }
        cells.extend(row);
    }
    Ok(())
}

fn board_of(cells: &[Span<'_>]) -> Result<Board<u128>, ParseError> {
    let tile_of = |cell: &Span<'_>| match cell.text() {
        "." | "_" | "-" => Ok(0),
        _ => cell.number(),
    };
    let tiles: Vec<u8> = cells.iter().map(tile_of).collect::<Result<_, _>>()?;
    Board::new(&tiles).map_err(|error| match error {
        BoardError::OutOfRange { cell, .. } | BoardError::Repeated { cell, .. } => {
            cells[cell].error(error.to_string())
        }
        _ => cells[0].error(error.to_string()),
    })
}
