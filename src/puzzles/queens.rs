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

use crate::csp::{Decision, Domains, Model, Strength};

/// A board for N queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queens {
    size: usize,
}

/// A board has from 1 to [`Queens::MAX_SIZE`] rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board must have from 1 to {} rows", Queens::MAX_SIZE)]
#[non_exhaustive]
pub struct BoardError;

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
    #[allow(clippy::missing_panics_doc, reason = "the model has no mistake")]
    pub fn model(self) -> Model {
        let mut builder = Model::builder();
        let size = self.size as i64;
        let columns = builder.ints(self.size, 0..size);
        for slope in [0, 1, -1] {
            let lines = columns.iter().zip(0..).map(|(&column, row)| (column, slope * row));
            builder.all_different_offsets(lines, Strength::Value);
        }
        let model = builder.build().expect("every variable is its own, and small");
        if size <= 32 {
            model
        } else {
            model.branch_with(move |state| from_the_middle(state, size))
        }
    }

    /// The column of each row's queen, from zero, if `state` of the model is a solution.
    pub fn columns(state: &Domains) -> Option<Vec<usize>> {
        state.vars().map(|row| state.value(row).map(|column| column as usize)).collect()
    }
}

/// First-fail, with ties and values taken from the middle outward. Filling a large board from its
/// edge leads into long dead ends far more often.
fn from_the_middle(state: &Domains, size: i64) -> Option<Decision> {
    let off_middle = |at: i64| (2 * at + 1 - size).abs();
    let row = state.open().min_by_key(|&row| (state.size(row), off_middle(row.index() as i64)))?;
    Some(Decision::Equal(row, state.values(row).min_by_key(|&column| off_middle(column))?))
}
