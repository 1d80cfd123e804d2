//! Heuristics that are updated slide by slide.

use super::slides::Slide;

/// What a heuristic remembers of a board, so that a slide costs it little. Both heuristics see the
/// board in two ways, such as by rows and by columns.
#[derive(Clone, Copy)]
pub(super) struct Notes<W> {
    pub(super) views: [W; 2],
    /// Two lower bounds.
    pub(super) bounds: [u8; 2],
}

impl<W> Notes<W> {
    #[inline(always)]
    pub(super) fn estimate(&self) -> u32 {
        self.bounds[0].max(self.bounds[1]).into()
    }
}

/// A heuristic that follows slides.
pub(super) trait Incremental<W> {
    /// The notes after `tile` has made `slide`.
    fn after(&self, notes: Notes<W>, slide: &Slide<W>, tile: usize) -> Notes<W>;
}
