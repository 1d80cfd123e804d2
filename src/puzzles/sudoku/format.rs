//! Sudoku as text: 81 cells on a line, or in a block with or without rules.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::Sudoku;
use crate::text::{ParseError, Source, Span};

fn is_rule(symbol: char) -> bool {
    matches!(symbol, '|' | '+' | '-' | '=' | '─'..='╿')
}

fn is_symbol(symbol: char) -> bool {
    matches!(symbol, '0'..='9' | '.' | '_' | '|')
}

fn cell((symbol, span): (char, Span<'_>)) -> Result<Option<u8>, ParseError> {
    match symbol {
        '1'..='9' => Ok(Some(symbol as u8 - b'0')),
        '.' | '0' | '_' => Ok(None),
        _ => Err(span.error(format!("{span} is not a digit, or `.`, `0` or `_` for a blank"))),
    }
}

/// The cells of a line, but at most one more than a puzzle has. A line of rules has none.
fn cells(line: Span<'_>) -> Result<Vec<Option<u8>>, ParseError> {
    // A table leaves a blank cell empty, and may close each row with its delimiter.
    for delimiter in [',', ';', '\t', '|'] {
        let opens = delimiter == '|' && line.text().starts_with('|');
        let mut fields: Vec<_> = line.cells(delimiter).skip(opens.into()).take(83).collect();
        if matches!(fields.len(), 10 | 82) {
            fields.pop_if(|last| last.is_blank());
        }
        let is_cell =
            |field: &Span<'_>| field.text().len() <= 1 && !field.text().starts_with(is_rule);
        if matches!(fields.len(), 9 | 81) && fields.iter().all(is_cell) {
            return fields
                .iter()
                .map(|field| field.symbols().next().map_or(Ok(None), cell))
                .collect();
        }
    }
    if line.text().contains("--") && line.symbols().all(|(s, _)| is_rule(s) || "*.'".contains(s)) {
        return Ok(Vec::new());
    }
    line.symbols().filter(|&(symbol, _)| !is_rule(symbol)).take(82).map(cell).collect()
}

impl Sudoku {
    /// Every puzzle in `source`. Each may have a title above it.
    ///
    /// # Errors
    /// If there is none, or at the first line that is no part of one. Digits that clash are no
    /// error: that puzzle is unsolvable.
    pub fn parse_all(source: &Source) -> Result<Vec<Self>, ParseError> {
        let (mut puzzles, mut digits, mut start) = (Vec::new(), Vec::new(), None);
        let mut lines = source.lines().peekable();
        while let Some(line) = lines.next() {
            if digits.is_empty() && lines.peek().is_some() && line.is_title(is_symbol) {
                continue;
            }
            let row = cells(line)?;
            let count = row.len();
            if !matches!(count, 0 | 9 | 27 | 81) || digits.len() % count.max(1) != 0 {
                let count = if count > 81 { "more than 81".into() } else { count.to_string() };
                let wanted =
                    if digits.is_empty() { "a row has 9, and a puzzle 81" } else { "a row has 9" };
                return Err(line.error(format!("this line has {count} cells; {wanted}")));
            }
            if digits.is_empty() {
                start = Some(line);
            }
            digits.extend(row);
            if let Ok(whole) = digits[..].try_into() {
                puzzles.push(Self { digits: whole });
                digits.clear();
            }
        }
        match start {
            Some(start) if !digits.is_empty() => Err(start.error(format!(
                "the puzzle that starts here has {} of its 9 rows; write an empty row with dots",
                digits.len() / 9
            ))),
            _ if puzzles.is_empty() => Err(source.error("there is no Sudoku here")),
            _ => Ok(puzzles),
        }
    }

    /// The grid as nine ruled rows.
    pub fn board(&self) -> String {
        let cells: Vec<String> = self.to_string().chars().map(String::from).collect();
        let boxes: Vec<String> = cells.chunks(3).map(|cells| cells.join(" ")).collect();
        let rows: Vec<String> = boxes.chunks(3).map(|boxes| boxes.join(" | ") + "\n").collect();
        rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join("------+-------+------\n")
    }
}

impl FromStr for Sudoku {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let source = Source::new("the text", text);
        match <[Self; 1]>::try_from(Self::parse_all(&source)?) {
            Ok([puzzle]) => Ok(puzzle),
            Err(all) => Err(source.error(format!("there are {} puzzles, not one", all.len()))),
        }
    }
}

impl fmt::Display for Sudoku {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |digit: &Option<u8>| digit.map_or('.', |digit| char::from(b'0' + digit));
        self.digits.iter().map(symbol).try_for_each(|symbol| out.write_char(symbol))
    }
}
