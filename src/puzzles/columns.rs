//! Noticing the empty cells of a board that was saved from a spreadsheet.

use crate::text::{ParseError, Span};

/// The columns that the first row of a table fills. A reader takes an empty cell for no cell, so
/// one in a later row would shift those behind it.
#[derive(Debug, Default)]
pub(super) struct Columns(Vec<usize>);

impl Columns {
    /// Holds `row` to the first row of a table that it was shown. `advice` says how to write an
    /// empty cell.
    pub(super) fn check(
        &mut self,
        row: Span<'_>,
        is_symbol: impl Fn(char) -> bool,
        advice: &str,
    ) -> Result<(), ParseError> {
        const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
        let delimits = |it: char| row.text().contains(it) && !is_symbol(it);
        if !DELIMITERS.into_iter().any(delimits) {
            return Ok(());
        }
        let counts = row.text().split(DELIMITERS).map(|cell| cell.matches(&is_symbol).count());
        if counts.clone().any(|count| count > 1) {
            return Ok(());
        }
        let filled = counts.enumerate().filter(|&(_, count)| count > 0).map(|(column, _)| column);
        if self.0.is_empty() {
            self.0.extend(filled);
        } else if !filled.eq(self.0.iter().copied()) {
            let cause = "this row's cells are in other columns than the first row's";
            return Err(row.error(format!("{cause}; {advice}")));
        }
        Ok(())
    }
}
