//! Drawing boards as text.

use std::fmt::{self, Write};

use crossterm::style::{Color, ContentStyle, Stylize};

use crate::csp::Domains;
use crate::puzzles::mines::{Cell, Layouts, Size, Square};

/// What one cell shows.
pub(super) struct Glyph {
    pub(super) text: String,
    pub(super) style: ContentStyle,
}

impl Glyph {
    pub(super) fn mine() -> Self {
        Self { text: "x".into(), style: ContentStyle::new().white().on_dark_red() }
    }

    /// A square, or for a hidden one its `chance` of a mine if that is given.
    pub(super) fn of(square: Square, chance: Option<f64>) -> Self {
        const NUMBERS: [Color; 5] =
            [Color::Blue, Color::Green, Color::Red, Color::Magenta, Color::Cyan];
        /// From green to red, in the 256-colour palette.
        const HEAT: [u8; 7] = [157, 193, 229, 223, 216, 210, 203];

        let plain = ContentStyle::new();
        let (text, style) = match (square, chance) {
            (Square::Clue(0), _) => (".".into(), plain.dark_grey()),
            (Square::Clue(n), _) => {
                (n.to_string(), plain.with(NUMBERS[usize::from(n - 1).min(4)]).bold())
            }
            (Square::Flag, _) => ("F".into(), plain.dark_red().on_grey().bold()),
            (Square::Hidden, None) => ("?".into(), plain.dark_grey().on_grey()),
            (Square::Hidden, Some(..=0.0)) => ("ok".into(), plain.black().on_green()),
            (Square::Hidden, Some(1.0..)) => return Self::mine(),
            (Square::Hidden, Some(chance)) => {
                let heat = HEAT[((10.0 * chance) as usize).min(HEAT.len() - 1)];
                let percent = (100.0 * chance).round().clamp(1.0, 99.0);
                (format!("{percent}%"), plain.black().on(Color::AnsiValue(heat)))
            }
        };
        Self { text, style }
    }

    /// Its text at the right of `width` columns.
    pub(super) fn show(&self, width: usize, has_color: bool) -> impl fmt::Display + use<> {
        let style = if has_color { self.style } else { ContentStyle::new() };
        style.apply(format!("{:>width$}", self.text))
    }
}

/// A board whose cells are `width` columns wide, under and beside the numbers of its columns and rows.
pub(super) fn ruled(
    size: Size,
    width: usize,
    has_color: bool,
    glyph: impl Fn(Cell) -> Glyph,
) -> String {
    let digits = |count: usize| count.saturating_sub(1).to_string().len();
    let (margin, width) = (digits(size.height()) + 1, width.max(digits(size.width()) + 1));
    let mut text = " ".repeat(margin);
    let _ = (0..size.width()).try_for_each(|x| write!(text, "{x:>width$}"));
    for cell in size.cells() {
        if cell.x == 0 {
            let _ = write!(text, "\n{:>margin$}", format!("{}:", cell.y));
        }
        let _ = write!(text, "{}", glyph(cell).show(width, has_color));
    }
    text
}

/// A position with its hidden cells filled in: `x` for a mine and `.` for none.
pub(super) fn layout(layouts: &Layouts, solution: &Domains) -> String {
    let position = layouts.position();
    let mut text = String::new();
    for cell in position.size().cells() {
        text.push(match position[cell] {
            Square::Hidden if layouts.is_mine(solution, cell) == Some(true) => 'x',
            Square::Hidden => '.',
            given => given.symbol(),
        });
        text.push(if cell.x + 1 == position.size().width() { '\n' } else { ' ' });
    }
    text
}
