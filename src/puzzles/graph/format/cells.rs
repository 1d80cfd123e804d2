//! Splitting a line into cells, with CSV's quotes.

use std::borrow::Cow;
use std::iter;

use smallvec::SmallVec;

use crate::puzzles::graph::decimal::{Decimal, Flaw};
use crate::text::{ParseError, Source, Span, is_separator};

/// What sets the columns of an edge list apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Separator {
    /// Semicolons. A comma in a cost is then the decimal point.
    Semicolon,
    /// Single tabs.
    Tab,
    /// Commas.
    Comma,
    /// Runs of spaces and tabs.
    Space,
}

/// What opens a comment.
pub(super) const MARKS: [char; 2] = ['#', '%'];
/// The most lines that one quoted name may run over.
const MOST_LINES_OF_A_NAME: usize = 100;

/// The lines that are not blank and not surely comments. Lines that a quoted name runs over come as
/// one. A name may hold a `#`, so a comment at the end of a line is left to [`Separator::split`].
pub(super) fn lines(source: &Source) -> impl Iterator<Item = Span<'_>> + Clone {
    let (mut lines, has_quotes) = (source.lines().keep_hashes(), source.text().contains('"'));
    iter::from_fn(move || {
        let line = lines.find(|&line| !is_comment(line))?;
        if !has_quotes || !opens_quote(line) {
            return Some(line);
        }
        let mut below = lines.clone();
        let mut joined = below.by_ref().take(MOST_LINES_OF_A_NAME).map(|last| line.through(last));
        joined.find(|&joined| !opens_quote(joined)).inspect(|_| lines = below).or(Some(line))
    })
}

/// Whether a line begins with a mark, and so is a comment or an edge from a name such as `#rust`.
#[inline]
pub(super) fn is_marked(line: Span<'_>) -> bool {
    line.trim().text().starts_with(MARKS)
}

#[inline]
fn is_comment(line: Span<'_>) -> bool {
    let rest = line.trim().text().strip_prefix(MARKS);
    rest.is_some_and(|rest| !rest.starts_with(|it: char| it.is_alphanumeric() || it == '_'))
}

/// Whether the text ends inside a cell that begins with a quote.
fn opens_quote(line: Span<'_>) -> bool {
    let (mut is_open, mut may_open) = (false, true);
    for symbol in line.text().chars() {
        let toggles = symbol == '"' && (is_open || may_open);
        if symbol == '#' && may_open && !is_open {
            return false;
        }
        is_open ^= toggles;
        may_open = toggles || is_separator(symbol);
    }
    is_open
}

pub(super) type Cells<'a> = SmallVec<[Cell<'a>; 4]>;

impl Separator {
    /// In the order of their claim to a line that holds several.
    pub(super) const ALL: [Self; 4] = [Self::Semicolon, Self::Tab, Self::Comma, Self::Space];

    #[inline]
    pub(super) fn matches(self, byte: u8) -> bool {
        match self {
            Self::Semicolon => byte == b';',
            Self::Tab => byte == b'\t',
            Self::Comma => byte == b',',
            Self::Space => byte == b' ' || byte == b'\t',
        }
    }

