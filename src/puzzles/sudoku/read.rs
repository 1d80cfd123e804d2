//! Finding the puzzles in a file: each on a line, or in a block with or without rules.

use super::Grid;
use super::cells::{Blanks, TOO_MANY, is_one_cell, is_whole};
use super::grid::SIDES;
use super::notation::{Notation, number};
use crate::text::{ParseError, Source, Span, is_separator};

/// A line with its cells.
type Row<'a> = (Span<'a>, Vec<Span<'a>>);

impl Grid {
    /// Every puzzle in `source`. Each may have a title and a line with its size above it.
    ///
    /// # Errors
    /// If there is none, or at the first line that is no part of one. Digits that clash are no
    /// error: that puzzle is unsolvable.
    #[inline]
    pub fn parse_all(source: &Source) -> Result<Vec<Self>, ParseError> {
        let blanks = Blanks::of(source);
        let rows = source.lines().map(|line| (line, blanks.cells(line)));
        let mut rows = rows.filter(|(_, cells)| !cells.is_empty());
        let (mut puzzles, mut first_title) = (Vec::new(), None);
        // A line of numbers above the next puzzle, and a first line that can only be a count.
        let (mut size_line, mut stated_count) = (None, None);
        while let Some((line, mut cells)) = rows.next() {
            let numbers = numbers_of(line).filter(|_| !is_row(line, &cells));
            let numbers = numbers.or_else(|| Some(vec![count_of(line, rows.clone())?]));
            if let Some(numbers) = numbers.filter(|_| size_line.is_none()) {
                size_line = Some((line, numbers));
                continue;
            } else if is_title(line, &cells, rows.clone()) || numbers_columns(&cells, rows.clone())
            {
                first_title.get_or_insert(line);
                continue;
            }
            let side = side_of(line, &cells, rows.clone())?;
            complete(&mut cells, line, side, &mut rows)?;
            let notation = Notation::of(&cells, side);
            let digits = cells.iter().map(|&cell| notation.read(cell, side));
            puzzles.push(Self { digits: digits.collect::<Result<_, _>>()?, notation });

            if let Some((line, numbers)) =
                size_line.take().filter(|it| !fits(&it.1, side, puzzles.len()))
            {
                let cause = format!("{line} is not the size of the {side}x{side} puzzle below it");
                match numbers[..] {
                    [count] if puzzles.len() == 1 => {
                        stated_count = Some((count, line.error(cause)));
                    }
                    _ => return Err(line.error(cause)),
                }
            }
        }
        match (size_line, stated_count, first_title) {
            (Some((line, _)), ..) => Err(line.error(format!("no puzzle follows {line}"))),
            (_, Some((count, error)), _) if count != puzzles.len() => Err(error),
            (.., Some(line)) if puzzles.is_empty() => {
                Err(line.error(format!("there is no Sudoku here, and {line} is no row of one")))
            }
            _ if puzzles.is_empty() => Err(source.error("there is no Sudoku here")),
            _ => Ok(puzzles),
        }
    }
}

/// The numbers of a line such as `9`, `3 3` or `9x9`.
#[inline]
fn numbers_of(line: Span<'_>) -> Option<Vec<usize>> {
    let parts = line.split(|it| is_separator(it) || "\"xX×".contains(it)).take(3);
    let numbers: Vec<usize> = parts.map(|part| part.text().parse().ok()).collect::<Option<_>>()?;
    let is_short = line.symbols().nth(5).is_none();
    (is_short && (1..=2).contains(&numbers.len())).then_some(numbers)
}

/// The number on a line such as `1000`, which above a larger puzzle is no row of a small one.
fn count_of<'a>(line: Span<'_>, mut below: impl Iterator<Item = Row<'a>>) -> Option<usize> {
    let count = Some(line.text()).filter(|it| it.len() < 9)?.parse().ok()?;
    below.next().filter(|(_, cells)| cells.len() >= 9 && is_whole(cells.len())).map(|_| count)
}

/// Whether a line of few numbers is a row, as `1x2x` and `,2,,` are and `16 16` is not.
fn is_row(line: Span<'_>, cells: &[Span<'_>]) -> bool {
    let has_empty_cells = cells.iter().any(|cell| cell.is_blank());
    is_whole(cells.len()) && (has_empty_cells || !line.text().contains(['5', '6', '7', '8', '9']))
}

/// Whether `numbers` give the side or the boxes of the `nth` puzzle, or its place in the file.
fn fits(numbers: &[usize], side: usize, nth: usize) -> bool {
    match *numbers {
        [number] => [side, side.isqrt(), nth].contains(&number),
        [a, b] => [a, b] == [side; 2] || a * b == side,
        _ => false,
    }
}

