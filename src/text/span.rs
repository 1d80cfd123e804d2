//! A piece of text that knows its place.

use std::fmt::{self, Write};
use std::iter;
use std::slice::SliceIndex;
use std::str::FromStr;

use super::source::NOT_UTF_8;
use super::{ParseError, Source, is_separator};

/// A line, a field or a symbol of a [`Source`].
///
/// It displays as an error should quote it: in backticks, cut short if it is long, and with
/// control characters escaped. [`text`](Self::text) is the text itself.
///
/// ```
/// use statewalk::text::Source;
///
/// let source = Source::new("order.txt", "board 30x16");
/// let size = source.whole().fields().last().unwrap();
/// assert_eq!(size.dimensions()?, [30, 16]);
/// let error = size.error(format!("{size} is too wide"));
/// assert_eq!(error.to_string(), "order.txt, line 1, column 7: `30x16` is too wide");
/// # Ok::<(), statewalk::text::ParseError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Span<'a> {
    source: &'a Source,
    /// Always a slice of the source's text, so its address gives the column.
    text: &'a str,
    line: usize,
}

impl<'a> Span<'a> {
    #[inline]
    pub(super) fn new(source: &'a Source, text: &'a str, line: usize) -> Self {
        Self { source, text, line }
    }

    #[inline]
    pub(super) fn narrowed(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// The text itself.
    #[inline]
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The number of its line, from 1.
    #[inline]
    pub fn line(self) -> usize {
        self.line
    }

    /// The column of its first character, from 1. This counts along the line.
    pub fn column(self) -> usize {
        let before = &self.source.text()[..self.offset()];
        before.chars().rev().take_while(|&symbol| symbol != '\n').count() + 1
    }

    /// An error at this place. If the span holds bytes that were no text, they are the cause.
    #[cold]
    pub fn error(self, cause: impl Into<String>) -> ParseError {
        self.intact().err().unwrap_or_else(|| self.place(self.source.error(cause)))
    }

    fn place(self, error: ParseError) -> ParseError {
        if self.source.has_lines() { error.at(self.line, self.column()) } else { error }
    }

    /// The span itself, for a reader that takes any text as data, such as a name.
    ///
    /// # Errors
    /// If it holds bytes that [`Source::decode`] had to replace.
    #[inline]
    pub fn intact(self) -> Result<Self, ParseError> {
        let damage = self.source.is_damaged().then(|| self.text.find(char::REPLACEMENT_CHARACTER));
        match damage.flatten() {
            Some(at) => Err(self.slice(at..).place(self.source.error(NOT_UTF_8))),
            None => Ok(self),
        }
    }

    /// The span from its start to the end of `last`, which may lie on a later line.
    ///
    /// # Panics
    /// If `last` ends before it begins, or is of another source.
    #[must_use]
    pub fn through(self, last: Self) -> Self {
        assert!(std::ptr::eq(self.source, last.source), "the spans are of one source");
        self.narrowed(&self.source.text()[self.offset()..last.offset() + last.text.len()])
    }

    fn offset(self) -> usize {
        self.text.as_ptr().addr() - self.source.text().as_ptr().addr()
    }

    /// The part at a range of byte offsets.
    ///
    /// # Panics
    /// Where slicing the text would.
    #[inline]
    #[must_use]
    pub fn slice(self, bytes: impl SliceIndex<str, Output = str>) -> Self {
        self.narrowed(&self.text[bytes])
    }

    /// Without the white space around it.
    #[inline]
    #[must_use]
    pub fn trim(self) -> Self {
        self.narrowed(self.text.trim_ascii())
    }

    /// Whether it is `word`, in either letter case.
    pub fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// Whether it holds nothing but separators and the quotes of empty cells.
    #[inline]
    pub fn is_blank(self) -> bool {
        self.text.bytes().all(is_filler)
    }

    /// The items that runs of separators set apart, without a spreadsheet's double quotes.
    /// None is empty.
    #[inline]
    pub fn fields(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = self.text;
        iter::from_fn(move || {
            rest = &rest[rest.bytes().position(|byte| !is_filler(byte))?..];
            let field;
            (field, rest) = rest.split_at(rest.bytes().position(is_filler).unwrap_or(rest.len()));
            Some(self.narrowed(field))
        })
    }

    /// The parts between the characters that `is_gap` picks. None is empty.
    pub fn split(self, is_gap: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        let parts = self.text.split(is_gap).filter(|part| !part.is_empty());
        parts.map(move |part| self.narrowed(part))
    }

    /// The cells between one `delimiter` and the next, trimmed and without double quotes around
    /// them. Empty cells count. For a delimiter inside quotes, slice the line yourself.
    pub fn cells(self, delimiter: char) -> impl Iterator<Item = Self> + Clone {
        let cells = self.text.split(delimiter);
        cells.map(move |cell| self.narrowed(cell.trim_ascii().trim_matches('"').trim_ascii()))
    }

    /// Each character but separators and double quotes, with its place, so that packed and
    /// spaced rows read alike.
    #[inline]
    pub fn symbols(self) -> impl Iterator<Item = (char, Self)> + Clone {
        let symbols = self.text.char_indices();
        symbols
            .filter(|&(_, symbol)| !u8::try_from(symbol).is_ok_and(is_filler))
            .map(move |(start, symbol)| (symbol, self.slice(start..start + symbol.len_utf8())))
    }

    /// The number that it spells.
    ///
    /// # Errors
    /// If it spells none that a `T` can hold. Floats include `NaN` and `inf`.
    #[inline]
    pub fn number<T: FromStr>(self) -> Result<T, ParseError> {
        self.text.parse().map_err(|_| self.no_number("0.5".parse::<T>().is_ok()))
    }

    #[cold]
    fn no_number(self, allows_fractions: bool) -> ParseError {
        let digits = self.text.strip_prefix(['-', '+']).unwrap_or(self.text);
        let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        self.error(match (is_whole, allows_fractions) {
            (true, _) => format!("{self} is out of range"),
            (false, true) => format!("{self} is not a number"),
            (false, false) => format!("{self} is not a whole number"),
        })
    }

    /// The `N` whole numbers of a size such as `WIDTHxHEIGHT`, joined by `x`, `X` or `×`.
    /// The caller decides whether they may be zero, and how large.
    ///
    /// # Errors
    /// If it is not `N` such numbers.
    pub fn dimensions<const N: usize>(self) -> Result<[u64; N], ParseError> {
        let parts = self.text.split(['x', 'X', '×']).take(N + 1);
        let numbers: Option<Vec<u64>> = parts.map(|part| part.trim().parse().ok()).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
            self.error(format!("{self} is not a size such as {}", ["8"; N].join("x")))
        })
    }
}

/// Whether a byte stands between items, and is never part of one.
#[inline]
fn is_filler(byte: u8) -> bool {
    is_separator(char::from(byte)) || matches!(byte, b'"' | b'\n')
}

impl fmt::Display for Span<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 60;

        let mut symbols = self.text.chars();
        out.write_char('`')?;
        for symbol in symbols.by_ref().take(LONGEST) {
            if symbol.is_control() {
                write!(out, "{}", symbol.escape_default())?;
            } else {
                out.write_char(symbol)?;
            }
        }
        out.write_str(if symbols.next().is_some() { "...`" } else { "`" })
    }
}

impl fmt::Debug for Span<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{self} on line {}", self.line)
    }
}
