//! Reading what a player sees.

use std::iter::Peekable;
use std::str::FromStr;

use super::below_title;
use crate::puzzles::columns::Columns;
use crate::puzzles::mines::{Position, Size, Square};
use crate::text::{ParseError, Source, Span, is_separator};

const OPTIONS: &str = "--hidden, --flag or --zero";
/// Opens the last line of a file that Minesweeper Explorer has saved.
const EXPLORER_SIGNATURE: &str = "Game created by";

/// What the characters of a position mean, in either letter case. By default digits are clues, `?` and
/// `H` are hidden, and `F` is a flag. Below a header `M` is one too, as Minesweeper Explorer writes it.
///
/// ```
/// use statewalk::puzzles::mines::{Square, Symbols};
/// use statewalk::text::Source;
///
/// let symbols = Symbols::default().with('#', Square::Hidden).with('.', Square::Clue(0));
/// let positions = symbols.read(&Source::new("game.txt", "# 1 .\n# 1 ."))?;
/// assert_eq!(positions[0].to_string(), "?10\n?10");
/// # Ok::<(), statewalk::text::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Symbols {
    added: Vec<(char, Square)>,
}

type Rows<'a> = Peekable<Box<dyn Iterator<Item = Span<'a>> + 'a>>;

impl Symbols {
    /// Gives `symbol` a meaning, in place of any that it had. If it is a space or another separator,
    /// rows must be packed.
    pub fn with(mut self, symbol: char, square: Square) -> Self {
        self.added.push((symbol, square));
        self
    }

    /// The positions in `source`. A `WIDTHxHEIGHTxMINES` header gives the number of mines, and lets
    /// several positions follow one another.
    ///
    /// # Errors
    /// At an unknown symbol, a row of the wrong length, or a board past [`Size::MAX_CELLS`].
    #[inline]
    pub fn read(&self, source: &Source) -> Result<Vec<Position>, ParseError> {
        let mut rows = self.rows(source)?;
        let mut positions = Vec::new();
        let below_header = Self { added: [&[('M', Square::Flag)], &self.added[..]].concat() };
        while let Some(first) = rows.next() {
            positions.push(match self.header(first, rows.peek().copied()) {
                Some(numbers) => below_header.read_below(first, numbers, &mut rows)?,
                None if positions.is_empty() => self.read_bare(first, &mut rows)?,
                None if first.text().starts_with(EXPLORER_SIGNATURE) => continue,
                None if rows.peek().is_some() && first.is_title(|it| below_header.knows(it)) => {
                    continue;
                }
                None => {
                    return Err(first.error("this row is one more than the header above it allows"));
                }
            });
        }
        if positions.is_empty() {
            Err(source.error("there is no position in it"))
        } else {
            Ok(positions)
        }
    }

    fn square(&self, symbol: char) -> Option<Square> {
        let added = self.added.iter().rfind(|(added, _)| added.eq_ignore_ascii_case(&symbol));
        added.map(|&(_, square)| square).or(match symbol {
            '0'..='8' => Some(Square::Clue(symbol as u8 - b'0')),
            '?' | 'H' | 'h' => Some(Square::Hidden),
            'F' | 'f' => Some(Square::Flag),
            _ => None,
        })
    }

    fn knows(&self, symbol: char) -> bool {
        self.square(symbol).is_some()
    }

