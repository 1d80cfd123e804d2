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

use crate::puzzles::titles::{could_be_row, strange_kinds};
use crate::text::{Lines, Span};

/// Skips the title above a grid, or above its header.
fn below_title(mut lines: Lines<'_>, is_symbol: impl Fn(char) -> bool) -> Lines<'_> {
    let Some(first_row) = lines.clone().skip_title(&is_symbol).next() else { return lines };
    let is_header = strange_kinds(first_row, &is_symbol) > 0;
    let is_row = |line: Span| {
        line.line() == first_row.line() || !is_header && could_be_row(line, first_row, &is_symbol)
    };
    while lines.peek().is_some_and(|line| !is_row(line)) {
        lines.next();
    }
    lines
}
