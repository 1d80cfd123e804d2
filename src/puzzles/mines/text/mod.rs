//! Reading fields and positions.
//!
//! `format` tells the text formats of a field apart, `rows` reads them a row at a time, `mbf` reads
//! the binary one, and `positions` reads what a player sees.

mod format;
mod mbf;
mod positions;
mod rows;

pub use format::{Format, Style};
pub use positions::Symbols;
pub use rows::{FieldRows, Row};

use std::collections::BTreeSet;

use crate::text::{Lines, Span};

/// Skips the title above a grid. A line that is as wide as the row below it, with only one or two
/// kinds of strange character, is no title but a row whose reader will complain of them.
fn below_title(mut lines: Lines<'_>, is_symbol: impl Fn(char) -> bool) -> Lines<'_> {
    let Some(first_row) = lines.clone().skip_title(&is_symbol).next() else { return lines };
    let kinds_of_strange = |line: Span| {
        let symbols = line.symbols().map(|(symbol, _)| symbol);
        symbols.filter(|&symbol| !is_symbol(symbol)).collect::<BTreeSet<_>>().len()
    };
    let is_header = kinds_of_strange(first_row) > 0;
    let is_row = |line: Span| {
        line.line() == first_row.line()
            || !is_header
                && line.symbols().count() == first_row.symbols().count()
                && !line.text().starts_with("==")
                && kinds_of_strange(line) <= 2
    };
    while lines.peek().is_some_and(|line| !is_row(line)) {
        lines.next();
    }
    lines
}
