//! Telling the formats of a field apart, and writing numbers in the style of the input.

use super::below_title;
use crate::text::{Lines, ParseError, Source, Span};

/// A way to write a field as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `x` is a mine and `*` is empty. Rows may be joined by `|`.
    Pwc,
    /// Fields of `*` for a mine and `.`, each below a `ROWS COLUMNS` header, up to `0 0`.
    Uva,
    /// `*` or `x` is a mine and `.` is empty.
    Dots,
    /// `*` is a mine and a space is empty, perhaps in a `+--+` frame.
    Exercism,
}

impl Format {
    /// The format that `source` is in.
    ///
    /// # Errors
    /// If it holds no field, or could be read in two ways.
    #[inline]
    pub fn detect(source: &Source) -> Result<Self, ParseError> {
        let lines = data_lines(source);
        let first = lines.peek().ok_or_else(|| source.error("there is no field in it"))?;
        if is_header(first) {
            return Ok(Self::Uva);
        } else if is_frame_edge(first) {
            return Ok(Self::Exercism);
        }
        let has = |symbols: &[char]| {
            lines.clone().any(|line| symbols.iter().any(|&symbol| line.text().contains(symbol)))
        };
        let ambiguous = |cause: &str| Err(first.error(cause).settled_by("--format"));
        match (has(&['x', 'X']), has(&['*']), has(&['.'])) {
            (true, true, true) => ambiguous("with both `x` and `.`, `*` may be a mine or empty"),
            (_, _, true) => Ok(Self::Dots),
            (true, _, _) | (_, false, _) => Ok(Self::Pwc),
            _ if has_significant_spaces(source) => Ok(Self::Exercism),
            _ => ambiguous("`*` may be an empty cell (pwc) or a mine (dots, exercism)"),
        }
    }

    /// The bytes for a mine, in both cases, and for an empty cell.
    pub(super) fn symbols(self) -> ([u8; 3], u8) {
        match self {
            Self::Pwc => (*b"xXx", b'*'),
            Self::Uva => (*b"***", b'.'),
            Self::Dots => (*b"xX*", b'.'),
            Self::Exercism => (*b"***", b' '),
        }
    }

    pub(super) fn legend(self) -> &'static str {
        match self {
            Self::Pwc => "`x` is a mine and `*` is empty",
            Self::Uva => "`*` is a mine and `.` is empty",
            Self::Dots => "`*` or `x` is a mine and `.` is empty",
            Self::Exercism => "`*` is a mine and a space is empty",
        }
    }
}

#[inline]
pub(super) fn data_lines(source: &Source) -> Lines<'_> {
    below_title(source.lines(), is_symbol)
}

pub(super) fn is_symbol(symbol: char) -> bool {
    "xX*.|".contains(symbol)
}

/// The rows of a field without a frame in which spaces are data.
pub(super) fn spaced_lines(source: &Source) -> impl Iterator<Item = Span<'_>> + Clone {
    let is_data = |line: &Span| !line.text().is_empty() && !line.trim().text().starts_with('#');
    source.raw_lines().filter(is_data).skip_while(|line| line.is_title(|symbol| symbol == '*'))
}

pub(super) fn is_header(line: Span) -> bool {
    let is_number = |field: Span| field.text().bytes().all(|byte| byte.is_ascii_digit());
    line.fields().all(is_number) && line.fields().count() == 2
}

pub(super) fn is_frame_edge(line: Span) -> bool {
    let inside = line.trim().text().strip_prefix('+').and_then(|rest| rest.strip_suffix('+'));
    inside.is_some_and(|inside| inside.bytes().all(|byte| byte == b'-'))
}

/// Whether rows of stars are equally long, and their spaces do more than set the stars apart.
#[inline]
fn has_significant_spaces(source: &Source) -> bool {
    let mut rows = spaced_lines(source).map(Span::text);
    let Some(first) = rows.clone().next() else { return false };
    rows.clone()
        .all(|row| row.len() == first.len() && row.bytes().all(|byte| b"* ".contains(&byte)))
        && rows.any(|row| row != first || row.trim().contains("  "))
}

/// How a field was written, so that its numbers can be written in the same way.
///
/// [`FieldRows`](super::FieldRows) has an example. The default is packed rows with `x` for a mine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub(super) format: Format,
    pub(super) mine: u8,
    pub(super) separator: Option<u8>,
    pub(super) is_joined: bool,
    pub(super) is_framed: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            format: Format::Pwc,
            mine: b'x',
            separator: None,
            is_joined: false,
            is_framed: false,
        }
    }
}

impl Style {
    /// The byte that shows a mine.
    pub fn mine(self) -> u8 {
        self.mine
    }

    /// Writes what goes before the field with this index, counted from 0.
    pub fn write_head(self, index: usize, width: usize, out: &mut Vec<u8>) {
        if index > 0 && !self.is_joined {
            out.push(b'\n');
        }
        if self.format == Format::Uva {
            out.extend(format!("Field #{}:\n", index + 1).bytes());
        }
        self.write_edge(width, out);
    }

    /// Writes a row from [`Numbering`](crate::puzzles::mines::Numbering), and after the last row what
    /// ends the field.
    pub fn write_row(self, numbers: &[u8], is_last: bool, out: &mut Vec<u8>) {
        out.extend(self.is_framed.then_some(b'|'));
        if self.format == Format::Exercism {
            out.extend(numbers.iter().map(|&number| if number == b'0' { b' ' } else { number }));
        } else if let (Some(separator), Some((last, others))) =
            (self.separator, numbers.split_last())
        {
            out.extend(others.iter().flat_map(|&number| [number, separator]));
            out.push(*last);
        } else {
            out.extend(numbers);
        }
        out.extend(self.is_framed.then_some(b'|'));
        out.extend(match (self.is_joined && !is_last, self.separator) {
            (true, Some(_)) => &b" | "[..],
            (true, None) => b"|",
            (false, _) => b"\n",
        });
        if is_last {
            self.write_edge(numbers.len(), out);
        }
    }

    fn write_edge(self, width: usize, out: &mut Vec<u8>) {
        if self.is_framed {
            out.extend(format!("+{}+\n", "-".repeat(width)).bytes());
        }
    }
}
