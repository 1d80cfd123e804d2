//! The usual size, as a type of its own.

use std::fmt;
use std::str::FromStr;

use super::Grid;
use super::grid::narrowed_rules;
use crate::csp::{Domains, Model};
use crate::text::{ParseError, Source};

/// A 9x9 grid in which any cell may be blank. It displays as 81 characters, with `.` for a blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sudoku {
    digits: [Option<u8>; 81],
}

impl Sudoku {
    /// A grid of these cells, row by row, or `None` if a digit is not from 1 to 9.
    pub fn new(digits: [Option<u8>; 81]) -> Option<Self> {
        digits.iter().flatten().all(|digit| (1..=9).contains(digit)).then_some(Self { digits })
    }

    /// The cells that are fixed in a state of the [`model`](Self::model).
    pub fn from_state(state: &Domains) -> Self {
        let mut digits = [None; 81];
        for (digit, cell) in digits.iter_mut().zip(state.vars()) {
            *digit = state.value(cell).map(|value| value as u8);
        }
        Self { digits }
    }

    /// Every puzzle in `source`, in the forms that [`Grid::parse_all`] reads.
    ///
    /// # Errors
    /// As that, or if a puzzle is not 9x9.
    #[inline]
    pub fn parse_all(source: &Source) -> Result<Vec<Self>, ParseError> {
        let nine = |grid: Grid| match grid.digits().try_into() {
            Ok(digits) => Ok(Self { digits }),
            Err(_) => Err(source.error(format!("a puzzle here is {0}x{0}, not 9x9", grid.side()))),
        };
        Grid::parse_all(source)?.into_iter().map(nine).collect()
    }

    /// The cells, row by row.
    pub fn digits(&self) -> &[Option<u8>; 81] {
        &self.digits
    }

    /// The rules and these digits, with a variable for each cell, row by row.
    #[inline]
    pub fn model(&self) -> Model {
        narrowed_rules(9, &self.digits)
    }

    /// The grid as nine ruled rows.
    #[inline]
    pub fn board(&self) -> String {
        Grid::from(self).board()
    }
}

impl From<&Sudoku> for Grid {
    fn from(sudoku: &Sudoku) -> Self {
        Self::of_digits(sudoku.digits.into())
    }
}

impl FromStr for Sudoku {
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

impl fmt::Display for Sudoku {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Grid::from(self).fmt(out)
    }
}
