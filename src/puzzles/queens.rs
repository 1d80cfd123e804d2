//! Place N queens on an N by N board so that none attacks another.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk::puzzles::queens::Queens;
//!
//! let queens = Queens::new(8)?;
//! assert_eq!(Solver::new(Backtracking::default()).count(&queens.model()).count, 92);
//! # Ok::<(), statewalk::puzzles::queens::BoardError>(())
//! ```

use std::fmt;

use crate::csp::{Decision, Domains, Model, Strength};

/// Beyond this size, first-fail now and then runs into a dead end that it never leaves.
const LARGEST_UNGUIDED: usize = 32;

/// A board for N queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queens {
    size: usize,
}

/// A board has from 1 to [`Queens::MAX_SIZE`] rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardError;

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the board must have from 1 to {} rows", Queens::MAX_SIZE)
    }
}

impl std::error::Error for BoardError {}

impl Queens {
    /// The most rows that a board may have.
    pub const MAX_SIZE: usize = 500;

    /// A board of `size` rows and columns.
    ///
    /// # Errors
    /// If `size` is zero or above [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn new(size: usize) -> Result<Self, BoardError> {
        if (1..=Self::MAX_SIZE).contains(&size) { Ok(Self { size }) } else { Err(BoardError) }
    }

    /// Its number of rows.
    pub fn size(self) -> usize {
        self.size
    }

    /// The rules, with a variable for each row: the column of its queen, from zero.
    ///
    /// Above 32 rows its branching first tries the columns of the classical staircase placement,
    /// so that a depth-first engine meets a solution without going back.
    #[allow(clippy::missing_panics_doc, reason = "the model has no mistake")]
    #[inline]
    pub fn model(self) -> Model {
        let mut builder = Model::builder();
        let size = self.size as i64;
        let columns = builder.ints(self.size, 0..size);
        for slope in [0, 1, -1] {
            let lines = columns.iter().zip(0..).map(|(&column, row)| (column, slope * row));
            builder.all_different_offsets(lines, Strength::Value);
        }
        let model = builder.build().expect("every variable is its own, and small");
        if self.size <= LARGEST_UNGUIDED {
            return model;
        }
        let advice: Vec<_> = columns.into_iter().zip(staircase(size)).collect();
        model.branch_with(move |state| {
            let is_open =
                |&&(row, column): &&_| !state.is_fixed(row) && state.contains(row, column);
            advice.iter().find(is_open).map(|&(row, column)| Decision::Equal(row, column))
        })
    }

    /// The column of each row's queen, from zero, if `state` of the model is a solution.
    pub fn columns(state: &Domains) -> Option<Vec<usize>> {
        state.vars().map(|row| state.value(row).map(|column| column as usize)).collect()
    }
}

/// The classical placement: two flights of knight's moves, over the odd columns and then the even
/// ones, with a few queens moved where the flights would share a diagonal.
#[inline]
fn staircase(size: i64) -> Vec<i64> {
    let flight = |first| (first..size).step_by(2).collect::<Vec<_>>();
    let (mut odd, mut even) = (flight(1), flight(0));
    match size % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    [odd, even].concat()
}
