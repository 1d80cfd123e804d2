//! The states that a best-first search has reached but not yet dealt with.

use super::Node;
use crate::engines::Bound;
use crate::problem::Cost;
use crate::search::Budget;
use crate::store::{Frontier, TieBreak};

/// A successor that has not been looked up: its table key, itself, and the path to it.
type Arrival<S, C> = (u64, S, Node<C>);

#[derive(Debug)]
pub(crate) struct Agenda<S, H, C> {
    pub(crate) bound: Bound<C>,
    /// Whether states were queued under a looser bound.
    pub(super) has_tightened: bool,
    pub(super) frontier: Frontier<H, C>,
    pub(super) arrivals: Vec<Arrival<S, C>>,
    /// The rest serves large searches only; see `batches`.
    pub(super) typical_step: C,
    pub(super) latest_cost: C,
    /// Popped already, and as good as anything on the frontier.
    pub(super) popped: Vec<H>,
}

impl<S, H, C: Cost> Default for Agenda<S, H, C> {
    fn default() -> Self {
        Self {
            bound: Bound::NONE,
            has_tightened: false,
            frontier: Frontier::default(),
            arrivals: Vec::new(),
            typical_step: C::ONE,
            latest_cost: C::ZERO,
            popped: Vec::new(),
        }
    }
}

impl<S, H, C: Cost> Agenda<S, H, C> {
    pub(super) fn reset(
        &mut self,
        bound: Bound<C>,
        ties: TieBreak,
        step: C,
        estimate: C,
        budget: &mut Budget,
    ) {
        (self.bound, self.has_tightened) = (bound, false);
        (self.typical_step, self.latest_cost) = (step, C::ZERO);
        self.frontier.reset(ties, step, estimate, budget);
        budget.adopt(&mut self.arrivals);
        budget.adopt(&mut self.popped);
    }

    pub(crate) fn tighten(&mut self, bound: Bound<C>) {
        (self.bound, self.has_tightened) = (bound, true);
    }
}
