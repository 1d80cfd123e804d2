//! Why a puzzle has no solution.

use super::rules::shared_rules;
use super::{AbcPath, Cell};
use crate::csp::Literal;
use crate::{Interrupt, Limits};

impl AbcPath {
    /// Some letters whose clues cannot all hold, though any fewer of them can, or `None` if the
    /// puzzle has a solution.
    ///
    /// # Errors
    /// If `limits` stop the search first.
    #[inline]
    pub fn clashing_clues(&self, limits: &Limits) -> Result<Option<Vec<char>>, Interrupt> {
        let model = self.model();
        let clue = |letter| -> Vec<_> {
            let cells = Cell::all().map(|cell| cell.index() as i64);
            let barred = cells.filter(|&cell| !model.domains().contains(letter, cell));
            barred.map(|cell| Literal::NotEqual(letter, cell)).collect()
        };
        let clash =
            shared_rules().clashing_clues(&model.vars().map(clue).collect::<Vec<_>>(), limits)?;
        let letter = |index| char::from(b'A' + index as u8);
        Ok(clash.map(|clash| clash.into_iter().map(letter).collect()))
    }
}
