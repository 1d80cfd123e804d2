//! Telling the title of a board from a row that is written in unknown symbols.

use std::collections::BTreeSet;

use crate::text::Span;

/// How many different characters of `line` are no symbols.
pub(super) fn strange_kinds(line: Span<'_>, is_symbol: impl Fn(char) -> bool) -> usize {
    let symbols = line.symbols().map(|(symbol, _)| symbol);
    symbols.filter(|&symbol| !is_symbol(symbol)).collect::<BTreeSet<_>>().len()
}

/// Whether `line` is as wide as `row` and has at most two kinds of unknown character. It is then
/// no title, and its reader will name those characters.
pub(super) fn could_be_row(
    line: Span<'_>,
    row: Span<'_>,
    is_symbol: impl Fn(char) -> bool,
) -> bool {
    line.symbols().count() == row.symbols().count()
        && !line.text().starts_with("==")
        && strange_kinds(line, is_symbol) <= 2
}
