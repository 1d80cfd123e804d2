//! What stands above the rows: titles, comments, a `MovingAI` header or a line with the size.

use super::legend::Legend;
use crate::puzzles::titles::{could_be_row, strange_kinds};
use crate::text::{ParseError, Source, Span, is_separator};

/// The most lines above a header that are passed over, whatever they hold.
const MOST_HEADINGS: usize = 20;

/// What a file says of its size, with the places of the numbers.
#[derive(Default)]
pub(super) struct Heading<'a> {
    pub(super) is_movingai: bool,
    pub(super) width: Option<(usize, Span<'a>)>,
    pub(super) height: Option<(usize, Span<'a>)>,
    /// The one or two numbers above a plain maze, whose order differs from file to file.
    sides: Vec<(usize, Span<'a>)>,
}

impl<'a> Heading<'a> {
    /// Reads the lines above the first row, and returns the rows without comments.
    #[inline]
    pub(super) fn read(
        lines: &[Span<'a>],
        legend: &Legend,
    ) -> Result<(Self, Vec<Span<'a>>), ParseError> {
        let above = lines.iter().take(MOST_HEADINGS).position(|&line| opens_header(line));
        let mut heading = Self { is_movingai: above.is_some(), ..Self::default() };
        let mut rest = &lines[above.unwrap_or(0)..];
        let words = Words::new(lines, legend);
        while let Some((&line, below)) = rest.split_first() {
            let fields: Vec<_> = line.fields().take(3).collect();
            let value = match fields[..] {
                [_, value] => Some(value),
                [_, value, comment] if comment.text().starts_with('#') => Some(value),
                _ => None,
            };
            let key = fields[0];
            match (value, size_line(line, words.row)) {
                (Some(value), _) if key.is("width") => {
                    heading.width = Some((value.number()?, value));
                }
                (Some(value), _) if key.is("height") => {
                    heading.height = Some((value.number()?, value));
                }
                _ if key.is("type") || key.is("map") || words.is_comment(line) => {}
                (_, Some(sides)) if heading.sides.len() + sides.len() <= 2 => {
                    heading.sides.extend(sides.into_iter().map(|side| (side, line)));
                }
                _ if words.is_title(line)? => {}
                _ => break,
            }
            rest = below;
        }
        Ok((heading, rest.iter().copied().filter(|&line| !words.is_comment(line)).collect()))
    }

    /// Holds the size line, if there is one, to the size of the map.
    pub(super) fn check_sides(&self, width: usize, height: usize) -> Result<(), ParseError> {
        // Some files count the rooms between the walls.
        let fits = |side: usize, cells: usize| side == cells || cells % 2 == 1 && side == cells / 2;
        let line = match self.sides[..] {
            [(side, line)] if !fits(side, width) && !fits(side, height) => line,
            [(a, line), (b, _)]
                if !(fits(a, width) && fits(b, height) || fits(b, width) && fits(a, height)) =>
            {
                line
            }
            _ => return Ok(()),
        };
        Err(line.error(format!("{line} is not the size of the {width}x{height} map below it")))
    }
}

fn opens_header(line: Span<'_>) -> bool {
    let [key, value] = line.fields().take(2).collect::<Vec<_>>()[..] else { return false };
    key.is("type") || (key.is("width") || key.is("height")) && value.number::<f64>().is_ok()
}

/// The numbers of a line such as `3 4` or `3x4`, unless it has the shape of `row`.
#[inline]
fn size_line(line: Span<'_>, row: Span<'_>) -> Option<Vec<usize>> {
    let parts = line.split(|it| is_separator(it) || "\"xX×".contains(it)).take(3);
    let is_side = |part: &Span<'_>| part.text().len() <= 5 && !part.text().starts_with('0');
    let numbers = parts.map(|part| Some(part).filter(is_side)?.text().parse().ok());
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    let fields = line.fields().count();
    let is_row = fields == row.fields().count()
        && (fields > 1 || line.symbols().count() == row.symbols().count())
        && row.text().contains(|it: char| it.is_ascii_digit());
    ((1..=2).contains(&numbers.len()) && !is_row).then_some(numbers)
}

/// Tells words from rows.
struct Words<'a, 'l> {
    legend: &'l Legend,
    /// The last line that is surely a row, and if possible one with a wall.
    row: Span<'a>,
}

impl<'a, 'l> Words<'a, 'l> {
    /// `lines` must not be empty.
    #[inline]
    fn new(lines: &[Span<'a>], legend: &'l Legend) -> Self {
        let is_wall = |symbol| legend.is_wall(symbol);
        let mut rows = lines.iter().rev().filter(|&&line| !are_words(line, is_wall));
        let walled = rows.clone().find(|line| line.text().contains(is_wall));
        Self { legend, row: *walled.or(rows.next()).unwrap_or(&lines[0]) }
    }

    #[inline]
    fn is_symbol(&self, symbol: char) -> bool {
        if self.legend.walls.is_empty() {
            // A row has few marks, and words have many of those letters.
            self.legend.terrain(symbol).is_some() && !"ABEabe".contains(symbol)
        } else {
            self.legend.is_wall(symbol) || self.row.text().contains(symbol)
        }
    }

    #[inline]
    fn are_words(&self, line: Span<'_>) -> bool {
        let is_symbol = |symbol| self.is_symbol(symbol);
        // Some letters are terrain, so a word needs two that are not.
        let strangers = line.symbols().filter(|&(symbol, _)| !is_symbol(symbol));
        strangers.take(2).count() == 2 && are_words(line, is_symbol)
    }

    fn is_as_long_as_a_row(&self, line: Span<'_>) -> bool {
        line.text().chars().count() == self.row.text().chars().count()
    }

    #[inline]
    fn is_title(&self, line: Span<'_>) -> Result<bool, ParseError> {
        let is_symbol = |symbol| self.is_symbol(symbol);
        if !self.are_words(line) || could_be_row(line, self.row, is_symbol) {
            return Ok(false);
        }
        if !self.is_as_long_as_a_row(line) {
            return Ok(true);
        }
        let has_walls =
            line.text().contains(|it: char| !it.is_alphanumeric() && self.legend.is_wall(it));
        if has_walls || strange_kinds(line, is_symbol) <= 2 && !line.text().starts_with("==") {
            Ok(false)
        } else if self.legend.walls.is_empty() || line.text().contains([' ', '=']) {
            Ok(true)
        } else {
            Err(line.error(format!("{line} may be a title or a row; put `# ` before a title")))
        }
    }

    /// A `#` is a wall as well, so it opens a comment only before words that make no row.
    #[inline]
    fn is_comment(&self, line: Span<'_>) -> bool {
        let text = line.trim().text();
        let is_row =
            || self.is_as_long_as_a_row(line) && (text.ends_with('#') || !text.contains(' '));
        text.starts_with('#')
            && text.contains(|it: char| it.is_alphanumeric() || it == '=')
            && self.are_words(Source::new("", text.trim_matches(['#', ' ', '\t'])).whole())
            && !is_row()
    }
}

/// Whether a line reads as words, if the letters that words often hold count as letters.
fn are_words(line: Span<'_>, is_symbol: impl Fn(char) -> bool) -> bool {
    line.is_title(|it| ".#@TW".contains(it) || is_symbol(it) && !"abegostABEGOS".contains(it))
}
