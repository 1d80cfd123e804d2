//! New puzzles from a seed.
//!
//! Draw a path, seat each letter on a border slot that faces it, and keep the result if it has one
//! solution and the wanted grade. Only the generator below draws, and neither test depends on how
//! the solver searches, so a seed gives the same puzzle in every release.

use rand_pcg::Pcg32;

use super::grid::{CELLS, SIDE};
use super::rules::Slot;
use super::{AbcPath, Cell, Difficulty};
use crate::support::random::Dice;

impl AbcPath {
    /// A puzzle with A given and exactly one solution, of that `difficulty` or else of any.
    ///
    /// ```
    /// use statewalk::puzzles::abc_path::{AbcPath, Difficulty};
    ///
    /// let puzzle = AbcPath::generate(7, Some(Difficulty::Hard));
    /// assert_eq!(puzzle.solutions().len(), 1);
    /// assert_eq!(puzzle.difficulty(), Some(Difficulty::Hard));
    /// ```
    #[inline]
    pub fn generate(seed: u64, difficulty: Option<Difficulty>) -> Self {
        let mut dice = Dice(Pcg32::new(seed, 0xABC));
        // Row by row, turning at each end.
        let mut path: Vec<Cell> = Cell::all().collect();
        path.chunks_mut(SIDE).skip(1).step_by(2).for_each(<[Cell]>::reverse);
        loop {
            tangle(&mut path, &mut dice);
            if let Some(puzzle) = seat_letters(&path, &mut dice)
                && puzzle
                    .difficulty()
                    .is_some_and(|grade| difficulty.is_none_or(|wanted| grade == wanted))
            {
                return puzzle;
            }
        }
    }
}

/// Many times over, joins one end of the path to a cell that it touches, and cuts the loop that
/// makes. The path still visits every cell, and soon forgets its old shape.
fn tangle(path: &mut [Cell], dice: &mut Dice<Pcg32>) {
    for _ in 0..2000 {
        let at = dice.index(CELLS);
        if path[at].touches(path[0]) {
            path[..at].reverse();
        } else if path[at].touches(path[CELLS - 1]) {
            path[at + 1..].reverse();
        }
    }
}

/// Gives A, and finds each other letter a slot, if they all fit.
fn seat_letters(path: &[Cell], dice: &mut Dice<Pcg32>) -> Option<AbcPath> {
    let mut border: Vec<Slot> = Slot::all().filter(|slot| slot.cell().is_none()).collect();
    for last in (1..border.len()).rev() {
        border.swap(last, dice.index(last + 1));
    }
    let mut seating = Seating { path, border: &border, seated: [None; CELLS - 1] };
    if !(1..CELLS).all(|letter| seating.seat(letter, &mut 0)) {
        return None;
    }
    let given = Slot { column: path[0].column() as u8, row: path[0].row() as u8 };
    let mut slots = [given; CELLS];
    for (&slot, letter) in border.iter().zip(seating.seated) {
        slots[letter?] = slot;
    }
    Some(AbcPath { slots })
}

struct Seating<'a> {
    path: &'a [Cell],
    border: &'a [Slot],
    /// The letter at each slot of `border`.
    seated: [Option<usize>; CELLS - 1],
}

impl Seating<'_> {
    /// Seats `letter`, moving others on as needed, in a slot whose bit is not yet in `tried`.
    fn seat(&mut self, letter: usize, tried: &mut u32) -> bool {
        for (at, slot) in self.border.iter().enumerate() {
            if *tried >> at & 1 == 0 && slot.allows(self.path[letter]) {
                *tried |= 1 << at;
                if self.seated[at].is_none_or(|other| self.seat(other, tried)) {
                    self.seated[at] = Some(letter);
                    return true;
                }
            }
        }
        false
    }
}