    /// The cells of a line, without its comment and without empty cells at its end.
    pub(super) fn split(self, line: Span<'_>) -> Result<Cells<'_>, ParseError> {
        let is_padding = |byte| byte == b' ' || (byte == b'\t' && self != Self::Tab);
        let unpadded = |text: &str| text.bytes().take_while(|&byte| is_padding(byte)).count();
        let (mut cells, mut rest) = (Cells::new(), line);
        loop {
            rest = rest.slice(unpadded(rest.text())..);
            let is_quoted = rest.text().starts_with('"');
            let inside = if is_quoted { closing_quote(rest)? } else { 0 };
            let end = self.end_of_cell(rest.text(), inside, cells.len());
            let span = if is_quoted { rest.slice(1..inside) } else { rest.slice(..end).trim() };
            if is_quoted && !rest.slice(inside + 1..end).trim().text().is_empty() {
                return Err(rest.slice(inside + 1..).error("text follows a closing quote"));
            }
            cells.push(Cell { span, is_quoted });
            match rest.text().as_bytes().get(end) {
                None | Some(b'#') => break,
                Some(_) => rest = rest.slice(end + 1..),
            }
        }
        while cells.last().is_some_and(|cell| cell.is_empty()) {
            cells.pop();
        }
        Ok(cells)
    }

    /// Where a separator or a comment ends the cell in `column`. In a name such as `Gate #3`
    /// or `#rust`, only a `#` that stands alone opens a comment.
    #[inline]
    fn end_of_cell(self, text: &str, from: usize, column: usize) -> usize {
        let bytes = text.as_bytes();
        let opens_comment = |at: usize| {
            (at == 0 || bytes[at - 1].is_ascii_whitespace())
                && ((column >= 2 && (at > 0 || self == Self::Space))
                    || bytes.get(at + 1).is_none_or(|&b| b == b' '))
        };
        let ends =
            |&at: &usize| self.matches(bytes[at]) || (bytes[at] == b'#' && opens_comment(at));
        (from..bytes.len()).find(ends).unwrap_or(bytes.len())
    }
}

/// The offset of the quote that closes the one at the start. A doubled quote closes nothing.
fn closing_quote(cell: Span<'_>) -> Result<usize, ParseError> {
    let mut quotes = cell.text().match_indices('"').map(|(at, _)| at).skip(1).peekable();
    while let Some(at) = quotes.next() {
        if quotes.next_if_eq(&(at + 1)).is_none() {
            return Ok(at);
        }
    }
    Err(cell.error("this quote is not closed"))
}

/// One cell, without the quotes around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a> {
    pub(super) span: Span<'a>,
    pub(super) is_quoted: bool,
}

impl<'a> Cell<'a> {
    pub(super) fn is_empty(self) -> bool {
        self.span.text().is_empty()
    }

    /// Its name, unless the file's encoding has damaged that.
    #[inline]
    pub(super) fn node(self) -> Result<Cow<'a, str>, ParseError> {
        self.span.intact().map(|_| self.name())
    }

    #[inline]
    pub(super) fn name(self) -> Cow<'a, str> {
        match self.span.trim().text() {
            text if self.is_quoted && text.contains('"') => text.replace("\"\"", "\"").into(),
            text => text.into(),
        }
    }

    /// Whether it holds one of `symbols` without quotes to protect it.
    pub(super) fn exposes(self, symbols: &[char]) -> bool {
        !self.is_quoted && self.span.text().contains(symbols)
    }

    /// Whether it is written as a number, even one that no cost may be.
    pub(super) fn is_number(self) -> bool {
        Decimal::parse(self.span.trim().text()) != Err(Flaw::Malformed)
    }

    /// Whether it seems meant as a cost, perhaps with a slip or a unit in it.
    pub(super) fn resembles_cost(self) -> bool {
        let text = self.span.trim().text();
        let is_date = text.matches(['-', '/', '.', ':']).count() > 1 && text.len() >= 8;
        self.is_number()
            || text.starts_with(|it: char| it.is_numeric() || "#$€£~?".contains(it)) && !is_date
    }

    /// The cost or the estimate that it spells; `what` says which, for the error.
    #[inline]
    pub(super) fn decimal(self, what: &str, separator: Separator) -> Result<Decimal, ParseError> {
        let span = self.span.trim();
        if separator != Separator::Semicolon && may_group_thousands(span.text(), ',') {
            let fix = "write it with a decimal point or with no comma";
            return Err(
                span.error(format!("the comma in {span} may mark thousands or decimals; {fix}"))
            );
        }
        Decimal::parse(span.text()).map_err(|flaw| span.error(format!("the {what} {span} {flaw}")))
    }
}

/// Whether a number such as `1,500` can be read in two ways.
#[inline]
pub(super) fn may_group_thousands(number: &str, mark: char) -> bool {
    (5..=7).contains(&number.len())
        && !number.starts_with('0')
        && number.split_once(mark).is_some_and(|(before, after)| {
            after.len() == 3
                && before.bytes().chain(after.bytes()).all(|byte| byte.is_ascii_digit())
        })
}
