//! Why a model has no solution: a minimal set of clues or constraints that clash.

use std::sync::Arc;

use super::driver::Answer;
use super::model::Model;
use super::network::ConstraintId;
use super::state::Literal;
use super::walker::Rules;
use crate::search::{Budget, Interrupt, Limits};

impl Model {
    /// The positions of some `clues` that leave the model no solution, and of which none can be spared.
    /// Each clue is some literals that all hold.
    ///
    /// It is `None` if all the clues fit together, and empty if the model has no solution without any.
    /// Of several such sets, it gives the one that ends earliest. `limits` cover all its searches.
    ///
    /// ```
    /// use statewalk::Limits;
    /// use statewalk::csp::{Literal::Equal, Model, Strength};
    ///
    /// let mut builder = Model::builder();
    /// let row = builder.ints(4, 1..=4);
    /// builder.all_different(&row, Strength::Places);
    /// let givens = [[Equal(row[0], 3)], [Equal(row[1], 1)], [Equal(row[3], 3)]];
    /// let clash = builder.build()?.clashing_clues(&givens, &Limits::default());
    /// assert_eq!(clash, Ok(Some(vec![0, 2])));
    /// # Ok::<(), statewalk::csp::ModelError>(())
    /// ```
    ///
    /// # Errors
    /// If `limits` stop it first.
    ///
    /// # Panics
    /// If a variable belongs to another model.
    #[doc(alias = "MUS", alias = "unsatisfiable core")]
    pub fn clashing_clues(
        &self,
        clues: &[impl AsRef<[Literal]>],
        limits: &Limits,
    ) -> Result<Option<Vec<usize>>, Interrupt> {
        minimal_clash(clues.len(), limits, |chosen, limits| {
            let literals = chosen.iter().flat_map(|&clue| clues[clue].as_ref());
            // Not a session: backtracking settles most of these far sooner than learning would.
            self.search().assume(literals.copied()).limits(limits).solve()
        })
    }

    /// Like [`clashing_clues`](Self::clashing_clues), for the model's own constraints. The variables
    /// keep the domains that they were declared with or [narrowed](Self::narrowed) to.
    ///
    /// # Errors
    /// If `limits` stop it first.
    #[inline]
    #[doc(alias = "MUS", alias = "IIS")]
    pub fn clashing_constraints(
        &self,
        limits: &Limits,
    ) -> Result<Option<Vec<ConstraintId>>, Interrupt> {
        let network = &self.rules.network;
        let count = network.constraints.last().map_or(0, |last| last.id.index() + 1);
        let clash = minimal_clash(count, limits, |chosen, limits| {
            let mut is_chosen = vec![false; count];
            for &id in chosen {
                is_chosen[id] = true;
            }
            let rules: Arc<Rules> =
                Rules::new(network.filtered(|id| is_chosen[id.index()]), &self.declared);
            Self { rules, ..self.clone() }.search().limits(limits).solve()
        })?;
        Ok(clash.map(|ids| ids.into_iter().map(|id| ConstraintId(id as u32)).collect()))
    }
}

/// Finds the members of the clash from the last to the first. Each ends the shortest prefix that
/// clashes with those found before, so `k` of `count` take about `k log(count)` searches.
fn minimal_clash(
    count: usize,
    limits: &Limits,
    mut solve: impl FnMut(&[usize], &Limits) -> Answer,
) -> Result<Option<Vec<usize>>, Interrupt> {
    let mut budget = Budget::new(limits);
    let mut clashes = |found: &[usize], prefix: usize| -> Result<bool, Interrupt> {
        budget.poll()?;
        let answer =
            solve(&found.iter().copied().chain(0..prefix).collect::<Vec<_>>(), &budget.remaining());
        budget.absorb(answer.stats);
        answer.interrupt.map_or(Ok(answer.count == 0), Err)
    };
    let (mut found, mut clashing) = (Vec::new(), count);
    if !clashes(&found, clashing)? {
        return Ok(None);
    }
    while clashing > 0 && !clashes(&found, 0)? {
        let mut fitting = 0;
        while fitting + 1 < clashing {
            let middle = fitting.midpoint(clashing);
            if clashes(&found, middle)? { clashing = middle } else { fitting = middle }
        }
        clashing -= 1;
        found.push(clashing);
    }
    found.reverse();
    Ok(Some(found))
}
