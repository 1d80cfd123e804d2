//! A puzzle, and its rules as a constraint model.

use std::sync::OnceLock;

use super::grid::{CELLS, SIDE};
use super::{Candidates, Cell, Grid};
use crate::csp::{Model, Strength, Table};
use crate::{Backtracking, Solver};

/// The side of the grid together with its border.
pub(super) const FRAME: usize = SIDE + 2;

/// Where a letter stands in the puzzle, from zero at the top left corner of the border.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    pub(super) column: u8,
    pub(super) row: u8,
}

impl Slot {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..FRAME as u8).flat_map(|row| (0..FRAME as u8).map(move |column| Self { column, row }))
    }

    /// The cell that it is, unless it is on the border.
    pub(super) fn cell(self) -> Option<Cell> {
        Cell::new(self.column.into(), self.row.into())
    }

    /// The cells where its letter may lie, a bit for each index.
    #[inline]
    fn line(self) -> u64 {
        LINES[usize::from(self.row)][usize::from(self.column)]
    }

    /// Whether its letter may lie in `cell`.
    #[cfg(feature = "generators")]
    pub(super) fn allows(self, cell: Cell) -> bool {
        self.line() >> cell.0 & 1 == 1
    }
}

/// Each slot's line, by row and column.
static LINES: [[u64; FRAME]; FRAME] = {
    let mut lines = [[0; FRAME]; FRAME];
    let mut at = 0;
    while at < FRAME * FRAME {
        lines[at / FRAME][at % FRAME] = match (at % FRAME, at / FRAME) {
            (0, 0) | (6, 6) => 0b10000_01000_00100_00010_00001,
            (0, 6) | (6, 0) => 0b00001_00010_00100_01000_10000,
            (0 | 6, row) => 0b11111 << (SIDE * (row - 1)),
            (column, 0 | 6) => 0b00001_00001_00001_00001_00001 << (column - 1),
            (column, row) => 1 << (SIDE * (row - 1) + column - 1),
        };
        at += 1;
    }
    lines
};

/// How much reasoning a puzzle needs. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Following the letters is enough: each must touch its neighbours, in a cell not yet taken.
    Easy,
    /// One must also notice cells that have only one letter left.
    Medium,
    /// Those deductions run out, and one must try a cell and follow it through.
    Hard,
}

impl std::fmt::Display for Difficulty {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

/// A puzzle, in which every letter is either given or on the border. It parses from text, and
/// displays as a version 1 file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AbcPath {
    /// Where each letter stands.
    pub(super) slots: [Slot; CELLS],
}

/// A variable for each letter, whose value is its cell. Constraint `i` makes letter `i` touch the
/// next, and the last keeps the letters apart.
#[inline]
fn rules(strength: Strength) -> Model {
    let pairs = Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b)));
    let touching =
        Table::new(pairs.filter(|(a, b)| a.touches(*b)).map(|(a, b)| [a.0.into(), b.0.into()]));
    let mut builder = Model::builder();
    let letters = builder.ints(CELLS, 0..CELLS as i64);
    for neighbours in letters.windows(2) {
        builder.table(neighbours, &touching);
    }
    builder.all_different(&letters, strength);
    builder.build().expect("every variable is its own")
}

#[inline]
pub(super) fn shared_rules() -> &'static Model {
    static RULES: OnceLock<Model> = OnceLock::new();
    RULES.get_or_init(|| rules(Strength::Places))
}

#[inline]
fn easy_rules() -> &'static Model {
    static RULES: OnceLock<Model> = OnceLock::new();
    RULES.get_or_init(|| rules(Strength::Value))
}

impl AbcPath {
    /// The rules and these clues. Its variables are the letters in order, and a letter's value is
    /// the [index](Cell::index) of its cell.
    #[inline]
    pub fn model(&self) -> Model {
        self.narrow(shared_rules())
    }

    #[inline]
    fn narrow(&self, rules: &Model) -> Model {
        rules.narrowed(|store| {
            let mut clues = store.vars().zip(self.slots);
            clues.try_for_each(|(letter, slot)| store.retain_bits(letter, 0, slot.line()))
        })
    }

    /// The letters that are given inside the grid.
    pub fn givens(&self) -> Grid {
        let mut grid = Grid::default();
        for (letter, slot) in (0..).zip(self.slots) {
            if let Some(cell) = slot.cell() {
                grid.0[cell.index()] = Some(letter);
            }
        }
        grid
    }

    /// Every solution. The clues leave few, so this takes microseconds.
    #[inline]
    pub fn solutions(&self) -> Vec<Grid> {
        let (model, mut solver) = (self.model(), Solver::new(Backtracking::default()));
        let mut solutions = solver.solutions(&model);
        solutions.goals().flatten().map(|goal| Grid::from_state(&goal)).collect()
    }

    /// The letters that deduction leaves possible in each cell, without any guess, or `None` if it
    /// shows that there is no solution.
    #[inline]
    pub fn candidates(&self) -> Option<Candidates> {
        self.model().propagated().map(|state| Candidates::from_state(&state))
    }

    /// The reasoning that it needs, or `None` unless it has exactly one solution.
    #[inline]
    pub fn difficulty(&self) -> Option<Difficulty> {
        let settles = |rules| Some(self.narrow(rules).propagated()?.open().next().is_none());
        if settles(easy_rules())? {
            Some(Difficulty::Easy)
        } else if settles(shared_rules())? {
            Some(Difficulty::Medium)
        } else {
            (self.solutions().len() == 1).then_some(Difficulty::Hard)
        }
    }
}
