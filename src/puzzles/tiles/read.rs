//! Boards as text.

use super::board::MAX_CELLS;
use super::{Board, BoardError, Goal};
use crate::text::{ParseError, Source, Span, is_separator};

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
    /// Reads boards of any size. Each is a block, or a square board on one line with or without a
    /// number in front. The blank is `0`, `.`, `_`, `-`, `x`, `b` or `*`. Each may have a title
    /// and a line with its size.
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
    /// If there is no board, or one has a wrong count of numbers, a number out of range, a number
    /// twice, or another size than the line above it gives.
    #[inline]
    pub fn parse_all(source: &Source) -> Result<Vec<Self>, ParseError> {
        let lines: Vec<_> = source.lines().filter(|&line| !is_rule(line)).collect();
        let (mut rest, mut entries, mut stated_count) = (&lines[..], Vec::new(), None);
        while !rest.is_empty() {
            let titles = rest.iter().position(|&line| !is_title(line)).unwrap_or(0);
            let goal_title = rest[..titles].last().filter(|&&title| names_a_goal(title));
            rest = &rest[titles..];

            let (read, count) = match size_of(rest[0]).filter(|_| rest.len() > 1) {
                // Three digits are a packed row, or a count.
                None => (read_entry(rest), rest[0].number().ok().filter(|&it| it < rest.len())),
                Some(size @ (count, None)) => (read_sized(size, rest), Some(count)),
                // Two numbers may also be the top row of a narrow board.
                Some(size) => {
                    (read_sized(size, rest).or_else(|it| read_entry(rest).map_err(|_| it)), None)
                }
            };
            let (entry, taken) = match (read, count) {
                // Programming contests begin with the number of boards.
                (Err(error), Some(count)) if entries.is_empty() && stated_count.is_none() => {
                    (stated_count, rest) = (Some((count, error)), &rest[1..]);
                    continue;
                }
                (read, _) => read?,
            };
            if let Some(title) = goal_title.filter(|_| !is_in_order(entry.board)) {
                let cause = "a file cannot give a goal: the goal has the tiles in order";
                return Err(title.error(format!("{cause}, with the blank where --goal says")));
            }
            entries.push(entry);
            rest = &rest[taken..];
        }
        match stated_count {
            Some((count, error)) if count != entries.len() => Err(error),
            _ if entries.is_empty() => Err(source.error("there is no board in it")),
            _ => Ok(entries),
        }
    }
}

#[inline]
fn is_rule(line: Span<'_>) -> bool {
    let is_stroke = |(symbol, _)| matches!(symbol, '+' | '-' | '=' | '|' | '─'..='╿');
    line.symbols().nth(1).is_some() && line.symbols().all(is_stroke)
}

/// A line with three tiles in a row may be a board behind a label, so it is no title.
#[inline]
fn is_title(line: Span<'_>) -> bool {
    let is_tile = |cell: Span<'_>| cell.number().is_ok_and(|tile: usize| tile < MAX_CELLS);
    let mut run = 0;
    let has_tiles = words(line).any(|cell| {
        run = if is_tile(cell) { run + 1 } else { 0 };
        run == 3
    });
    !has_tiles && size_of(line).is_none() && line.is_title(|symbol| symbol.is_ascii_digit())
}

fn names_a_goal(title: Span<'_>) -> bool {
    let text = title.text().to_lowercase();
    let mut words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.next().is_some_and(|word| ["goal", "target", "final"].contains(&word))
        && words.all(|word| ["state", "board", "position", "configuration"].contains(&word))
}

fn is_in_order(board: Board<u128>) -> bool {
    board == Goal::BlankLast.board(board.width(), board.height())
}

/// The fields of a line, which brackets and bars set apart too.
fn words(line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    line.fields().flat_map(|field| field.split(|symbol| "[](){}|│".contains(symbol)))
}

