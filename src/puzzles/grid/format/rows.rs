//! Finding the cells in the rows of a map, where a space may be a cell or may only set cells apart.

use super::legend::Legend;
use crate::puzzles::columns::Columns;
use crate::text::{ParseError, Source, Span, is_separator};

/// How the rows of a map are laid out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// Each character but a separator is a cell.
    Symbols,
    /// Each field is a number, such as `1` or `1.0`, perhaps in a program's brackets.
    Numbers,
    /// A space is an open cell. Cells stand `stride` columns apart, behind an indentation.
    Spaces { indent: usize, stride: usize, width: usize },
}

/// A row's leading and trailing spaces may be cells, so it is taken from the source once more.
/// A line of `columns` spaces is a row too, and between two rows so is a longer one.
#[inline]
pub(super) fn untrimmed<'a>(
    source: &'a Source,
    rows: &[Span<'a>],
    columns: usize,
) -> Vec<Span<'a>> {
    let inside = rows[0].line()..rows[rows.len() - 1].line();
    let is_row = |line: &Span<'_>| {
        let fits = line.text().len() == columns
            || line.text().len() > columns && inside.contains(&line.line());
        rows.binary_search_by_key(&line.line(), |row| row.line()).is_ok()
            || fits && line.text().bytes().all(|byte| byte == b' ')
    };
    source.raw_lines().filter(is_row).collect()
}

fn is_bracket(symbol: char) -> bool {
    matches!(symbol, '[' | ']' | '{' | '}')
}

fn numbers(row: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    row.split(|symbol| is_separator(symbol) || is_bracket(symbol) || symbol == '"')
}

/// Whether it may stand round a row that was saved as one cell of a spreadsheet.
fn is_margin(symbol: char) -> bool {
    is_separator(symbol) || symbol == '"'
}

/// The rows on a line: several if it is a whole array, such as `[[0, 1], [0, 0]]`.
pub(super) fn rows_on(line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let is_nested =
        line.text().starts_with("[[") && ["],[", "], ["].iter().any(|it| line.text().contains(it));
    let parts = line.split(move |symbol| is_nested && matches!(symbol, '[' | ']'));
    parts.filter(|part| !part.is_blank())
}

impl Layout {
    /// `rows` must not be empty.
    #[inline]
    pub(super) fn of(source: &Source, rows: &[Span<'_>], legend: &Legend) -> Self {
        if rows.iter().flat_map(|&row| numbers(row)).all(|it| it.text().parse::<f64>().is_ok())
            && numbers(rows[rows.len() - 1]).nth(1).is_some()
        {
            return Self::Numbers;
        }
        let has = |symbols: &[char]| {
            rows.iter().any(|row| row.text().trim_matches(is_margin).contains(symbols))
        };
        let width = rows[0].symbols().count();
        let are_even = rows.iter().all(|row| row.symbols().count() == width);
        let has_ground =
            legend.shows_open_cells(rows.iter().flat_map(|row| row.symbols()).map(|it| it.0));
        let (has_gaps, is_table) = (has(&[' ']), has(&[',', ';', '\t']));
        if legend.has_header || is_table || !has_gaps && are_even && has_ground {
            return Self::Symbols;
        }

        let raw = untrimmed(source, rows, usize::MAX);
        let places = || {
            let filled = raw.iter().flat_map(|row| row.text().chars().enumerate());
            filled.filter(|&(_, symbol)| !is_margin(symbol)).map(|(column, _)| column)
        };
        let (indent, end) = (places().min().unwrap_or(0), places().max().unwrap_or(0) + 1);
        // A border such as `# # # #` shows that every second column only sets cells apart.
        let is_spaced = has_gaps
            && places().all(|column| (column - indent) % 2 == 0)
            && rows.iter().any(|row| row.symbols().count() == (end - indent).div_ceil(2));
        let gaps =
            |row: &Span<'_>| row.text().match_indices(' ').map(|it| it.0).collect::<Vec<_>>();
        let are_gaps_aligned = rows.iter().all(|row| gaps(row) == gaps(&rows[0]));
        let is_rectangle = raw.iter().all(|row| row.text().chars().count() >= end);
        let stand_apart =
            rows.iter().flat_map(|row| row.fields()).all(|it| it.symbols().count() == 1);
        // Beside a symbol for open cells, spaces are cells only where they fill the rows out.
        let are_cells = if has_ground {
            has_gaps && is_rectangle && !stand_apart && !are_gaps_aligned
        } else {
            raw.iter().any(|row| row.text().contains(' '))
                && !(are_even && stand_apart && has_gaps && are_gaps_aligned)
        };
        if !are_cells && !legend.is_wall(' ') {
            return Self::Symbols;
        }
        // Spaces that fill rows of different lengths out to one length were meant as cells.
        let length = |row: &Span<'_>| row.text().chars().count();
        let is_filled_out = raw.iter().all(|row| length(row) == length(&raw[0]))
            && raw.iter().any(|row| row.text().trim_end().chars().count() < end);
        let end = if is_filled_out { length(&raw[0]) } else { end };
        let stride = if is_spaced { 2 } else { 1 };
        Self::Spaces { indent, stride, width: (end - indent).div_ceil(stride) }
    }

    /// Gives `add` each cell of `row`, with its place.
    #[inline]
    pub(super) fn read_row<'a>(
        self,
        row: Span<'a>,
        columns: &mut Columns,
        mut add: impl FnMut(char, Span<'a>) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let is_table =
            !matches!(self, Self::Spaces { .. }) && row.text().contains([',', ';', '\t']);
        if is_table && !row.text().contains('|') {
            let is_cell = |symbol| !is_separator(symbol) && symbol != '"';
            columns.check(row, is_cell, "write a symbol in each cell")?;
        }
        match self {
            Self::Symbols => {
                // A program writes `['#', '.']`.
                let is_array = is_table && row.text().trim_start().starts_with(['[', '{', '\'']);
                let is_cell = |symbol| !(is_array && (is_bracket(symbol) || symbol == '\''));
                let mut cells = row.symbols().filter(|&(symbol, _)| is_cell(symbol));
                cells.try_for_each(|(symbol, place)| add(symbol, place))
            }
            Self::Numbers => numbers(row).try_for_each(|field| {
                let value: f64 = field.number()?;
                let digit = char::from_digit(value as u32, 10)
                    .filter(|_| value >= 0.0 && value.fract() == 0.0);
                add(
                    digit.ok_or_else(|| field.error(format!("{field} is not a single digit")))?,
                    field,
                )
            }),
            Self::Spaces { indent, stride, width } => {
                let text = row.text().trim_end_matches(is_margin);
                let mut symbols = text.char_indices().skip(indent).step_by(stride);
                // An editor may have stripped the spaces at the end.
                (0..width).try_for_each(|_| match symbols.next() {
                    Some((at, symbol)) if symbol != ' ' && is_margin(symbol) => {
                        Err(row.slice(at..).error("this row is indented unlike the others"))
                    }
                    Some((at, symbol)) => add(symbol, row.slice(at..at + symbol.len_utf8())),
                    None => add(' ', row),
                })
            }
        }
    }
}
