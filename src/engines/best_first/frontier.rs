//! The states that a best-first search has reached but not yet expanded.

use crate::engines::bound::{Bound, Overflows};
use crate::problem::Cost;
use crate::store::{Batch, Fronts, Id, OpenList};

/// A frontier for each kind of handle, as `with_registry` picks from.
pub(crate) type Frontiers<S, C> = (Frontier<S, Id, C>, Frontier<S, (Id, S), C>);

/// The open list of handles `H`, and all that decides what enters it.
#[derive(Debug)]
pub(crate) struct Frontier<S, H, C> {
    pub(crate) open: OpenList<H, C>,
    pub(crate) bound: Bound<C>,
    /// Whether states were opened under a looser bound.
    pub(super) has_tightened: bool,
    pub(super) overflows: Overflows<S>,
    pub(super) fronts: Fronts<S, C>,
    /// The rest serves `batches`. These states have left the open list together, best last.
    pub(super) popped: Vec<H>,
    pub(super) popped_priority: C,
    pub(super) pending: Batch<S, C>,
    pub(super) typical_step: C,
    pub(super) latest_g: C,
}

impl<S, H, C: Cost> Default for Frontier<S, H, C> {
    fn default() -> Self {
        Self {
            open: OpenList::default(),
            bound: Bound::NONE,
            has_tightened: false,
            overflows: Overflows::default(),
            fronts: Fronts::default(),
            popped: Vec::new(),
            popped_priority: C::ZERO,
            pending: Batch::default(),
            typical_step: C::ONE,
            latest_g: C::ZERO,
        }
    }
}

impl<S, H, C: Cost> Frontier<S, H, C> {
    pub(crate) fn tighten(&mut self, bound: Bound<C>) {
        (self.bound, self.has_tightened) = (bound, true);
    }

    /// Every handle that waits, in no order. Some may be closed already.
    pub(crate) fn handles(&self) -> impl Iterator<Item = &H> {
        self.open.iter().chain(&self.popped)
    }
}
