//! Telling a title from a line of data with a slip in it.

use super::{Span, is_separator};

impl Span<'_> {
    /// Whether this line is a title and not data, whose characters `is_symbol` knows.
    ///
    /// A title has a word in it, three or more letters of which two different ones are no symbols,
    /// and strange characters make up more than a third of it. So a data line with a slip or two is
    /// no title, nor is a row of a table with one bad cell, and its reader reports it. Unless they
    /// consist of symbols, a label (`No. 5`), a size (`9x9`), a date and an underline are titles too.
    pub fn is_title(self, is_symbol: impl Fn(char) -> bool) -> bool {
        let strange = |text: &str| {
            text.chars().filter(|&symbol| !is_separator(symbol) && !is_symbol(symbol)).count()
        };
        let text = self.text().trim_matches(|symbol| is_separator(symbol) || symbol == '"');
        // Counting bytes lets in the shorter words of other scripts.
        let mut words = text.split(|symbol| !is_letter(symbol));
        let has_two_strange = |word: &str| {
            let mut letters = word.chars().filter(|&letter| !is_symbol(letter));
            letters.next().is_some_and(|first| letters.any(|it| !it.eq_ignore_ascii_case(&first)))
        };
        let is_prose = words.any(|word| word.len() >= 3 && has_two_strange(word))
            && 3 * strange(text) > self.symbols().count();
        let (fields, slips) =
            (self.fields().count(), self.fields().filter(|it| strange(it.text()) > 0));
        let is_row = slips.count() == 1 && (fields > 3 || fields == 3 && !text.contains(' '));
        is_prose && !is_row
            || label(text).is_some_and(|word| strange(word) > 0)
            || (is_size(text) || is_date(text) || is_underline(text)) && strange(text) > 0
    }
}

/// A character that could not be decoded is most likely an accented letter.
fn is_letter(symbol: char) -> bool {
    symbol.is_alphabetic() || symbol == char::REPLACEMENT_CHARACTER
}

fn is_short_number(text: &str) -> bool {
    (1..=4).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The word of a line such as `Q1` or `No. 5`.
fn label(text: &str) -> Option<&str> {
    let (word, rest) = text.split_at(text.find(|symbol| !is_letter(symbol))?);
    let number = rest.strip_prefix(". ").or(rest.strip_prefix(['.', ' '])).unwrap_or(rest);
    is_short_number(number).then_some(word)
}

fn is_size(text: &str) -> bool {
    text.split_once(['x', 'X', '×']).is_some_and(|(a, b)| is_short_number(a) && is_short_number(b))
}

#[inline]
fn is_date(text: &str) -> bool {
    let parts: Vec<_> = text.splitn(4, ['-', '/', '.']).collect();
    parts.len() == 3
        && parts.iter().all(|part| is_short_number(part))
        && parts.iter().filter(|part| part.len() == 4).count() == 1
}

fn is_underline(text: &str) -> bool {
    text.len() >= 3 && [b'=', b'-', b'~'].iter().any(|&stroke| text.bytes().all(|it| it == stroke))
}
