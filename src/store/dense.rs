//! The table for a problem that numbers its states: a cost and a link for each number.

use super::hints::{prefer_huge_pages, prefetch};
use super::{Halt, Id, Link, Table};
use crate::problem::{Cost, DenseIndex, SearchProblem};
use crate::search::Budget;

/// A larger index is ignored: a search seldom visits enough of it to repay the arrays.
const MOST_BYTES: usize = 1 << 29;
/// Arrays beyond this size no longer stay in the nearer caches.
const UNCACHED_BYTES: usize = 4 << 20;

/// Charges for dense arrays, unless they are too large.
#[inline]
pub(super) fn fits(bytes: usize, budget: &mut Budget) -> bool {
    // Half of what the limit leaves stays free for the queue.
    bytes <= MOST_BYTES.min(budget.spare() / 2) && budget.reserve(bytes).is_ok()
}

/// Cells that are cleared together.
const BLOCK: usize = 16;

/// The arrays of a [`Dense`] table, which outlive any one problem's index.
#[derive(Debug)]
pub(crate) struct DenseCells<C> {
    /// A cell is vacant while its [`link`](super::link) is zero. Being bare tuples of zeros at
    /// first, their pages are handed out only as they are touched.
    cells: Vec<(C, Link)>,
    /// Which blocks have been written to, so that a small search leaves little to clear.
    used: Vec<bool>,
}

impl<C> Default for DenseCells<C> {
    fn default() -> Self {
        Self { cells: Vec::new(), used: Vec::new() }
    }
}

impl<C: Cost> DenseCells<C> {
    /// An empty table over `index`, unless it is too large.
    #[inline]
    pub(crate) fn open<S, I: DenseIndex<S>>(
        &mut self,
        index: I,
        budget: &mut Budget,
    ) -> Option<Dense<'_, I, C>> {
        let (size, blocks) = (index.size(), index.size().div_ceil(BLOCK));
        let block_bytes = size_of::<[(C, Link); BLOCK]>() + size_of::<bool>();
        if !fits(blocks.max(self.used.len()).saturating_mul(block_bytes), budget) {
            *self = Self::default();
            return None;
        }
        if self.used.len() < blocks {
            *self = Self::default();
            *self = Self { cells: vec![(C::ZERO, 0); blocks * BLOCK], used: vec![false; blocks] };
            prefer_huge_pages(&mut self.cells);
        } else {
            self.clear(blocks);
        }
        Some(Dense { index, cells: &mut self.cells[..size], used: &mut self.used })
    }

    fn clear(&mut self, blocks: usize) {
        const RUN: usize = 64;
        let cells = self.cells.as_chunks_mut::<BLOCK>().0;
        for (run, used) in cells.chunks_mut(RUN).zip(self.used[..blocks].chunks_mut(RUN)) {
            // Most runs are unused, and this test of one is a few vector instructions.
            if used.iter().fold(false, |any, &used| any | used) {
                let used = run.iter_mut().zip(used).filter(|(_, used)| **used);
                used.for_each(|(block, used)| (*block, *used) = ([(C::ZERO, 0); BLOCK], false));
            }
        }
    }
}

/// A table that keeps no states: a state's [`Id`] is its dense index.
#[derive(Debug)]
pub(crate) struct Dense<'c, I, C> {
    index: I,
    cells: &'c mut [(C, Link)],
    used: &'c mut [bool],
}

impl<S: Clone + Eq, I: DenseIndex<S>, C> Table<S, (C, Link)> for Dense<'_, I, C> {
    type Handle = S;

    const KEEPS_STATES: bool = false;

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        self.index.index(state) as u64
    }

    #[inline(always)]
    fn is_slow(&self) -> bool {
        size_of_val(self.cells) > UNCACHED_BYTES
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        prefetch(self.cells, key as usize);
    }

    #[inline(always)]
    fn peek<'t>(&'t self, state: &'t S) -> &'t S {
        state
    }

    #[inline(always)]
    fn prefetch_id(&self, id: Id) {
        self.prefetch(id.into());
    }

    #[inline(always)]
    fn offer<R>(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        (key, state, value): (u64, S, (C, Link)),
        budget: &mut Budget,
        judge: impl FnOnce(&S, Option<&(C, Link)>) -> Result<Option<R>, Halt>,
    ) -> Result<Option<(S, R)>, Halt> {
        let cell = self.cells.get_mut(key as usize).ok_or(Halt::IndexOutOfRange)?;
        let Some(verdict) = judge(&state, (cell.1 != 0).then_some(cell))? else { return Ok(None) };
        (*cell, self.used[key as usize / BLOCK]) = (value, true);
        budget.reserve_owned(problem.heap_bytes(&state))?;
        Ok(Some((state, verdict)))
    }

    #[inline(always)]
    fn id(&self, state: &S) -> Id {
        self.key(state) as Id
    }

    #[inline(always)]
    fn redeem(&self, problem: &impl SearchProblem<State = S>, state: S, budget: &mut Budget) -> S {
        budget.release_owned(problem.heap_bytes(&state));
        state
    }

    #[inline(always)]
    fn value(&self, id: Id) -> &(C, Link) {
        &self.cells[id as usize]
    }

    #[inline(always)]
    fn value_mut(&mut self, id: Id) -> &mut (C, Link) {
        &mut self.cells[id as usize]
    }

    #[inline(always)]
    fn names(&self, id: Id, state: &S) -> bool {
        self.key(state) == u64::from(id)
    }
}
