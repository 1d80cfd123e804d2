//! How a replay words and draws the deductions of a constraint model.

// Puzzles describe their narrations whether or not anything plays them.
#![cfg_attr(not(feature = "html"), allow(dead_code))]

use std::fmt;

use super::cell::{Cell, Place};
use crate::csp::{Deduction, Domains, Model};

/// A constraint model with the words and the picture for each step of [`Model::explain`]. Give it
/// to [`Picture::narrated`](super::Picture::narrated).
///
/// ```
/// use statewalk::compare::{Cell, Narration, Picture, Remark};
/// use statewalk::csp::{Deduction, Domains, Model, Strength};
///
/// let mut builder = Model::builder();
/// let seats = builder.ints(3, 1..=3);
/// builder.all_different(&seats, Strength::Value);
///
/// let cells = |state: &Domains| {
///     let digits = |seat| state.values(seat).map(|guest| guest.to_string()).collect();
///     state.vars().map(|seat| Cell::Candidates(digits(seat))).collect()
/// };
/// let narration = Narration::new(builder.build()?, cells, |deduction, _| match *deduction {
///     Deduction::OneLeft { var, value } => {
///         Some(Remark::new(format!("Only guest {value} is left.")).about([(var.index(), 0)]))
///     }
///     _ => None,
/// });
/// let picture = Picture::cells(3, 1, cells).narrated(narration);
/// # Ok::<(), statewalk::csp::ModelError>(())
/// ```
#[must_use]
pub struct Narration<'p> {
    pub(super) model: Model,
    pub(super) contents: Contents<'p>,
    pub(super) remark: Wording<'p>,
}

type Contents<'p> = Box<dyn Fn(&Domains) -> Vec<Cell> + 'p>;
type Wording<'p> = Box<dyn Fn(&Deduction, &Domains) -> Option<Remark> + 'p>;

impl<'p> Narration<'p> {
    /// The deductions of a grid with more cells are not played: they would be too small to read.
    pub const MAX_CELLS: usize = 2500;

    /// `contents` fills the picture's grid from a state of `model`, which need not be fully
    /// propagated. `remark` words one step, given the state before it.
    ///
    /// Deductions in a row with the same sentence share a frame, and one without a remark joins
    /// the frame before it. A guess, a dead end and a backtrack always have a frame of their own,
    /// with a stock sentence if they have no remark.
    pub fn new(
        model: Model,
        contents: impl Fn(&Domains) -> Vec<Cell> + 'p,
        remark: impl Fn(&Deduction, &Domains) -> Option<Remark> + 'p,
    ) -> Self {
        Self { model, contents: Box::new(contents), remark: Box::new(remark) }
    }
}

impl fmt::Debug for Narration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Narration").finish_non_exhaustive()
    }
}

/// What a [`Narration`] says of one step: a sentence, and the cells to mark, by column and row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Remark {
    pub(super) sentence: String,
    pub(super) about: Vec<Place>,
    pub(super) because: Vec<Place>,
}

impl Remark {
    /// A sentence that marks no cell.
    pub fn new(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), about: Vec::new(), because: Vec::new() }
    }

    /// Marks the cells that are narrowed, guessed or at fault.
    pub fn about(mut self, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.about.extend(cells);
        self
    }

    /// Marks the cells that give the reason.
    pub fn because(mut self, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.because.extend(cells);
        self
    }
}
