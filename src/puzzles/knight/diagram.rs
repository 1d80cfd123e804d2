//! A board as people draw it.

use std::fmt::{self, Write};

use super::{Board, Square};
use crate::puzzles::columns::Columns;
use crate::puzzles::titles::could_be_row;
use crate::text::{ParseError, Source, Span, is_separator};

const SYMBOLS: &str = "NnXx#*.";
/// What a line of the frame is made of. Beside squares only `|` is frame.
const RULE: &str = "+-|";

/// A drawn board: `N` is the knight, `x` a treasure, `#` a blocked square, and `*` or `.` an
/// empty one. Ranks and files may be labelled, from either player's side, and the board framed.
///
/// It displays in the same form, without labels.
///
/// ```
/// use statewalk::puzzles::knight::Diagram;
/// use statewalk::text::Source;
///
/// let diagram = Diagram::parse(&Source::new("hunt.txt", "2 N * #\n1 * * x\n  a b c"))?;
/// assert_eq!(diagram.knight.to_string(), "a2");
/// assert_eq!(diagram.to_string(), "N.#\n..x\n");
/// # Ok::<(), statewalk::text::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagram {
    /// The board, with its blocked squares.
    pub board: Board,
    /// Where the knight stands.
    pub knight: Square,
    /// The treasures, rank by rank.
    pub treasures: Vec<Square>,
}

/// One rank as it is drawn.
struct Row<'a> {
    line: Span<'a>,
    label: Option<Span<'a>>,
    squares: Span<'a>,
}

impl Diagram {
    /// Reads the one diagram in `source`.
    ///
    /// # Errors
    /// At an unknown symbol, a row of another length, a label that does not fit, or any number of
    /// knights but one.
    #[inline]
    pub fn parse(source: &Source) -> Result<Self, ParseError> {
        let is_symbol = |symbol: char| SYMBOLS.contains(symbol) || symbol.is_ascii_digit();
        let lines = source
            .lines()
            .keep_hashes()
            .filter(|line| !line.symbols().all(|(symbol, _)| RULE.contains(symbol)));
        let is_size = |line: Span<'_>| !line.text().contains(' ') && line.dimensions::<2>().is_ok();
        let has_knight = |line: &Span<'_>| line.text().contains(['N', 'n']);
        let knights_row = lines.clone().filter(has_knight).last();
        let is_row = |line: Span<'_>| {
            knights_row.is_some_and(|it| could_be_row(line, it, |s| SYMBOLS.contains(s)))
        };
        let is_title = |line: Span<'_>| line.is_title(is_symbol) && !is_row(line) || is_size(line);
        let lines = lines.skip_while(|&line| file_labels(line).is_none() && is_title(line));
        let (labels, rows): (Vec<_>, Vec<_>) = lines.partition(|&line| file_labels(line).is_some());
        let rows: Vec<Row<'_>> = rows.into_iter().map(Row::new).collect();

        let first = rows.first().ok_or_else(|| source.error("there is no diagram here"))?;
        let (width, height) = (unframed(first.squares).count() as u32, rows.len() as u32);
        let board =
            Board::new(width, height).map_err(|error| first.squares.error(error.to_string()))?;
        let files_run_left = files_run_left(&labels, width)?;
        let ranks_run_down = height > 1 && first.label.is_some_and(|label| label.is("1"));

        let (mut knight, mut treasures, mut blocked) = (None, Vec::new(), Vec::new());
        let mut columns = Columns::default();
        for (row, down) in rows.iter().zip(0..) {
            let rank = if ranks_run_down { down } else { height - 1 - down };
            row.check(rank, width)?;
            let is_square = |symbol| SYMBOLS.contains(symbol);
            columns.check(row.line, is_square, "write an empty square as `*` or `.`")?;
            for ((symbol, place), along) in unframed(row.squares).zip(0..) {
                let square =
                    Square::new(if files_run_left { width - 1 - along } else { along }, rank);
                match symbol.to_ascii_lowercase() {
                    'n' if knight.replace(square).is_some() => {
                        return Err(place.error("this is a second knight; a diagram has one"));
                    }
                    'x' => treasures.push(square),
                    '#' => blocked.push(square),
                    _ => {}
                }
            }
        }
        treasures.sort_unstable();
        let knight = knight.ok_or_else(|| source.error("the diagram has no knight, `N`"))?;
        let board = board.with_blocked(blocked).map_err(|error| source.error(error.to_string()))?;
        Ok(Self { board, knight, treasures })
    }
}

