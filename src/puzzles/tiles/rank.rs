//! The dense index of boards with fewer than 16 cells.
//!
//! The tiles, without the blank, are a permutation, whose rank is its Lehmer code. With the blank in
//! a given cell, only one order of the last two tiles can be reached. So half the rank and the
//! blank's cell number exactly the reachable boards. A sideways slide changes only the cell, which
//! is the lowest digit, so such neighbours share a cache line.

use super::rank_3x3::{RANKS, Ranks};
use super::{Board, Word};
use crate::DenseIndex;

/// A one in each four-bit field.
const ONES: u64 = u64::MAX / 15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ranking {
    size: usize,
    cells: usize,
    /// One if the last two tiles are ranked too, because both parities occur; else zero.
    parity_bits: usize,
    /// A quicker way for the 8-puzzle.
    table: Option<&'static Ranks>,
}

impl Ranking {
    /// Numbers the boards that `start` or `goal` can reach, unless they are too many.
    pub(super) fn new<W: Word>(start: Board<W>, goal: Board<W>) -> Option<Self> {
        let cells = start.cells();
        if W::BITS != 4 || cells >= 16 {
            return None;
        }
        let parity_bits = start.parity() ^ goal.parity();
        let table = (cells == 9).then(|| &**RANKS);
        let size = match table {
            Some(_) => Ranks::SIZE,
            None => (3..=cells).try_fold(1 << parity_bits, usize::checked_mul)?,
        };
        Some(Self { size, cells, parity_bits, table })
    }

    #[inline(always)]
    fn lehmer_index<W: Word>(&self, board: Board<W>) -> usize {
        let (word, blank) = (u64::from(board.0.bits_from(0)), board.blank());
        let word = word | u64::from(board.0.bits_from(32)) << 32;
        let before_blank = (1 << (4 * blank)) - 1;
        let mut tiles = word & before_blank | word >> 4 & !before_blank;

        // Field `t` counts the tiles below `t` that are still to come.
        let mut lower: u64 = 0xEDCB_A987_6543_2100;
        let mut next_digit = || {
            let offset = 4 * (tiles & 15);
            let digit = lower >> offset & 15;
            lower = lower.wrapping_sub(ONES << 4 << offset);
            tiles >>= 4;
            digit as usize
        };
        let half = (3..self.cells).rev().fold(0, |rank, radix| rank * radix + next_digit());
        ((half << self.parity_bits) + (next_digit() & self.parity_bits)) * self.cells + blank
    }
}

impl<W: Word> DenseIndex<Board<W>> for Ranking {
    fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    fn index(&self, &board: &Board<W>) -> usize {
        if let Some(table) = self.table {
            return table.index(board);
        }
        // Gives the registers to the 8-puzzle, whose whole index is a dozen instructions.
        std::hint::cold_path();
        self.lehmer_index(board)
    }
}