/// Whether a line is words, and could be no puzzle or row in symbols that are unknown here.
fn is_title<'a>(line: Span<'a>, cells: &[Span<'a>], below: impl Iterator<Item = Row<'a>>) -> bool {
    if cells.len() == 81 && line.fields().any(|field| field.text().len() == 81) {
        return false;
    }
    let is_symbol = |symbol| matches!(symbol, '0'..='9' | '.' | '_' | '|' | 'x' | 'X' | '*' | '?');
    let is_long = |field: Span<'_>| field.text().len() > 64 && !field.text().contains('/');
    let is_capitalised = |word: Span<'_>| {
        let rest = word.text().trim_start_matches(|it: char| it.is_ascii_uppercase());
        rest.len() + 1 == word.text().len()
            && rest.len() > 2
            && rest.bytes().all(|it| it.is_ascii_lowercase())
    };
    let could_be_cells = || {
        let is_like = |(other, others): Row<'a>| {
            others.len() == cells.len() && (cells.len() >= 16 || other.is_title(is_symbol))
        };
        cells.len() >= 256
            || cells.len() >= 6 && below.take(3).map(is_like).filter(|&it| it).count() == 3
    };
    line.is_title(is_symbol)
        && !line.fields().any(is_long)
        && (line.fields().any(is_capitalised) || !(is_whole(cells.len()) && could_be_cells()))
}

/// Whether these cells are the header `0,1,2,...` that pandas writes above the rows of a file's last
/// puzzle.
fn numbers_columns<'a>(cells: &[Span<'a>], below: impl Iterator<Item = Row<'a>>) -> bool {
    SIDES.contains(&cells.len())
        && cells.iter().zip(0..).all(|(cell, column)| cell.text().parse() == Ok(column))
        && below.take(cells.len() + 1).count() == cells.len()
}

/// The side of the puzzle that begins with these cells.
fn side_of<'a>(
    line: Span<'a>,
    cells: &[Span<'a>],
    below: impl Iterator<Item = Row<'a>>,
) -> Result<usize, ParseError> {
    let is_high = |cell: &Span<'_>| {
        let is_letter = |it: char| it.is_ascii_alphabetic() && !matches!(it, 'x' | 'X');
        number(cell.text()) > Some(4) || cell.text().starts_with(is_letter)
    };
    match cells.len() {
        // Sixteen cells are a row if a digit above 4 stands among the next sixteen such lines.
        16 => {
            let mut block = below.take(15).take_while(|(_, cells)| cells.len() == 16);
            let is_large = cells.iter().any(is_high) || block.any(|row| row.1.iter().any(is_high));
            Ok(if is_large { 16 } else { 4 })
        }
        6 if line.split(|it| it == '|').count() == 3 => {
            Err(line.error("these boxes are two wide, but those of a 6x6 puzzle are three wide"))
        }
        27 => Ok(9),
        count if SIDES.contains(&count) => Ok(count),
        count if is_whole(count) => Ok(count.isqrt()),
        _ => Err(wrong_count(line, cells, "a row has 4, 6, 9, 16 or 25, and a 9x9 puzzle 81")),
    }
}

/// Adds the other rows of a block to the `cells` of its first.
fn complete<'a>(
    cells: &mut Vec<Span<'a>>,
    first: Span<'a>,
    side: usize,
    rows: &mut impl Iterator<Item = Row<'a>>,
) -> Result<(), ParseError> {
    while cells.len() < side * side {
        let Some((line, row)) = rows.next() else {
            return Err(first.error(format!(
                "the puzzle that starts here has {} of its {side} rows; write an empty row with dots",
                cells.len() / side
            )));
        };
        let is_band = side == 9 && row.len() == 27 && cells.len().is_multiple_of(27);
        if row.len() != side && !is_band {
            let wanted = format!("the puzzle from line {} has rows of {side}", first.line());
            return Err(wrong_count(line, &row, &wanted));
        }
        cells.extend(row);
    }
    Ok(())
}

#[inline]
fn wrong_count(line: Span<'_>, cells: &[Span<'_>], wanted: &str) -> ParseError {
    let is_bad = |field: &Span<'_>| !is_one_cell(field.text());
    let mut bad_fields = line.fields().filter(is_bad);
    if let (Some(bad), None) = (bad_fields.next(), bad_fields.next())
        && SIDES.contains(&line.fields().count())
    {
        return bad.error(format!("{bad} is not a digit or a blank"));
    }
    // Beside an id or a remark, the count that matters is that of the long field.
    let longest = line.fields().map(|field| field.symbols().count()).max().unwrap_or(0);
    let count = match cells.len() {
        _ if longest > 64 => longest.to_string(),
        TOO_MANY => "too many".into(),
        count => count.to_string(),
    };
    let has_blanks = cells.iter().any(|cell| matches!(cell.text(), "." | "0" | "_" | ""));
    let hint = if has_blanks { "" } else { "; write each blank as `.`" };
    line.error(format!("this line has {count} cells; {wanted}{hint}"))
}
