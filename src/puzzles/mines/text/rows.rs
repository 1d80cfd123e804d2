//! Reading fields of any size, a row at a time.

use std::iter::Peekable;
use std::{fmt, mem};

use super::format::{data_lines, is_frame_edge, is_header, is_symbol, spaced_lines};
use super::{Format, Style};
use crate::puzzles::columns::Columns;
use crate::text::{ParseError, Source, Span, is_separator};

/// The rows of all the fields in a text. It holds one row at a time.
///
/// ```
/// use statewalk::puzzles::mines::{FieldRows, Format, Numbering};
/// use statewalk::text::Source;
///
/// let source = Source::new("field.txt", "x * *");
/// let mut rows = FieldRows::new(&source, Format::detect(&source)?);
/// let row = rows.next_row()?.unwrap();
///
/// let (mut numbering, mut out) = (Numbering::new(3, row.style.mine()), Vec::new());
/// numbering.push(row.mines);
/// row.style.write_row(numbering.finish().unwrap(), true, &mut out);
/// assert_eq!(out, b"x 1 0\n");
/// # Ok::<(), statewalk::text::ParseError>(())
/// ```
pub struct FieldRows<'a> {
    lines: Peekable<Box<dyn Iterator<Item = Span<'a>> + 'a>>,
    style: Style,
    inside: Inside<'a>,
    /// The width of the current field, and the line that set it.
    width: Option<(usize, usize)>,
    is_first: bool,
    columns: Columns,
    mines: Vec<bool>,
}

/// One row of a field.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Row<'r> {
    /// `true` for each mine. It is never empty, and as long as the other rows of its field.
    pub mines: &'r [bool],
    /// Whether it begins a field.
    pub is_first: bool,
    /// How its field is written.
    pub style: Style,
}