    #[inline]
    fn rows<'a>(&self, source: &'a Source) -> Result<Rows<'a>, ParseError> {
        let lines = if self.knows('#') { source.lines().keep_hashes() } else { source.lines() };
        let lines = below_title(lines, |symbol| self.knows(symbol));
        let rows: Box<dyn Iterator<Item = _>> = if self.added.iter().any(|&(s, _)| is_separator(s))
        {
            let (first, has_comments) = (lines.peek().map_or(0, Span::line), !self.knows('#'));
            Box::new(source.raw_lines().filter(move |line| {
                let is_above = line.line() < first && !line.is_blank();
                !(line.text().is_empty()
                    || is_above
                    || has_comments && line.text().starts_with('#'))
            }))
        } else {
            self.refuse_hashes_as_cells(source)?;
            Box::new(lines)
        };
        Ok(rows.peekable())
    }

    /// Many programs write `#` for a hidden cell, and such rows must not pass for comments.
    #[inline]
    fn refuse_hashes_as_cells(&self, source: &Source) -> Result<(), ParseError> {
        if self.knows('#') || !source.text().contains('#') {
            return Ok(());
        }
        let is_row =
            |line: &Span| line.symbols().all(|(symbol, _)| symbol == '#' || self.knows(symbol));
        let mut rows = source.lines().keep_hashes().filter(is_row);
        let hash = rows.clone().flat_map(Span::symbols).find(|&(symbol, _)| symbol == '#');
        let width = rows.next().map(|row| row.symbols().count());
        match hash {
            Some((_, hash)) if rows.all(|row| Some(row.symbols().count()) == width) => {
                Err(hash.error("`#` may be a cell or begin a comment").settled_by(OPTIONS))
            }
            _ => Ok(()),
        }
    }

    /// The numbers of a header. Where `x` is a symbol, a line as long as the next one is a row.
    #[inline]
    fn header(&self, line: Span, next: Option<Span>) -> Option<[u64; 3]> {
        let width = |line: Span| line.symbols().count();
        let is_row = self.knows('x') && next.is_none_or(|next| width(next) == width(line));
        let whole = line.dimensions().ok();
        let in_a_cell =
            || line.fields().next().filter(|_| line.fields().count() == 1)?.dimensions().ok();
        whole.or_else(in_a_cell).filter(|_| !is_row)
    }

    #[inline]
    fn read_below(
        &self,
        header: Span,
        numbers: [u64; 3],
        rows: &mut Rows,
    ) -> Result<Position, ParseError> {
        let [width, height, mines] =
            numbers.map(|number| usize::try_from(number).unwrap_or(usize::MAX));
        let size = Size::new(width, height).map_err(|cause| header.error(cause.to_string()))?;
        let (mut squares, columns) = (Vec::new(), &mut Columns::default());
        for found in 0..height {
            let short =
                || header.error(format!("{header} promises {height} rows, but {found} follow"));
            self.read_row(
                rows.next().ok_or_else(short)?,
                Some((width, header)),
                columns,
                &mut squares,
            )?;
        }
        Ok(position(size, &squares).with_mines(Some(mines)))
    }

    #[inline]
    fn read_bare(&self, first: Span, rows: &mut Rows) -> Result<Position, ParseError> {
        let (mut squares, columns) = (Vec::new(), &mut Columns::default());
        self.read_row(first, None, columns, &mut squares)?;
        let width = squares.len();
        let mut height = 1;
        for row in rows {
            self.read_row(row, Some((width, first)), columns, &mut squares)?;
            height += 1;
        }
        let size = Size::new(width, height).map_err(|cause| first.error(cause.to_string()))?;
        Ok(position(size, &squares))
    }

    /// `width` is the length that the row must have, and the line that says so.
    #[inline]
    fn read_row(
        &self,
        row: Span,
        width: Option<(usize, Span)>,
        columns: &mut Columns,
        squares: &mut Vec<Square>,
    ) -> Result<(), ParseError> {
        let before = squares.len();
        for (at, symbol) in row.text().char_indices() {
            let place = row.slice(at..at + symbol.len_utf8());
            match self.square(symbol) {
                Some(_) if squares.len() == Size::MAX_CELLS => {
                    return Err(
                        place.error(format!("a position has at most {} cells", Size::MAX_CELLS))
                    );
                }
                Some(square) => squares.push(square),
                None if is_separator(symbol) || symbol == '"' => {}
                None if symbol == '9' => return Err(place.error("no cell has 9 mines around it")),
                None => {
                    let cause =
                        format!("{place} is not a digit, `?` or `H` (hidden), or `F` (a flag)");
                    return Err(place.error(cause).settled_by(OPTIONS));
                }
            }
        }
        match (width, squares.len() - before) {
            (Some((width, by)), cells) if cells != width => Err(row.error(format!(
                "this row is {cells} wide, but line {} makes the board {width} wide",
                by.line()
            ))),
            _ => columns.check(row, |symbol| self.knows(symbol), "write a digit or `?` in each"),
        }
    }
}

fn position(size: Size, squares: &[Square]) -> Position {
    let mut position = Position::hidden(size);
    size.cells().zip(squares).for_each(|(cell, &square)| position[cell] = square);
    position
}

/// Reads one position with the default [`Symbols`].
impl FromStr for Position {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let source = Source::new("position", text);
        let [position] = Symbols::default()
            .read(&source)?
            .try_into()
            .map_err(|_| source.error("there are several"))?;
        Ok(position)
    }
}
