//! The version 1 file of `Games::ABC_Path::Solver`, and the looser forms that people type.

use std::fmt;
use std::str::FromStr;

use super::grid::{CELLS, letter};
use super::rows::{align, is_rule, symbols};
use super::rules::{FRAME, Slot};
use super::{AbcPath, Grid};
use crate::text::{Lines, ParseError, Source, Span};

const HEADER: &str = "ABC Path Solver Layout Version 1:";

/// A puzzle, and the letters written inside it that are also on its border.
type Attempt = (AbcPath, Grid);

impl AbcPath {
    /// A file to fill in: a letter for each `?`, and one inside.
    pub const TEMPLATE: &str = "ABC Path Solver Layout Version 1:\n\
        ???????\n?     ?\n?     ?\n?     ?\n?     ?\n?     ?\n???????\n";

    /// Every puzzle in `source`. Each may have a title and a version line above it.
    ///
    /// # Errors
    /// If there is none, or one is misshapen, repeats a letter or lacks one.
    #[inline]
    pub fn parse_all(source: &Source) -> Result<Vec<Self>, ParseError> {
        read(source, false, |(puzzle, _)| puzzle)
    }

    /// Like [`parse_all`](Self::parse_all), but a letter on the border may also be written inside,
    /// as a player does. Each puzzle comes with those entries, ready for [`hint`](Self::hint).
    ///
    /// # Errors
    /// As [`parse_all`](Self::parse_all).
    #[inline]
    pub fn parse_attempts(source: &Source) -> Result<Vec<(Self, Grid)>, ParseError> {
        read(source, true, |attempt| attempt)
    }

    /// The letter that stands at a column and a row, where 0 and 6 are the border.
    pub fn clue(&self, column: usize, row: usize) -> Option<char> {
        let is_here = |slot: &Slot| (slot.column.into(), slot.row.into()) == (column, row);
        self.slots.iter().position(is_here).map(letter)
    }

    /// The puzzle with a ruled border, and `grid` filled in.
    #[inline]
    pub fn board(&self, grid: &Grid) -> String {
        let row = |row: usize| {
            let symbol = |column| {
                let entry = super::Cell::new(column, row).and_then(|cell| grid.get(cell));
                entry.or(self.clue(column, row)).unwrap_or('.')
            };
            let [left, inside @ .., right]: [char; FRAME] = std::array::from_fn(symbol);
            format!("{left} | {} | {right}\n", inside.map(String::from).join(" "))
        };
        [row(0), (1..FRAME - 1).map(row).collect(), row(FRAME - 1)].join("--+-----------+--\n")
    }
}

fn read<T>(source: &Source, entries: bool, keep: fn(Attempt) -> T) -> Result<Vec<T>, ParseError> {
    let (mut lines, mut puzzles) = (source.lines(), Vec::new());
    while let Some(first) = lines.clone().find(|&line| !is_rule(line)) {
        // A title such as `easy` may look like a top row. It is one if a puzzle follows it.
        let mut below = lines.clone();
        below.find(|&line| !is_rule(line));
        let attempt = read_one(source, &mut lines, first, entries).or_else(|error| {
            lines = below;
            let may_be_title = has_word(first) && is_header(first) == Ok(false);
            let retried = may_be_title.then(|| read_one(source, &mut lines, first, entries));
            retried.and_then(Result::ok).ok_or(error)
        });
        puzzles.push(keep(attempt?));
    }
    if puzzles.is_empty() {
        Err(source.error("there is no ABC Path puzzle here"))
    } else {
        Ok(puzzles)
    }
}

#[inline]
fn has_word(line: Span<'_>) -> bool {
    let is_word =
        |field: Span<'_>| field.text().chars().filter(|s| s.is_alphanumeric()).count() > 1;
    line.fields().any(is_word) || line.symbols().all(|(symbol, _)| !symbol.is_alphabetic())
}

/// Whether a line cannot be a row, even one with a slip in it.
#[inline]
fn is_title(line: Span<'_>) -> bool {
    let is_capitalised = |word: Span<'_>| {
        let mut letters = word.text().chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.filter(|letter| letter.is_lowercase()).count() > 2
    };
    has_word(line) && symbols(line).nth(FRAME + 1).is_some() || line.fields().any(is_capitalised)
}

