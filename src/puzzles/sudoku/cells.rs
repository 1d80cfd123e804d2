//! Splitting a line into cells.

use super::grid::SIDES;
use super::notation::{is_blank, number};
use crate::text::{Source, Span, is_separator};

/// One more than the largest puzzle has.
pub(super) const TOO_MANY: usize = 25 * 25 + 1;

/// Whether a line may have so many cells: a row, a whole puzzle, or three rows of nine.
pub(super) fn is_whole(count: usize) -> bool {
    count == 27 || SIDES.iter().any(|&side| count == side || count == side * side)
}

/// Whether it rules boxes off, or brackets a row as a program would.
fn is_rule(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '+' | '-' | '=' | '─'..='╿' | '[' | ']' | '{' | '}' | '\'')
}

fn is_gap(symbol: char) -> bool {
    is_separator(symbol) || symbol == '"'
}

/// Whether it is one character or one number.
pub(super) fn is_one_cell(text: &str) -> bool {
    text.chars().nth(1).is_none() || number(text).is_some()
}

/// The blanks that could be mistaken for rules or padding, and that a file has shown to be blanks.
#[derive(Clone, Copy, Default)]
pub(super) struct Blanks {
    dashes: bool,
    spaces: bool,
}

impl Blanks {
    /// A line shows it if it has a digit, and is whole only with those blanks.
    #[inline]
    pub(super) fn of(source: &Source) -> Self {
        let is_needed = |blanks: Self, mark: char| {
            source.lines().filter(|line| line.text().contains(mark)).any(|line| {
                let (plain, cells) = (Self::default().cells(line), blanks.cells(line));
                cells.len() > plain.len()
                    && is_whole(cells.len())
                    && !(plain.len() >= 9 && is_whole(plain.len()))
                    && plain.iter().any(|cell| cell.text().starts_with(char::is_alphanumeric))
                    && !plain.iter().any(|cell| matches!(cell.text(), "." | "_"))
                    && (cells.len() >= 16 || !line.text().contains(char::is_alphabetic))
            })
        };
        Self {
            dashes: is_needed(Self { dashes: true, spaces: false }, '-'),
            spaces: is_needed(Self { dashes: false, spaces: true }, '|'),
        }
    }

    /// The cells of a line. A line of rules has none.
    #[inline]
    pub(super) fn cells(self, line: Span<'_>) -> Vec<Span<'_>> {
        let spaced = || self.spaces.then(|| spaced_boxes(line)).flatten();
        if let Some(cells) = self.puzzle_field(line).or_else(spaced).or_else(|| self.table(line)) {
            return cells;
        }
        let cells = self.loose(line);
        let is_stroke = |(symbol, _)| is_rule(symbol) || "*.:".contains(symbol);
        let is_blank_row = self.dashes && is_whole(cells.len()) && !line.text().contains('+');
        if line.text().contains("--") && line.symbols().all(is_stroke) && !is_blank_row {
            return Vec::new();
        }
        cells
    }

    /// The first field that is a whole puzzle. Collections put an id before it, and a rating, a
    /// remark or the solution behind it.
    #[inline]
    fn puzzle_field(self, line: Span<'_>) -> Option<Vec<Span<'_>>> {
        let is_puzzle = |field: &Span<'_>| {
            let text = field.text();
            let are_small =
                |last| text.chars().all(|it| is_blank(it) || ('0'..=last).contains(&it));
            let is_cell = |it| !is_rule(it) || it == '-' && self.dashes;
            text.chars().all(is_cell)
                && match text.chars().count() {
                    81 | 256 | 625 => !text.contains('/'),
                    36 => are_small('6'),
                    16 => are_small('4') && line.symbols().count() < 64,
                    _ => false,
                }
        };
        let field = line.split(|it| is_gap(it) || "|:#=".contains(it)).find(is_puzzle)?;
        Some(field.symbols().map(|(_, cell)| cell).collect())
    }

    /// A table leaves a blank cell empty, and may close each row with its delimiter.
    #[inline]
    fn table(self, line: Span<'_>) -> Option<Vec<Span<'_>>> {
        [',', ';', '\t', '|'].into_iter().find_map(|delimiter| {
            let opens = delimiter == '|' && line.text().starts_with('|');
            let mut cells: Vec<_> =
                line.cells(delimiter).skip(opens.into()).take(TOO_MANY + 1).collect();
            if opens || !is_whole(cells.len()) {
                cells.pop_if(|last| last.is_blank());
            }
            let is_cell = |cell: &Span<'_>| {
                is_one_cell(cell.text()) && !cell.text().starts_with(|it| self.is_rule(it))
            };
            (is_whole(cells.len()) && cells.iter().all(is_cell)).then_some(cells)
        })
    }

    /// Numbers that stand apart, or else characters, whether packed or apart.
    #[inline]
    fn loose(self, line: Span<'_>) -> Vec<Span<'_>> {
        let words_keeping = |signs: &[char]| -> Vec<_> {
            let parts = line.split(|it| is_gap(it) || self.is_rule(it) && !signs.contains(&it));
            parts.take(TOO_MANY).collect()
        };
        let signed = words_keeping(&['-', '+']);
        let is_cell = |word: &Span<'_>| match word.text() {
            "-1" | "-1.0" => true,
            // Beside numbers of two digits, a blank may be as wide.
            ".." | "__" | "--" => signed.len() >= 16,
            text => is_one_cell(text) && !text.starts_with(|it| self.is_rule(it)),
        };
        if signed.len() > 3 && signed.iter().all(is_cell) {
            return signed;
        }
        let words = words_keeping(&[]);
        if words.len() > 3 && words.iter().all(|word| is_one_cell(word.text())) {
            return words;
        }
        words.iter().flat_map(|word| word.symbols()).map(|(_, cell)| cell).take(TOO_MANY).collect()
    }

    fn is_rule(self, symbol: char) -> bool {
        is_rule(symbol) && !(symbol == '-' && self.dashes)
    }
}

/// The nine cells of a row such as `|   3   | 4     |   1 2 |`, in which spaces are blanks.
#[inline]
fn spaced_boxes(line: Span<'_>) -> Option<Vec<Span<'_>>> {
    let boxes: Vec<_> = line.split(|it| it == '|').take(4).collect();
    let width = boxes.first()?.text().len();
    let places: &[usize] = match width {
        3 => &[0, 1, 2],
        5 => &[0, 2, 4],
        7 => &[1, 3, 5],
        9 => &[1, 4, 7],
        _ => return None,
    };
    let fits = |part: &Span<'_>| {
        let is_in_place =
            |(at, byte): (usize, u8)| byte == b' ' || byte.is_ascii_digit() && places.contains(&at);
        part.text().len() == width && part.text().bytes().enumerate().all(is_in_place)
    };
    let cells = boxes.iter().flat_map(|part| places.iter().map(|&at| part.slice(at..=at)));
    (boxes.len() == 3 && boxes.iter().all(fits)).then(|| cells.collect())
}
