//! Finding the seven columns in seven lines, whose blanks may be spaces or empty cells.

use super::rules::FRAME;
use crate::text::{ParseError, Span};

/// The symbol in each slot of a row, where one is written.
pub(super) type Row<'a> = [Option<(char, Span<'a>)>; FRAME];

fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '║')
}

/// Whether a line only rules the border off, as `-+-----+-` does.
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
pub(super) fn align<'a>(lines: &[Span<'a>]) -> Result<Vec<Row<'a>>, ParseError> {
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
    match lines.iter().zip(&rows).find(|(_, row)| may_lack_a_blank(row)) {
        Some((line, _)) => {
            Err(line
                .error(format!("this row has 6 of its {FRAME} places; write `.` for each blank")))
        }
        None => Ok(rows),
    }
}

/// Whether a row spells its blanks out, and ends one place early with a letter, as `D....W` does.
fn may_lack_a_blank(row: &Row<'_>) -> bool {
    let [before @ .., Some((last, _)), None] = row else { return false };
    last.is_alphabetic()
        && before.iter().all(Option::is_some)
        && before.iter().flatten().any(|(symbol, _)| !symbol.is_alphabetic())
}
