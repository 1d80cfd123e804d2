//! The queue of breadth-first search.

use std::collections::VecDeque;
use std::mem;

use crate::search::Budget;
use crate::store::{Batch, Id, Recent};

/// A queue for each kind of handle, as `with_registry` picks from.
pub(crate) type BfsQueues<S> = (BfsQueue<S, Id>, BfsQueue<S, (Id, S)>);

/// A first-in, first-out queue of handles `H`, as two layers.
#[derive(Debug)]
pub(crate) struct BfsQueue<S, H> {
    /// What is left of the layer being expanded, oldest last.
    pub(crate) current: Vec<H>,
    /// The layer after it, oldest first.
    pub(crate) next: Vec<H>,
    /// The places in `next` of the goals that have not been reported.
    pub(crate) goals: VecDeque<usize>,
    pub(super) pending: Batch<S, ()>,
    pub(super) recent: Recent<S>,
}

impl<S, H> Default for BfsQueue<S, H> {
    fn default() -> Self {
        let (current, next, goals, pending, recent) = Default::default();
        Self { current, next, goals, pending, recent }
    }
}

impl<S: Clone, H> BfsQueue<S, H> {
    #[inline]
    pub(crate) fn reset(&mut self, budget: &mut Budget) {
        budget.adopt(&mut self.current);
        budget.adopt(&mut self.next);
        self.goals.clear();
        self.goals.shrink_to(4);
        self.pending.reset(budget);
        self.recent = Recent::default();
    }

    /// Moves on to the next layer, or returns `false` if it is empty.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        debug_assert!(self.current.is_empty() && self.goals.is_empty() && self.pending.len() == 0);
        mem::swap(&mut self.current, &mut self.next);
        self.current.reverse();
        !self.current.is_empty()
    }
}
