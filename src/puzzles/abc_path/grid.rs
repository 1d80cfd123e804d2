//! The 25 cells, and the letters in them.

use std::fmt::{self, Write};

use crate::csp::Domains;

pub(super) const SIDE: usize = 5;
pub(super) const CELLS: usize = SIDE * SIDE;

/// The letter with this index, where A is zero.
pub(super) fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

/// A cell of the grid. It displays as `(column,row)`, counted from 1 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u8);

impl Cell {
    /// The cell at a column and a row, each from 1 to 5.
    pub fn new(column: usize, row: usize) -> Option<Self> {
        let is_inside = (1..=SIDE).contains(&column) && (1..=SIDE).contains(&row);
        is_inside.then(|| Self(((row - 1) * SIDE + column - 1) as u8))
    }

    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CELLS as u8).map(Self)
    }

    /// Its column, from 1.
    pub fn column(self) -> usize {
        self.index() % SIDE + 1
    }

    /// Its row, from 1.
    pub fn row(self) -> usize {
        self.index() / SIDE + 1
    }

    /// Its place in [`all`](Self::all), which is its value in the model.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether `other` is a king's move away.
    pub fn touches(self, other: Self) -> bool {
        self.column().abs_diff(other.column()).max(self.row().abs_diff(other.row())) == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({},{})", self.column(), self.row())
    }
}

/// Letters in cells. It displays as 25 characters, row by row, with `.` for a blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid(pub(super) [Option<u8>; CELLS]);

impl Grid {
    /// The letters that are fixed in a state of [`AbcPath::model`](super::AbcPath::model).
    pub fn from_state(state: &Domains) -> Self {
        let mut grid = Self::default();
        for var in state.vars().take(CELLS) {
            if let Some(cell) = state.value(var).and_then(|cell| grid.0.get_mut(cell as usize)) {
                *cell = Some(var.index() as u8);
            }
        }
        grid
    }

    /// The letter in `cell`.
    pub fn get(&self, cell: Cell) -> Option<char> {
        self.0[cell.index()].map(|index| letter(index.into()))
    }

    /// The cell of `letter`, in either case.
    pub fn find(&self, letter: char) -> Option<Cell> {
        Cell::all().find(|&cell| self.get(cell) == Some(letter.to_ascii_uppercase()))
    }

    /// This grid with `letter` written in `cell` and nowhere else, or `None` if that is no letter
    /// from A to Y.
    pub fn with(mut self, cell: Cell, letter: char) -> Option<Self> {
        let index = ('A'..='Y').position(|known| known == letter.to_ascii_uppercase())?;
        if let Some(old) = self.find(letter) {
            self.0[old.index()] = None;
        }
        self.0[cell.index()] = Some(index as u8);
        Some(self)
    }

    /// A ruled table under the heads `X = 1` to `X = 5`.
    #[inline]
    pub fn table(&self) -> String {
        let rule = "+-------".repeat(SIDE) + "+\n";
        let line = |cells: &[String]| format!("| {} |\n{rule}", cells.join(" | "));
        let heads = (1..=SIDE).map(|column| format!("X = {column}"));
        let letters = Cell::all().map(|cell| format!("{:^5}", self.get(cell).unwrap_or(' ')));
        let cells: Vec<String> = heads.chain(letters).collect();
        cells.chunks(SIDE).map(line).fold(rule.clone(), |table, line| table + &line)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::all().try_for_each(|cell| out.write_char(self.get(cell).unwrap_or('.')))
    }
}

/// The letters that are possible in each cell. It displays as five aligned rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates([String; CELLS]);

impl Candidates {
    /// Those of a state of [`AbcPath::model`](super::AbcPath::model).
    pub fn from_state(state: &Domains) -> Self {
        Self(std::array::from_fn(|cell| {
            let possible = state.vars().take(CELLS).filter(|&var| state.contains(var, cell as i64));
            possible.map(|var| letter(var.index())).collect()
        }))
    }

    /// The letters possible in `cell`, in alphabetical order.
    pub fn at(&self, cell: Cell) -> &str {
        &self.0[cell.index()]
    }
}

impl fmt::Display for Candidates {
    #[inline]
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(String::len).max().unwrap_or(0);
        self.0.chunks(SIDE).try_for_each(|row| {
            let cells: Vec<String> =
                row.iter().map(|letters| format!("{letters:width$}")).collect();
            writeln!(out, "{}", cells.join("  ").trim_end())
        })
    }
}
