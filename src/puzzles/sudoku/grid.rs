//! The rules, for every size.

use std::fmt;
use std::sync::OnceLock;

use super::notation::Notation;
use crate::csp::{Branching, Domains, Model, Strength};

/// The sides that a grid may have.
pub(super) const SIDES: [usize; 5] = [4, 6, 9, 16, 25];

/// A Sudoku with a side of 4, 6, 9, 16 or 25, in which any cell may be blank.
///
/// It displays on one line, with `.` for a blank. Digits above 9 are written as in the file that it
/// was read from: as letters, or as numbers with spaces between the cells.
///
/// ```
/// use statewalk::puzzles::sudoku::Grid;
/// use statewalk::text::Source;
///
/// let puzzles = Grid::parse_all(&Source::new("small.txt", ".2..\n1..2\n..4.\n4..1"))?;
/// let solution = puzzles[0].filled(&puzzles[0].model().solve().unwrap());
/// assert_eq!(solution.to_string(), "3214143221434321");
/// # Ok::<(), statewalk::text::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) digits: Box<[Option<u8>]>,
    pub(super) notation: Notation,
}

impl Grid {
    /// A grid of these cells, row by row, or `None` unless they fill a square of one of the sides
    /// and each digit is from 1 to that side.
    pub fn new(digits: &[Option<u8>]) -> Option<Self> {
        let side = SIDES.into_iter().find(|side| side * side == digits.len())?;
        let fits = digits.iter().flatten().all(|&digit| (1..=side).contains(&digit.into()));
        fits.then(|| Self::of_digits(digits.into()))
    }

    pub(super) fn of_digits(digits: Box<[Option<u8>]>) -> Self {
        Self { digits, notation: Notation::DigitsThenLetters }
    }

    /// The number of rows, of columns and of boxes.
    pub fn side(&self) -> usize {
        self.digits.len().isqrt()
    }

    /// The columns and the rows of a box. With a side of 6 it is three wide.
    pub fn box_size(&self) -> (usize, usize) {
        box_size(self.side())
    }

    /// The cells, row by row.
    pub fn digits(&self) -> &[Option<u8>] {
        &self.digits
    }

    /// The rules and these digits, with a variable for each cell, row by row.
    #[inline]
    pub fn model(&self) -> Model {
        narrowed_rules(self.side(), &self.digits)
    }

    /// This grid with the cells that are fixed in a state of its [`model`](Self::model).
    #[must_use]
    pub fn filled(&self, state: &Domains) -> Self {
        let mut grid = self.clone();
        for (digit, cell) in grid.digits.iter_mut().zip(state.vars()) {
            *digit = state.value(cell).map(|value| value as u8);
        }
        grid
    }

    /// How this grid writes `digit`, which counts from 1.
    pub fn symbol(&self, digit: u8) -> impl fmt::Display + use<> {
        self.notation.symbol(Some(digit))
    }

    /// The grid as ruled rows.
    #[inline]
    pub fn board(&self) -> String {
        let ((columns, rows), side) = (self.box_size(), self.side());
        let width = if self.notation == Notation::Numbers { 2 } else { 1 };
        let cell = |&digit| format!("{:>width$}", self.notation.symbol(digit).to_string());
        let cells: Vec<String> = self.digits.iter().map(cell).collect();
        let boxes: Vec<String> = cells.chunks(columns).map(|cells| cells.join(" ")).collect();
        let lines: Vec<String> =
            boxes.chunks(side / columns).map(|it| it.join(" | ") + "\n").collect();
        let rule = vec!["-".repeat(boxes[0].len()); side / columns].join("-+-") + "\n";
        lines.chunks(rows).map(<[String]>::concat).collect::<Vec<_>>().join(&rule)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (nth, &digit) in self.digits.iter().enumerate() {
            if nth > 0 && self.notation == Notation::Numbers {
                out.write_str(" ")?;
            }
            self.notation.symbol(digit).fmt(out)?;
        }
        Ok(())
    }
}

fn box_size(side: usize) -> (usize, usize) {
    (side / side.isqrt(), side.isqrt())
}

/// The model of the empty grid is built once for each size, and every puzzle narrows it.
#[inline]
pub(super) fn narrowed_rules(side: usize, digits: &[Option<u8>]) -> Model {
    static RULES: [OnceLock<Model>; SIDES.len()] = [const { OnceLock::new() }; _];
    let nth = SIDES.iter().position(|&it| it == side).expect("a grid has one of the sides");
    RULES[nth].get_or_init(|| rules(side)).narrowed(|store| {
        let mut given = store.vars().zip(digits).filter_map(|(cell, &digit)| Some((cell, digit?)));
        given.try_for_each(|(cell, digit)| store.assign(cell, digit.into()))
    })
}

#[inline]
fn rules(side: usize) -> Model {
    let (columns, rows) = box_size(side);
    let mut builder = Model::builder();
    let cells = builder.ints(side * side, 1..=side as _);
    let row = |unit: usize, at: usize| (unit, at);
    let column = |unit: usize, at: usize| (at, unit);
    let block = |unit: usize, at: usize| {
        (unit / rows * rows + at / columns, unit % rows * columns + at % columns)
    };
    for place in [&row as &dyn Fn(_, _) -> _, &column, &block] {
        for unit in 0..side {
            let places = (0..side).map(|at| place(unit, at));
            let unit: Vec<_> = places.map(|(row, column)| cells[row * side + column]).collect();
            builder.all_different(&unit, Strength::Places);
        }
    }
    builder.build().expect("every variable is its own").branching(Branching::FailureWeighted)
}
