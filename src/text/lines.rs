//! The lines of a source that hold data.

use std::iter;

use super::{Source, Span, is_separator};

/// The lines of a [`Source`] that hold something, each without the spaces around it.
///
/// A line of nothing but separators is blank. A `#` that opens a line or follows a separator
/// starts a comment. A tab at either end stays, since it may stand for an empty cell.
///
/// ```
/// use statewalk::text::Source;
///
/// let source = Source::new("mazes.txt", "Two mazes\n#.#\n#..\n\n..#\n");
/// let lines = source.lines().keep_hashes().skip_title(|symbol| "#.".contains(symbol));
/// assert_eq!(lines.blocks().map(|rows| rows.len()).collect::<Vec<_>>(), [2, 1]);
/// ```
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    source: &'a Source,
    rest: &'a str,
    last_number: usize,
    has_comments: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        let has_comments = source.text().contains('#');
        Self { source, rest: source.text(), last_number: 0, has_comments }
    }

    /// Turns comments off, for a format in which `#` is a symbol.
    #[must_use]
    pub fn keep_hashes(self) -> Self {
        Self { has_comments: false, ..self }
    }

    /// Skips the [title lines](Span::is_title) above the data, whose characters `is_symbol` knows.
    ///
    /// If no data follows, nothing is skipped, so the reader's error names the first line.
    #[must_use]
    pub fn skip_title(self, is_symbol: impl Fn(char) -> bool) -> Self {
        let mut below = self.clone();
        while let Some(line) = below.peek() {
            if !line.is_title(&is_symbol) {
                return below;
            }
            below.next();
        }
        self
    }

    /// The next line, without taking it.
    pub fn peek(&self) -> Option<Span<'a>> {
        self.clone().next()
    }

    /// Groups the lines into the blocks that blank lines set apart. A comment ends no block.
    pub fn blocks(mut self) -> impl Iterator<Item = Vec<Span<'a>>> {
        iter::from_fn(move || {
            let mut block = vec![self.next()?];
            while let Some(line) = self.next_raw().filter(|line| !line.is_blank()) {
                block.extend(self.data_of(line));
            }
            Some(block)
        })
    }

    #[inline]
    fn next_raw(&mut self) -> Option<Span<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let (text, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        self.last_number += 1;
        Some(Span::new(self.source, text, self.last_number))
    }

    #[inline]
    fn data_of(&self, line: Span<'a>) -> Option<Span<'a>> {
        let comment = self.has_comments.then(|| comment_start(line.text())).flatten();
        let data = comment.map_or(line, |start| line.slice(..start));
        (!data.is_blank()).then(|| data.narrowed(data.text().trim_matches(' ')))
    }
}

fn comment_start(line: &str) -> Option<usize> {
    let mut hashes = line.match_indices('#').map(|(start, _)| start);
    hashes.find(|&start| line[..start].chars().next_back().is_none_or(is_separator))
}

impl<'a> Iterator for Lines<'a> {
    type Item = Span<'a>;

    #[inline]
    fn next(&mut self) -> Option<Span<'a>> {
        loop {
            let line = self.next_raw()?;
            if let Some(data) = self.data_of(line) {
                return Some(data);
            }
        }
    }
}