/// The cells of a line, but no more than show that they are too many.
#[inline]
fn cells_of(line: Span<'_>) -> Vec<Span<'_>> {
    let cells: Vec<_> = words(line).take(MAX_CELLS + 2).collect();
    match cells[..] {
        // The tiles of the 8-puzzle are single digits, so they need nothing between them.
        [packed] if [3, 9].contains(&packed.symbols().count()) => {
            packed.symbols().map(|(_, cell)| cell).collect()
        }
        _ => cells,
    }
}

/// The numbers of a line such as `3`, `3 4` or `3x4`.
type Size = (usize, Option<usize>);

#[inline]
fn size_of(line: Span<'_>) -> Option<Size> {
    let text = line.text().trim_matches(|symbol| is_separator(symbol) || symbol == '"');
    let mut numbers = text.split(|it| is_separator(it) || "xX×\"".contains(it));
    let mut next = || numbers.find(|number| !number.is_empty()).map(str::parse::<usize>);
    let (first, second) = (next()?.ok()?, next().transpose().ok()?);
    let is_row = second.is_none() && [3, 9].contains(&cells_of(line).len());
    let is_side = |side| (2..=MAX_CELLS).contains(&side);
    let are_sides = second.is_none_or(|second| is_side(first) && is_side(second));
    (next().is_none() && !is_row && are_sides).then_some((first, second))
}

/// Reads the board below the size line that `lines` begin with.
#[inline]
fn read_sized(size: Size, lines: &[Span<'_>]) -> Result<(Entry, usize), ParseError> {
    let titles = lines[1..].iter().position(|&line| !is_title(line)).unwrap_or(0);
    let (size_line, below) = (lines[0], &lines[1 + titles..]);
    let width = cells_of(below[0]).len();
    let (entry, taken) = match size {
        (a, Some(b)) if width == a || width == b => read_block(below, a + b - width)?,
        (rows @ 2..=5, None) if width == rows => read_block(below, rows)?,
        _ => read_entry(below)?,
    };
    let (width, height) = (entry.board.width(), entry.board.height());
    let fits = match size {
        (a, Some(b)) => [(a, b), (b, a)].contains(&(width, height)),
        // The side, or the tiles as in "8-puzzle", or the cells.
        (n, None) => (n, n) == (width, height) || [1, 0].map(|it| width * height - it).contains(&n),
    };
    if !fits {
        let cause = format!("{size_line} is not the size of the {width}x{height} board below it");
        return Err(size_line.error(cause));
    }
    Ok((entry, 1 + titles + taken))
}

/// The board that `lines` begin with, and how many of them it takes.
#[inline]
fn read_entry(lines: &[Span<'_>]) -> Result<(Entry, usize), ParseError> {
    let (line, mut cells) = (lines[0], cells_of(lines[0]));
    let number = match cells.len() {
        9 | 16 | 25 => None,
        10 | 17 | 26 => Some(instance_number(cells.remove(0))?),
        width @ 2..=5 => return read_block(lines, height_of_block(lines).unwrap_or(width)),
        6..=12 if let Some(height) = height_of_block(lines) => return read_block(lines, height),
        width @ 6.. if lines.iter().take(width).any(|&line| has_too_high_a_tile(line)) => {
            return Err(line.error(format!("a board has at most {MAX_CELLS} cells")));
        }
        _ => {
            return Err(line.error(format!(
                "a board on one line has 9, 16 or 25 numbers, but this one has {}; write any \
                 other size as a block",
                words(line).count()
            )));
        }
    };
    let board = board_of(&cells, cells.len().isqrt())?;
    Ok((Entry { number, line: line.line(), board }, 1))
}

fn has_too_high_a_tile(line: Span<'_>) -> bool {
    words(line).skip(1).any(|cell| cell.number().is_ok_and(|tile: usize| tile > MAX_CELLS))
}

fn instance_number(cell: Span<'_>) -> Result<u64, ParseError> {
    let digits = cell.text().strip_suffix([':', '.']).filter(|digits| !digits.is_empty());
    digits.map_or(cell, |digits| cell.slice(..digits.len())).number()
}

/// The rows of the block that `lines` begin with. It ends once it holds each tile up to some
/// number, unless the next row goes on with only higher ones.
#[inline]
fn height_of_block(lines: &[Span<'_>]) -> Option<usize> {
    let width = cells_of(lines[0]).len();
    let rows = lines.iter().map(|&line| cells_of(line)).take_while(|row| row.len() == width);
    let rows: Vec<_> = rows.take(MAX_CELLS / width + 1).collect();
    (2..=rows.len()).find(|&height| {
        let is_low =
            |&cell: &Span<'_>| tile_of(cell).is_ok_and(|it| usize::from(it) < width * height);
        board_of(&rows[..height].concat(), width).is_ok()
            && rows.get(height).is_none_or(|next| next.iter().any(is_low))
    })
}

#[inline]
fn read_block(lines: &[Span<'_>], height: usize) -> Result<(Entry, usize), ParseError> {
    let (first, width) = (lines[0], cells_of(lines[0]).len());
    let mut cells = Vec::new();
    for &line in lines.iter().take(height) {
        let row = cells_of(line);
        if row.len() != width {
            let (found, first) = (row.len(), first.line());
            return Err(line.error(format!(
                "the block from line {first} needs {height} rows of {width} numbers, but this line \
                 has {found}"
            )));
        }
        cells.extend(row);
    }
    if lines.len() < height {
        cells.iter().try_for_each(|&cell| tile_of(cell).map(drop))?;
        let found = lines.len();
        return Err(first.error(format!(
            "the numbers of this block make no whole board: it has {found} of {height} rows"
        )));
    }
    Ok((Entry { number: None, line: first.line(), board: board_of(&cells, width)? }, height))
}

fn tile_of(cell: Span<'_>) -> Result<u8, ParseError> {
    match cell.text() {
        "." | ".." | "_" | "__" | "-" | "--" | "*" | "x" | "X" | "b" | "B" => Ok(0),
        // As pandas writes a whole number.
        text => cell.slice(..text.strip_suffix(".0").unwrap_or(text).len()).number(),
    }
}

#[inline]
fn board_of(cells: &[Span<'_>], width: usize) -> Result<Board<u128>, ParseError> {
    let tiles: Vec<u8> = cells.iter().map(|&cell| tile_of(cell)).collect::<Result<_, _>>()?;
    Board::with_width(&tiles, width).map_err(|error| match error {
        BoardError::OutOfRange { cell, .. } | BoardError::Repeated { cell, .. } => {
            cells[cell].error(error.to_string())
        }
        _ => cells[0].error(error.to_string()),
    })
}
