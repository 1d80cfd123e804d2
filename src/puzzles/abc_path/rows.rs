//! Finding the seven columns in seven lines, whose blanks may be spaces or empty cells.

use super::rules::FRAME;
use crate::text::{ParseError, Source, Span, is_separator};

/// The symbol in each slot of a row, where one is written.
pub(super) type Row<'a> = [Option<(char, Span<'a>)>; FRAME];

fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '║')
}

/// Whether a line only rules the border off, as `-+-----+-` does.
#[inline]
pub(super) fn is_rule(line: Span<'_>) -> bool {
    let is_stroke = |symbol| matches!(symbol, '-' | '+' | '=' | '|' | '─'..='╿');
    line.symbols().all(|(symbol, _)| is_stroke(symbol))
        && line.symbols().any(|(symbol, _)| symbol != '-' && !is_bar(symbol))
        || line.symbols().all(|(symbol, _)| symbol == '-') && line.symbols().count() > FRAME
}

/// The symbols that stand for slots.
pub(super) fn symbols(line: Span<'_>) -> impl Iterator<Item = (char, Span<'_>)> {
    line.symbols().filter(|&(symbol, _)| !is_bar(symbol))
}

/// A symbol with its distance from the left.
#[derive(Clone, Copy)]
struct Mark<'a> {
    symbol: (char, Span<'a>),
    /// In cells if delimiters set them apart, and else in characters.
    position: usize,
    /// The same without the bars before it.
    packed: usize,
}

#[inline]
fn marks(line: Span<'_>) -> Result<Vec<Mark<'_>>, ParseError> {
    if let Some((_, extra)) = symbols(line).nth(FRAME) {
        return Err(extra.error(format!("{extra} is one too many: a row has {FRAME} places")));
    }
    let is_delimiter = |delimiter: &char| {
        line.text().contains(*delimiter)
            && line.cells(*delimiter).all(|cell| symbols(cell).nth(1).is_none())
    };
    if let Some(delimiter) = [',', ';', '\t'].into_iter().find(is_delimiter) {
        let mark =
            |(at, cell)| Some(Mark { symbol: symbols(cell).next()?, position: at, packed: at });
        return Ok(line.cells(delimiter).enumerate().filter_map(mark).collect());
    }
    let (mut marks, mut bars) = (Vec::new(), 0);
    for symbol in line.symbols() {
        if is_bar(symbol.0) {
            bars += 1;
        } else {
            let position = symbol.1.column();
            marks.push(Mark { symbol, position, packed: position - bars });
        }
    }
    Ok(marks)
}

/// Puts each symbol of seven lines in its slot.
#[inline]
pub(super) fn align<'a>(source: &Source, lines: &[Span<'a>]) -> Result<Vec<Row<'a>>, ParseError> {
    let rows = lines.iter().map(|&line| marks(line)).collect::<Result<Vec<_>, _>>()?;
    let sparse = || lines.iter().zip(&rows).filter(|(_, marks)| marks.len() < FRAME);
    // A row that runs from border to border in seven places needs no help from the others.
    let spans_frame = |marks: &[Mark<'_>]| match marks {
        [first, .., last] => last.packed - first.packed == FRAME - 1,
        _ => false,
    };
    let are_packed = sparse().all(|(_, marks)| spans_frame(marks));

    // Otherwise the columns are where the symbols are: each has a clue or a given letter.
    let mut columns: Vec<usize> = match rows.iter().find(|marks| marks.len() == FRAME) {
        Some(full) => full.iter().map(|mark| mark.position).collect(),
        None => rows.iter().flatten().map(|mark| mark.position).collect(),
    };
    columns.sort_unstable();
    columns.dedup();

    let advice = "line the columns up, or write `.` for each blank";
    let is_squeezed =
        |line: &Span<'_>| !line.text().contains("  ") && !line.text().contains([',', ';', '\t']);
    if !are_packed && let Some((line, _)) = sparse().next() {
        // Pasting from a web page turns each run of spaces into one.
        let all_squeezed = sparse().count() > 2 && sparse().all(|(line, _)| is_squeezed(line));
        if columns.len() != FRAME || all_squeezed {
            return Err(line.error(format!("it is unclear where the blanks are; {advice}")));
        }
    }

    let place = |marks: &Vec<Mark<'a>>| {
        let mut row: Row<'a> = [None; FRAME];
        for (count, mark) in marks.iter().enumerate() {
            let column = match columns.binary_search(&mark.position) {
                _ if marks.len() == FRAME => count,
                _ if are_packed => mark.packed - marks[0].packed,
                Ok(column) => column,
                Err(_) => {
                    let (_, span) = mark.symbol;
                    return Err(span.error(format!("{span} is in none of the 7 columns; {advice}")));
                }
            };
            row[column] = Some(mark.symbol);
        }
        Ok(row)
    };
    let rows: Vec<Row<'a>> = rows.iter().map(place).collect::<Result<_, _>>()?;
    // Where spaces are the blanks, a slip is likely only if the border lacks no other letter.
    let has_letter = |slot: &&Option<(char, Span<'_>)>| slot.is_some_and(|it| it.0.is_alphabetic());
    let inside = rows[1..FRAME - 1].iter().flat_map(|row| &row[1..FRAME - 1]).filter(has_letter);
    let lacks_one = inside.count() == 2;
    for (&line, row) in lines.iter().zip(&rows) {
        let is_spelled = line.text().contains(['.', '-', '_']);
        let is_doubtful = || is_spelled || lacks_one && !is_padded(source, line, row);
        if let Some(places) = short_length(row).filter(|_| is_doubtful()) {
            let cause = format!("this row has {places} of its {FRAME} places");
            return Err(line.error(format!("{cause}; write `.` for each blank")));
        }
    }
    Ok(rows)
}

/// The length of a row that ends a little early with a letter behind blanks, as `D....W` and
/// `D    W` do. That letter may be given, or may have slipped in from the border.
fn short_length(row: &Row<'_>) -> Option<usize> {
    let is_letter = |slot: &Option<(char, Span<'_>)>| slot.is_some_and(|it| it.0.is_alphabetic());
    let last = row.iter().rposition(Option::is_some)?;
    let is_short = (FRAME - 3..FRAME - 1).contains(&last);
    (is_short && is_letter(&row[last]) && !row[1..last].iter().all(is_letter)).then_some(last + 1)
}

/// Whether a row's empty places at the right are written out, as spaces or as cells of a table.
#[inline]
fn is_padded(source: &Source, line: Span<'_>, row: &Row<'_>) -> bool {
    let empty = row.iter().rev().take_while(|slot| slot.is_none()).count();
    let raw = source.raw_lines().nth(line.line() - 1).map_or("", Span::text);
    let padding = raw.len() - raw.trim_end_matches(|it| is_separator(it) || is_bar(it)).len();
    padding >= empty || line.text().contains([',', ';', '\t'])
}
