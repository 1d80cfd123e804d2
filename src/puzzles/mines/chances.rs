//! How likely each cell is to hide a mine.

use super::clues::Clues;
use super::{Cell, Position, Size, Square};
use crate::Stop;
use crate::components::Counter;

/// The probability of a mine on each cell, when all the layouts that fit are equally likely.
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    size: Size,
    /// Not a number where a cell is revealed.
    probabilities: Vec<f64>,
}

impl Chances {
    /// The probability on `cell`: `None` if it is revealed, 1 for a flag, and otherwise 0 or 1 only
    /// if that is certain.
    ///
    /// # Panics
    /// If the cell is not on the board.
    pub fn of(&self, cell: Cell) -> Option<f64> {
        Some(self.probabilities[self.size.index(cell)]).filter(|chance| !chance.is_nan())
    }
}

/// What is to blame when no layout fits a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// Clues that cannot all be right, given the flags, row by row.
    pub clues: Vec<Cell>,
    /// Whether they clash with the number of mines, and not among themselves.
    pub total: bool,
}

impl Position {
    /// The exact probabilities, or `None` if no layout fits.
    ///
    /// ```
    /// use statewalk::components::Counter;
    /// use statewalk::puzzles::mines::{Cell, Position};
    ///
    /// let position: Position = "3x2x2\n1??\n???".parse()?;
    /// let chances = position.chances(&mut Counter::default())?.unwrap();
    /// assert_eq!(chances.of(Cell::new(2, 0)), Some(0.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the counter reaches a limit.
    #[inline]
    pub fn chances(&self, counter: &mut Counter) -> Result<Option<Chances>, Stop> {
        let clues = Clues::of(self);
        Ok(counter.odds(&clues.system)?.map(|odds| {
            let known = |&square| if square == Square::Flag { 1.0 } else { f64::NAN };
            let mut probabilities: Vec<f64> = self.squares().iter().map(known).collect();
            for (&cell, &probability) in clues.cells.iter().zip(odds.probabilities()) {
                probabilities[self.size().index(cell)] = probability;
            }
            Chances { size: self.size(), probabilities }
        }))
    }

    /// The exact number of layouts that fit.
    ///
    /// # Errors
    /// If the counter reaches a limit.
    #[cfg(feature = "big-counts")]
    #[inline]
    pub fn count(&self, counter: &mut Counter) -> Result<crate::Count, Stop> {
        counter.count(&Clues::of(self).system)
    }

    /// Why no layout fits, or `None` if one does.
    ///
    /// # Errors
    /// If the counter reaches a limit.
    #[inline]
    pub fn clash(&self, counter: &mut Counter) -> Result<Option<Clash>, Stop> {
        let clues = Clues::of(self);
        Ok(counter.conflict(&clues.system)?.map(|conflict| Clash {
            clues: conflict
                .constraints
                .iter()
                .map(|&constraint| clues.sources[constraint])
                .collect(),
            total: conflict.total,
        }))
    }
}