impl<'a> Row<'a> {
    #[inline]
    fn new(line: Span<'a>) -> Self {
        let is_margin = |symbol: char| is_separator(symbol) || symbol == '"' || symbol == '|';
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        let text = line.text();
        let start = text.len() - text.trim_start_matches(is_margin).len();
        let end = text.trim_end_matches(is_margin).len().max(start);
        let inner = line.slice(start..end);
        let left = inner.text().len() - inner.text().trim_start_matches(is_digit).len();
        // The dot of a label such as `2.` is no square.
        let rest = inner.text()[left..].strip_prefix(['.', ':', ')']);
        let first =
            left + usize::from(left > 0 && rest.is_some_and(|it| it.starts_with(is_margin)));
        let right = inner.text().trim_end_matches(is_digit).len().max(first);
        let label = [inner.slice(..left), inner.slice(right..)].into_iter().find(|l| !l.is_blank());
        Self {
            line: line.slice(if left > 0 { start + first } else { 0 }..),
            label,
            squares: inner.slice(first..right),
        }
    }

    #[inline]
    fn check(&self, rank: u32, width: u32) -> Result<(), ParseError> {
        if let Some((_, place)) =
            unframed(self.squares).find(|&(symbol, _)| !SYMBOLS.contains(symbol))
        {
            return Err(place.error(format!("{place} is none of `N`, `x`, `#`, `*` and `.`")));
        }
        let found = unframed(self.squares).count();
        if found != width as usize {
            return Err(self
                .squares
                .error(format!("this row has {found} squares, and the first {width}")));
        }
        match self.label {
            Some(label) if label.number() != Ok(rank + 1) => Err(label.error(format!(
                "by the rows that are drawn this is rank {}, not {label}",
                rank + 1
            ))),
            _ => Ok(()),
        }
    }
}

fn unframed(line: Span<'_>) -> impl Iterator<Item = (char, Span<'_>)> {
    line.symbols().filter(|&(symbol, _)| symbol != '|')
}

/// How many files a line of labels names, and whether it runs backward.
#[inline]
fn file_labels(line: Span<'_>) -> Option<(u32, bool)> {
    let letters = unframed(line).map(|(symbol, _)| symbol.to_ascii_lowercase());
    let letters: String =
        letters.map(|letter| letter.is_alphabetic().then_some(letter)).collect::<Option<_>>()?;
    let (mut names, mut length) = (Vec::new(), 0);
    while length < letters.len() {
        let name = Square::new(names.len() as u32, 0).file_name();
        length += name.len();
        names.push(name);
    }
    let runs_right = names.concat() == letters;
    names.reverse();
    (runs_right || names.concat() == letters).then_some((names.len() as u32, !runs_right))
}

#[inline]
fn files_run_left(labels: &[Span<'_>], width: u32) -> Result<bool, ParseError> {
    let runs_left =
        labels.first().and_then(|&line| file_labels(line)).is_some_and(|(_, left)| left);
    match labels.iter().find(|&&line| file_labels(line) != Some((width, runs_left))) {
        Some(line) => Err(line.error(format!("these labels do not fit rows of {width} squares"))),
        None => Ok(runs_left),
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = self.board.size().unwrap_or_default();
        for rank in (0..height).rev() {
            for square in (0..width).map(|file| Square::new(file, rank)) {
                out.write_char(match square {
                    _ if square == self.knight => 'N',
                    _ if self.board.is_blocked(square) => '#',
                    _ if self.treasures.binary_search(&square).is_ok() => 'x',
                    _ => '.',
                })?;
            }
            out.write_char('\n')?;
        }
        Ok(())
    }
}