/// Whether a line names the format.
fn is_header(line: Span<'_>) -> Result<bool, ParseError> {
    let mut words = line.fields();
    if !HEADER.split(' ').take(5).all(|known| words.next().is_some_and(|word| word.is(known))) {
        return Ok(false);
    }
    match words.next() {
        Some(version) if version.is("1:") || version.is("1") => Ok(true),
        version => Err(version.unwrap_or(line).error("only version 1 of the layout is known")),
    }
}

/// Reads the puzzle whose first line, which may be a title, is `first`.
#[inline]
fn read_one(
    source: &Source,
    lines: &mut Lines<'_>,
    first: Span<'_>,
    entries: bool,
) -> Result<Attempt, ParseError> {
    let (mut rows, mut has_header) = (Vec::new(), false);
    for line in lines.filter(|&line| !is_rule(line)) {
        if is_header(line)? {
            if std::mem::replace(&mut has_header, true) || !rows.is_empty() {
                break;
            }
        } else if !rows.is_empty() || !is_title(line) {
            rows.push(line);
            if rows.len() == FRAME {
                return from_rows(source, &rows, entries);
            }
        }
    }
    let cause = format!("the puzzle that starts here has {} of its {FRAME} rows", rows.len());
    Err(rows.first().unwrap_or(&first).error(cause))
}

#[inline]
fn from_rows(
    source: &Source,
    lines: &[Span<'_>],
    allows_entries: bool,
) -> Result<Attempt, ParseError> {
    // Where each letter was seen: on the border, and inside.
    let mut seen: [[Option<(Slot, Span<'_>)>; 2]; CELLS] = [[None; 2]; CELLS];
    for (slot, symbol) in Slot::all().zip(align(source, lines)?.into_iter().flatten()) {
        let Some((symbol, span)) = symbol else { continue };
        let index = match symbol.to_ascii_uppercase() {
            '.' | '-' | '_' => continue,
            symbol @ 'A'..='Y' => symbol as usize - 'A' as usize,
            '?' => return Err(span.error("this `?` of the template still needs its letter")),
            _ => return Err(span.error(format!("{span} is not a letter from A to Y, or a blank"))),
        };
        let side = usize::from(slot.cell().is_some());
        let elsewhere = seen[index][1 - side].filter(|_| !allows_entries);
        if let Some((_, earlier)) = seen[index][side].or(elsewhere) {
            return Err(span.error(format!(
                "the letter {} appears twice: here and at line {}, column {}",
                letter(index),
                earlier.line(),
                earlier.column()
            )));
        }
        seen[index][side] = Some((slot, span));
    }

    let (mut slots, mut entries) = ([Slot::default(); CELLS], Grid::default());
    for (index, [border, inside]) in seen.into_iter().enumerate() {
        let Some((slot, _)) = border.or(inside) else {
            let cause = format!("the letter {} is neither on the border nor given", letter(index));
            return Err(lines[0].error(cause));
        };
        slots[index] = slot;
        if let Some(cell) = border.and(inside).and_then(|(slot, _)| slot.cell()) {
            entries.0[cell.index()] = Some(index as u8);
        }
    }
    Ok((AbcPath { slots }, entries))
}

impl FromStr for AbcPath {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let source = Source::new("the text", text);
        match <[Self; 1]>::try_from(Self::parse_all(&source)?) {
            Ok([puzzle]) => Ok(puzzle),
            Err(all) => Err(source.error(format!("there are {} puzzles, not one", all.len()))),
        }
    }
}

/// A blank slot of the border is a dot, which survives the trimming of lines.
impl fmt::Display for AbcPath {
    #[inline]
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{HEADER}")?;
        Slot::all().try_for_each(|slot| {
            let blank = if slot.cell().is_some() { ' ' } else { '.' };
            let symbol = self.clue(slot.column.into(), slot.row.into()).unwrap_or(blank);
            write!(out, "{symbol}{}", if usize::from(slot.column) == FRAME - 1 { "\n" } else { "" })
        })
    }
}
