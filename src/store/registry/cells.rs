//! An array of search nodes that costs nothing until it is touched.

use std::fmt;
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::num::NonZeroU32;

use crate::store::hints::{prefer_huge_pages, zeroed};
use crate::store::node::SearchNode;

/// Cells that are cleared together.
pub(super) const BLOCK: usize = 16;

/// An `Option<SearchNode<G>>` that is `None` when all its bytes are zero.
pub(super) struct Cell<G> {
    /// Initialised unless `link` is zero.
    g: MaybeUninit<G>,
    link: u32,
}

impl<G: Copy> Cell<G> {
    #[inline(always)]
    pub(super) fn get(&self) -> Option<SearchNode<G>> {
        let link = NonZeroU32::new(self.link)?;
        // SAFETY: whatever makes `link` other than zero writes `g` too.
        Some(SearchNode { g: unsafe { self.g.assume_init() }, link })
    }

    #[inline(always)]
    pub(super) fn set(&mut self, node: SearchNode<G>) {
        *self = Self { g: MaybeUninit::new(node.g), link: node.link.get() };
    }

    /// Returns whether it was vacant. It does not branch.
    #[inline(always)]
    pub(super) fn set_if_vacant(&mut self, node: SearchNode<G>) -> bool {
        let is_vacant = self.link == 0;
        self.g = select_unpredictable(is_vacant, MaybeUninit::new(node.g), self.g);
        self.link = select_unpredictable(is_vacant, node.link.get(), self.link);
        is_vacant
    }
}

/// The arrays of a dense registry, which outlive any one problem's index.
pub(super) struct Cells<G> {
    pub(super) cells: Vec<Cell<G>>,
    /// Which blocks have been written to, so that a small search leaves little to clear.
    pub(super) used: Vec<bool>,
}

impl<G> Default for Cells<G> {
    fn default() -> Self {
        Self { cells: Vec::new(), used: Vec::new() }
    }
}

impl<G> Cells<G> {
    /// What the arrays will take once they are [reset](Self::reset) to `size`.
    #[inline]
    pub(super) fn bytes_for(&self, size: usize) -> usize {
        let blocks = size.div_ceil(BLOCK).max(self.used.len());
        blocks.saturating_mul(size_of::<[Cell<G>; BLOCK]>() + size_of::<bool>())
    }

    /// Empties at least `size` cells, or returns `false` if the system has no room for them.
    #[inline]
    pub(super) fn reset(&mut self, size: usize) -> bool {
        const RUN: usize = 64;
        let blocks = size.div_ceil(BLOCK);
        if self.used.len() < blocks {
            *self = Self::default();
            // SAFETY: zeros are a vacant cell.
            let Some(mut cells) = (unsafe { zeroed(blocks * BLOCK) }) else { return false };
            prefer_huge_pages(&mut cells);
            *self = Self { cells, used: vec![false; blocks] };
            return true;
        }
        let cells = self.cells.as_chunks_mut::<BLOCK>().0;
        for (run, used) in cells.chunks_mut(RUN).zip(self.used[..blocks].chunks_mut(RUN)) {
            // Most runs are unused, and this test of one is a few vector instructions.
            if used.iter().fold(false, |any, &used| any | used) {
                for (block, used) in run.iter_mut().zip(used).filter(|(_, used)| **used) {
                    *block = [const { Cell { g: MaybeUninit::zeroed(), link: 0 } }; BLOCK];
                    *used = false;
                }
            }
        }
        true
    }
}

impl<G> fmt::Debug for Cells<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cells").field("len", &self.cells.len()).finish_non_exhaustive()
    }
}
