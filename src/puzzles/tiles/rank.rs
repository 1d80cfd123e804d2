//! The dense index of boards with fewer than 16 cells.
//!
//! The tiles, without the blank, are a permutation, whose rank is its Lehmer code. With the blank in
//! a given cell, only one order of the last two tiles can be reached. So half the rank and the
//! blank's cell number exactly the reachable boards. A sideways slide changes only the cell, which
//! is the lowest digit, so such neighbours share a cache line.

use super::rank_3x3::{RANKS, Ranks};
use super::{Board, Word};
use crate::DenseIndex;
use crate::keys::{is_odd_permutation, rank_permutation, unrank_permutation};

/// A one in each four-bit field.
const ONES: u64 = u64::MAX / 15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ranking {
    size: usize,
    cells: usize,
    width: usize,
    /// That of the start.
    parity: usize,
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
        Some(Self { size, cells, width: start.width(), parity: start.parity(), parity_bits, table })
    }

    #[inline(always)]
    fn lehmer_index<W: Word>(&self, board: Board<W>) -> usize {
        let (word, blank) = (u64::from(board.0.bits_from(0)), board.blank());
        let word = word | u64::from(board.0.bits_from(32)) << 32;
        let before_blank = (1 << (4 * blank)) - 1;
        // The tiles without the blank, each less one. Borrows only reach the fields past them.
        let mut tiles = (word & before_blank | word >> 4 & !before_blank).wrapping_sub(ONES);
        let ranked = (0..self.cells - 3 + self.parity_bits).map(|_| {
            let tile = tiles as u8 & 15;
            tiles >>= 4;
            tile
        });
        rank_permutation(ranked, self.cells - 1) * self.cells + blank
    }

    fn lehmer_board<W: Word>(&self, index: usize) -> Board<W> {
        let (rank, blank, count) = (index / self.cells, index % self.cells, self.cells - 1);
        let tiles = &mut [0; 16][..count];
        unrank_permutation(rank << (1 - self.parity_bits), count, tiles);
        // As in `Board::parity`, where the blank is lower than each tile before it.
        let of_blank = blank + blank / self.width + blank % self.width;
        let parity = (usize::from(is_odd_permutation(tiles)) + of_blank) % 2;
        let is_swapped = usize::from(self.parity_bits == 0 && parity != self.parity);
        tiles.swap(count - 1, count - 1 - is_swapped);
        let tile =
            |cell| if cell == blank { 0 } else { tiles[cell - usize::from(cell > blank)] + 1 };
        Board::pack((0..self.cells).map(tile), self.width)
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

    fn state_at(&self, index: usize) -> Option<Board<W>> {
        (index < self.size).then(|| match self.table {
            Some(table) => table.board(index),
            None => self.lehmer_board(index),
        })
    }
}
