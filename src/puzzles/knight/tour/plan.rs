//! Cutting a board into blocks that a search tours quickly.

use std::ops::Range;

use super::Tour;
use crate::puzzles::knight::{Board, BoardError, Square};

/// Squares that one search covers: a rectangle, or half of one.
#[derive(Clone, Debug)]
pub(super) struct Block {
    files: Range<u32>,
    ranks: Range<u32>,
    half: Option<Half>,
}

/// On a board 4 squares across, a tour first covers the outer squares of one colour with the inner
/// squares of the other, and then the rest. So each half needs a detour of its own.
#[derive(Clone, Copy, Debug)]
struct Half {
    outer_is_light: bool,
}

impl Block {
    pub(super) fn size(&self) -> (u32, u32) {
        (self.files.len() as u32, self.ranks.len() as u32)
    }

    pub(super) fn contains(&self, square: Square) -> bool {
        self.files.contains(&square.file())
            && self.ranks.contains(&square.rank())
            && self.half.is_none_or(|half| {
                let across = if self.files.len() == 4 { square.file() } else { square.rank() };
                (square.is_light() == half.outer_is_light) == matches!(across, 0 | 3)
            })
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        self.rectangle().filter(|&square| self.contains(square))
    }

    /// The block as a board of its own.
    #[inline]
    pub(super) fn board(&self) -> Result<Board, BoardError> {
        let (width, height) = self.size();
        let others = self.rectangle().filter(|&square| !self.contains(square));
        Board::new(width, height)?.with_blocked(others.map(|square| self.local(square)))
    }

    /// The square of the block's own board that stands for `square`.
    pub(super) fn local(&self, square: Square) -> Square {
        Square::new(square.file() - self.files.start, square.rank() - self.ranks.start)
    }

    /// The inverse of [`local`](Self::local).
    pub(super) fn global(&self, local: Square) -> Square {
        Square::new(local.file() + self.files.start, local.rank() + self.ranks.start)
    }

    fn rectangle(&self) -> impl Iterator<Item = Square> {
        let rank = |rank| self.files.clone().map(move |file| Square::new(file, rank));
        self.ranks.clone().flat_map(rank)
    }
}

/// The block that holds the start, and the others in an order in which each borders an earlier
/// one. Only the first may have an odd number of squares.
pub(super) fn blocks(tour: &Tour) -> (Block, impl Iterator<Item = Block>) {
    const WHOLE: &[Option<Half>] = &[None];
    const HALVES: &[Option<Half>] =
        &[Some(Half { outer_is_light: false }), Some(Half { outer_is_light: true })];

    // From `least` on, the first block has a tour from every start that the board allows.
    let (least, stride, parts) = match tour.sides().0 {
        3 => (11, 4, WHOLE),
        4 => (5, 3, HALVES),
        _ => (6, 6, WHOLE),
    };
    let files = cut(tour.width, tour.start.file(), least, stride);
    let ranks = cut(tour.height, tour.start.rank(), least, stride);
    let first = Block { files: files[0].clone(), ranks: ranks[0].clone(), half: None };
    let others = (1..files.len() * ranks.len()).flat_map(move |index| {
        let (files, ranks) =
            (files[index % files.len()].clone(), ranks[index / files.len()].clone());
        parts.iter().map(move |&half| Block { files: files.clone(), ranks: ranks.clone(), half })
    });
    (first, others)
}

/// Cuts a side into a stretch of at least `least` that holds `start`, and then stretches of
/// `stride` outward from it.
fn cut(side: u32, start: u32, least: u32, stride: u32) -> Vec<Range<u32>> {
    let spare = side.saturating_sub(least) / stride;
    let before = (start / stride).min(spare);
    let first = before * stride..side - (spare - before) * stride;
    let below = (0..first.start).step_by(stride as usize).rev();
    let above = (first.end..side).step_by(stride as usize);
    std::iter::once(first).chain(below.chain(above).map(|from| from..from + stride)).collect()
}