/// What the next row belongs to.
#[derive(Clone, Copy)]
enum Inside<'a> {
    Nothing,
    /// A field with a row on each line, up to the end.
    Lines,
    /// A field with this header, and this many rows to come.
    Counted(Span<'a>, u64),
    /// A frame that this edge opens.
    Frame(Span<'a>),
    /// The rest of a line of rows joined by `|`.
    Joined(Span<'a>),
    /// What follows `0 0`.
    Trailer,
}

impl<'a> FieldRows<'a> {
    /// The rows of `source`, read as `format`.
    #[inline]
    pub fn new(source: &'a Source, format: Format) -> Self {
        let lines = data_lines(source);
        let is_framed = format == Format::Exercism && lines.peek().is_some_and(is_frame_edge);
        let has_x =
            || lines.clone().any(|line| line.text().contains('x') || line.text().contains('X'));
        let is_x = format == Format::Pwc || format == Format::Dots && has_x();
        let style =
            Style { format, mine: if is_x { b'x' } else { b'*' }, is_framed, ..Style::default() };
        let lines: Box<dyn Iterator<Item = _>> = match format {
            Format::Exercism if !is_framed => Box::new(spaced_lines(source)),
            _ => Box::new(lines),
        };
        let (lines, inside) = (lines.peekable(), Inside::Nothing);
        let (columns, mines) = Default::default();
        Self { lines, style, inside, width: None, is_first: true, columns, mines }
    }

    /// The next row, or `None` after the last.
    ///
    /// # Errors
    /// At a strange symbol, a row of the wrong length, or a field that breaks off.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, ParseError> {
        let Some(row) = self.next_span()? else { return Ok(None) };
        self.read_cells(row)?;
        let cells = self.mines.len();
        let (width, line) = *self.width.get_or_insert((cells, row.line()));
        if cells == 0 {
            return Err(row.error("this row has no cells"));
        } else if cells != width {
            return Err(row.error(format!(
                "this row is {cells} wide, but line {line} makes the field {width} wide"
            )));
        }
        let is_first = mem::take(&mut self.is_first);
        if is_first && self.style.format != Format::Exercism {
            let inner = row.text().trim_matches(is_separator);
            self.style.separator = inner.bytes().find(|&byte| is_separator(byte.into()));
        }
        Ok(Some(Row { mines: &self.mines, is_first, style: self.style }))
    }

    /// After the last row: the first line below a closing `0 0`, which is not read.
    pub fn unread(&mut self) -> Option<Span<'a>> {
        self.lines.peek().copied()
    }

    #[inline]
    fn next_span(&mut self) -> Result<Option<Span<'a>>, ParseError> {
        loop {
            match self.inside {
                Inside::Trailer => return Ok(None),
                Inside::Nothing => match self.lines.peek() {
                    Some(&line) if self.width.is_some() && line.is_title(is_symbol) => {
                        self.lines.next();
                        self.lines
                            .peek()
                            .ok_or_else(|| line.error("no field follows this title"))?;
                    }
                    Some(&line) => self.begin_field(line)?,
                    None => return Ok(None),
                },
                Inside::Lines if self.style.format == Format::Exercism => {
                    return Ok(self.lines.next());
                }
                Inside::Lines => return Ok(self.next_line()?.map(without_outer_bars)),
                Inside::Counted(_, 0) => self.inside = Inside::Nothing,
                Inside::Counted(header, left) => {
                    self.inside = Inside::Counted(header, left - 1);
                    let missing = || {
                        header.error(format!(
                            "the field ends {left} short of the rows that {header} promises"
                        ))
                    };
                    return self
                        .next_line()?
                        .filter(|&line| !is_header(line))
                        .map(Some)
                        .ok_or_else(missing);
                }
                Inside::Frame(top) => {
                    let line = self
                        .lines
                        .next()
                        .ok_or_else(|| top.error("this frame is never closed"))?
                        .trim();
                    let text = line.text();
                    if text.len() >= 2 && text.starts_with('|') && text.ends_with('|') {
                        return Ok(Some(line.slice(1..text.len() - 1)));
                    } else if text != top.text() || self.is_first {
                        return Err(line.error(format!(
                            "{line} is not a row between two `|`, or a fitting end of the frame"
                        )));
                    }
                    self.inside = Inside::Nothing;
                }
                Inside::Joined(rest) => {
                    let bar = rest.text().find('|');
                    self.inside =
                        bar.map_or(Inside::Nothing, |bar| Inside::Joined(rest.slice(bar + 1..)));
                    return Ok(Some(rest.slice(..bar.unwrap_or(rest.text().len())).trim()));
                }
            }
        }
    }

    #[inline]
    fn next_line(&mut self) -> Result<Option<Span<'a>>, ParseError> {
        let (line, format) = (self.lines.next(), self.style.format);
        if let Some(line) = line.filter(|&line| !is_header(line)) {
            self.columns.check(
                line,
                |symbol| symbol != '|' && is_symbol(symbol),
                format.legend(),
            )?;
        }
        Ok(line)
    }

    /// Looks at the first line of a field, and takes it unless it is an ordinary row.
    #[inline]
    fn begin_field(&mut self, line: Span<'a>) -> Result<(), ParseError> {
        let follows_another = self.width.take().is_some();
        (self.is_first, self.columns) = (true, Columns::default());
        self.inside = match self.style.format {
            Format::Uva => self.read_header(line)?,
            Format::Exercism if !self.style.is_framed => Inside::Lines,
            Format::Exercism if is_frame_edge(line) => {
                self.width = Some((line.trim().text().len() - 2, line.line()));
                Inside::Frame(line.trim())
            }
            Format::Exercism => return Err(line.error(format!("{line} is outside the frame"))),
            _ => {
                let rows = without_outer_bars(line);
                match rows.text().find('|').map(|bar| rows.slice(..bar).symbols().count()) {
                    Some(2..) => Inside::Joined(rows),
                    _ if follows_another => {
                        return Err(line.error(
                            "`|` joins rows, not cells, and a field of such rows is one line",
                        ));
                    }
                    Some(_) => Inside::Joined(rows),
                    None => Inside::Lines,
                }
            }
        };
        self.style.is_joined = matches!(self.inside, Inside::Joined(_));
        self.lines.next_if(|_| !matches!(self.inside, Inside::Lines));
        Ok(())
    }

    #[inline]
    fn read_header(&mut self, line: Span<'a>) -> Result<Inside<'a>, ParseError> {
        if !is_header(line) {
            return Err(line.error(format!("{line} stands where a `ROWS COLUMNS` header should")));
        }
        match line.fields().map(Span::number).collect::<Result<Vec<usize>, _>>()?[..] {
            [0, 0] => Ok(Inside::Trailer),
            [rows, columns] if rows > 0 && columns > 0 => {
                self.width = Some((columns, line.line()));
                Ok(Inside::Counted(line, rows as u64))
            }
            _ => Err(line.error(format!("a field of {line} has no cells"))),
        }
    }

    #[expect(clippy::needless_bitwise_bool, reason = "without branches the loops are vectorised")]
    #[inline]
    fn read_cells(&mut self, row: Span) -> Result<(), ParseError> {
        let format = self.style.format;
        let ([a, b, c], empty) = format.symbols();
        let is_cell = |byte: u8| (byte == a) | (byte == b) | (byte == c) | (byte == empty);
        let bytes = row.text().as_bytes();
        self.mines.clear();

        // Packed rows, and rows with one space between cells, take no step for each byte.
        if bytes.iter().fold(true, |all, &byte| all & is_cell(byte)) {
            self.mines.extend(bytes.iter().map(|&byte| byte != empty));
            return Ok(());
        }
        if let (pairs, &[last]) = bytes.as_chunks()
            && pairs
                .iter()
                .fold(is_cell(last), |all, &[cell, gap]| all & is_cell(cell) & (gap == b' '))
        {
            self.mines.extend(pairs.iter().map(|&[cell, _]| cell != empty).chain([last != empty]));
            return Ok(());
        }
        for (at, symbol) in row.text().char_indices() {
            if symbol.is_ascii() && is_cell(symbol as u8) {
                self.mines.push(symbol as u8 != empty);
            } else if format == Format::Exercism || !(is_separator(symbol) || symbol == '"') {
                let strange = row.slice(at..at + symbol.len_utf8());
                return Err(
                    strange.error(format!("{strange} is not a cell: here {}", format.legend()))
                );
            }
        }
        Ok(())
    }
}

fn without_outer_bars(line: Span) -> Span {
    let is_outer = |symbol| symbol == '|' || is_separator(symbol);
    let rest = line.slice(line.text().len() - line.text().trim_start_matches(is_outer).len()..);
    rest.slice(..rest.text().trim_end_matches(is_outer).len())
}

impl fmt::Debug for FieldRows<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("FieldRows").field("style", &self.style).finish_non_exhaustive()
    }
}
