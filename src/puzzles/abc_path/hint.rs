//! The next step for a player who is stuck.

use std::fmt;

use super::moves::moves_of;
use super::{AbcPath, Cell, Grid, MoveKind};
use crate::csp::Model;

/// What to do next in a partly filled grid. It displays as sentences, one on each line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's docs name its fields")]
pub enum Hint {
    /// `letter` must go to `cell`. The `reasons` are the moves that rule its rivals out, and last
    /// the one that places it.
    Place { letter: char, cell: Cell, reasons: Vec<MoveKind> },
    /// Nothing follows without a guess, but `letter` in `cell` leads to a solution.
    Try { letter: char, cell: Cell },
    /// `letter` in `cell` is wrong: the solution nearest to the entries has it elsewhere.
    Mistake { letter: char, cell: Cell },
    /// The grid is full and right.
    Done,
    /// The puzzle has no solution, whatever is entered.
    Unsolvable,
}

impl AbcPath {
    /// The next step after the player's `entries`, which need not repeat the given letters.
    ///
    /// ```
    /// use statewalk::puzzles::abc_path::{AbcPath, Cell, Grid, Hint};
    ///
    /// let puzzle: AbcPath = "YGBJNUT\nS.....R\nD.....W\nF.....V\nO.A...K\nM.....I\nHEXCQPL".parse()?;
    /// let cell = Cell::new(2, 5).unwrap();
    /// let entries = Grid::default().with(cell, 'B').unwrap();
    /// assert_eq!(puzzle.hint(&entries), Hint::Mistake { letter: 'B', cell });
    /// # Ok::<(), statewalk::text::ParseError>(())
    /// ```
    #[inline]
    pub fn hint(&self, entries: &Grid) -> Hint {
        let wrong = |solution: Grid| {
            let written = Cell::all().filter_map(|cell| Some((entries.get(cell)?, cell)));
            written.filter(move |&(letter, cell)| solution.get(cell) != Some(letter))
        };
        let Some(nearest) = self.solutions().into_iter().min_by_key(|&grid| wrong(grid).count())
        else {
            return Hint::Unsolvable;
        };
        if let Some((letter, cell)) = wrong(nearest).min() {
            return Hint::Mistake { letter, cell };
        }
        deduce(&self.with_entries(entries)).unwrap_or_else(|| {
            let givens = self.givens();
            let blanks =
                Cell::all().filter(|&cell| entries.get(cell).or(givens.get(cell)).is_none());
            let first = blanks.filter_map(|cell| Some((nearest.get(cell)?, cell))).min();
            first.map_or(Hint::Done, |(letter, cell)| Hint::Try { letter, cell })
        })
    }

    #[inline]
    fn with_entries(&self, entries: &Grid) -> Model {
        self.model().narrowed(|store| {
            store.vars().zip('A'..).try_for_each(|(var, letter)| match entries.find(letter) {
                Some(cell) => store.assign(var, cell.0.into()),
                None => Ok(()),
            })
        })
    }
}

/// The first letter that is placed before any guess.
#[inline]
fn deduce(model: &Model) -> Option<Hint> {
    let certain = moves_of(model).into_iter().take_while(|step| step.depth == 0);
    let mut reasons = Vec::new();
    for step in certain.map(|step| step.kind) {
        let (MoveKind::OneCellLeft { letter, cell } | MoveKind::OneLetterLeft { letter, cell }) =
            step
        else {
            reasons.push(step);
            continue;
        };
        let is_about_letter = matches!(step, MoveKind::OneCellLeft { .. });
        reasons.retain(|reason| match reason {
            MoveKind::OutOfReach { letter: loser, .. } | MoveKind::Taken { letter: loser, .. }
                if is_about_letter =>
            {
                *loser == letter
            }
            MoveKind::OutOfReach { cells, .. } => cells.contains(&cell),
            _ => false,
        });
        reasons.push(step);
        return Some(Hint::Place { letter, cell, reasons });
    }
    None
}

impl fmt::Display for Hint {
    #[inline]
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place { reasons, .. } => out
                .write_str(&reasons.iter().map(MoveKind::to_string).collect::<Vec<_>>().join("\n")),
            Self::Try { letter, cell } => {
                write!(out, "No letter follows without a guess. Try {letter} at {cell}.")
            }
            Self::Mistake { letter, cell } => write!(out, "{letter} at {cell} is a mistake."),
            Self::Done => out.write_str("The grid is full and right."),
            Self::Unsolvable => out.write_str("This puzzle has no solution."),
        }
    }
}
