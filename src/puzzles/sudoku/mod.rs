//! Sudoku: each row, column and box of a 9 by 9 grid holds the digits 1 to 9.
//!
//! ```
//! use statewalk::puzzles::sudoku::Sudoku;
//!
//! let puzzle: Sudoku = "
//!     ..3 ... 7..   4.. 7.. ..3   .8. .2. .5.
//!     2.. ..7 ...   ... 8.. 2..   8.. ..4 .6.
//!     3.. 6.. ..2   .7. ... 3..   ..2 ... .7.
//! ".parse()?;
//! let solution = Sudoku::from_state(&puzzle.model().solve().unwrap());
//! assert!(solution.digits().iter().all(Option::is_some));
//! # Ok::<(), statewalk::text::ParseError>(())
//! ```

// The rules are here, and the text forms in `format`.
mod format;

use std::sync::LazyLock;

use crate::csp::{Branching, Domains, Model, Strength};

/// A grid in which any cell may be blank. It displays as 81 characters, with `.` for a blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sudoku {
    digits: [Option<u8>; 81],
}

/// The empty grid, which every puzzle narrows.
static RULES: LazyLock<Model> = LazyLock::new(|| {
    let mut builder = Model::builder();
    let cells = builder.ints(81, 1..=9);
    let row = |unit: usize, at: usize| 9 * unit + at;
    let column = |unit, at| 9 * at + unit;
    let block = |unit, at| unit / 3 * 27 + unit % 3 * 3 + at / 3 * 9 + at % 3;
    for cell_of in [row, column, block] {
        for unit in 0..9 {
            let unit: [_; 9] = std::array::from_fn(|at| cells[cell_of(unit, at)]);
            builder.all_different(&unit, Strength::Places);
        }
    }
    builder.build().expect("every variable is its own").branching(Branching::FailureWeighted)
});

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

    /// The cells, row by row.
    pub fn digits(&self) -> &[Option<u8>; 81] {
        &self.digits
    }

    /// The rules and these digits, with a variable for each cell, row by row.
    pub fn model(&self) -> Model {
        RULES.narrowed(|store| {
            let mut given =
                store.vars().zip(self.digits).filter_map(|(cell, digit)| Some((cell, digit?)));
            given.try_for_each(|(cell, digit)| store.assign(cell, digit.into()))
        })
    }
}
