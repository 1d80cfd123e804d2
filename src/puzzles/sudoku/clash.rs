//! Why a grid has no solution.

use super::grid::{Grid, narrowed_rules};
use crate::csp::Literal;
use crate::{Interrupt, Limits};

impl Grid {
    /// The cells of some givens that cannot all stand, though any fewer of them can, or `None` if
    /// the grid has a solution. Cells are numbered row by row, from zero.
    ///
    /// ```
    /// use statewalk::Limits;
    /// use statewalk::puzzles::sudoku::Grid;
    ///
    /// let mut digits = [None; 81];
    /// (digits[0], digits[4], digits[8]) = (Some(5), Some(7), Some(5));
    /// let clash = Grid::new(&digits).unwrap().clashing_givens(&Limits::default());
    /// assert_eq!(clash, Ok(Some(vec![0, 8])));
    /// ```
    ///
    /// # Errors
    /// If `limits` stop the search first.
    #[inline]
    pub fn clashing_givens(&self, limits: &Limits) -> Result<Option<Vec<usize>>, Interrupt> {
        let rules = narrowed_rules(self.side(), &[]);
        let givens = rules.vars().zip(&self.digits).filter_map(|(cell, &digit)| {
            Some((cell.index(), [Literal::Equal(cell, digit?.into())]))
        });
        let (cells, clues): (Vec<_>, Vec<_>) = givens.unzip();
        let clash = rules.clashing_clues(&clues, limits)?;
        Ok(clash.map(|clash| clash.into_iter().map(|clue| cells[clue]).collect()))
    }
}
