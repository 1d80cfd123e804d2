//! Numbers the 9! boards of the 8-puzzle with four look-ups.
//!
//! A board is known by which row each tile is in, one of 1680 partitions, and by the order within
//! each row, 6 ways three times. Both add up row by row: the partition as a number in base 3 with
//! a digit for each tile but the last, and the orders as a number in base 6.

use std::sync::LazyLock;

use super::{Board, Word};
use crate::keys::unrank_permutation;

const ORDERS: usize = 6 * 6 * 6;

#[derive(Debug)]
pub(super) struct Ranks {
    /// By row and by its three tiles: their share of the partition, above a byte of the orders.
    rows: [[u32; 1 << 12]; 3],
    /// The rank of each partition.
    partitions: [u16; 1 << 13],
    /// The partition of each rank.
    codes: [u16; 1680],
}

pub(super) static RANKS: LazyLock<Box<Ranks>> = LazyLock::new(|| {
    let mut ranks = Box::new(Ranks { rows: [[0; _]; _], partitions: [0; _], codes: [0; _] });
    for (row, shares) in (0..).zip(&mut ranks.rows) {
        for (tiles, share) in (0_u32..).zip(shares) {
            let [a, b, c] = [0, 4, 8].map(|offset| tiles >> offset & 15);
            let digits: u32 = [a, b, c].iter().filter(|&&it| it < 8).map(|&it| 3_u32.pow(it)).sum();
            let order = 2 * (u32::from(b < a) + u32::from(c < a)) + u32::from(c < b);
            *share = ((digits * row) << 8) + order * 6_u32.pow(row);
        }
    }
    let in_row = |code: usize, row| (0..8).filter(|&it| code / 3_usize.pow(it) % 3 == row).count();
    let partitions = (0..3_usize.pow(8)).filter(|&code| (0..3).all(|row| in_row(code, row) <= 3));
    for (code, rank) in partitions.zip(0..) {
        ranks.partitions[code] = rank;
        ranks.codes[usize::from(rank)] = code as u16;
    }
    ranks
});

impl Ranks {
    pub(super) const SIZE: usize = 1680 * ORDERS;

    #[inline(always)]
    pub(super) fn index<W: Word>(&self, Board(word): Board<W>) -> usize {
        let share = |row: usize| self.rows[row][word.bits(row * 12, 12)] as usize;
        let sum = share(0) + share(1) + share(2);
        usize::from(self.partitions[(sum >> 8) % (1 << 13)]) * ORDERS + (sum & 0xff)
    }

    pub(super) fn board<W: Word>(&self, rank: usize) -> Board<W> {
        let (mut code, mut orders) = (usize::from(self.codes[rank / ORDERS]), rank % ORDERS);
        // The last tile is the highest, so it ends the row that is left short.
        let (mut rows, mut lengths) = ([[8; 3]; 3], [0; 3]);
        for tile in 0..8 {
            rows[code % 3][lengths[code % 3]] = tile;
            lengths[code % 3] += 1;
            code /= 3;
        }
        for row in &mut rows {
            let mut order = [0; 3];
            unrank_permutation(orders % 6, 3, &mut order);
            (*row, orders) = (order.map(|nth| row[usize::from(nth)]), orders / 6);
        }
        Board::pack(rows.as_flattened().iter().copied(), 3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_has_its_own_rank() {
        let ranks = &**RANKS;
        let mut seen = vec![false; 362_880];
        for mut code in 0..seen.len() {
            let mut tiles = [0, 1, 2, 3, 4, 5, 6, 7, 8];
            for cell in 1..9 {
                tiles.swap(cell, code % (cell + 1));
                code /= cell + 1;
            }
            let board = Board::<u64>::pack(tiles.into_iter(), 3);
            let rank = ranks.index(board);
            assert!(!rank.is_multiple_of(7) || ranks.board(rank) == board, "{tiles:?}");
            assert!(!std::mem::replace(&mut seen[rank], true), "{tiles:?}");
        }
    }
}
