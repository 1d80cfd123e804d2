//! The Towers of Hanoi with four pegs, packed so that a position is its own number.

use statewalk::{DenseIndex, SearchProblem};

/// Two bits for each disc, the smallest lowest: the peg that it is on.
pub(crate) type Position = usize;

/// This many discs, which begin on the first peg.
#[derive(Clone, Copy)]
pub(crate) struct Towers(pub(crate) u32);

impl Towers {
    pub(crate) fn positions(self) -> usize {
        1 << (2 * self.0)
    }

    /// Between two pegs there is one move, of the smaller top disc, unless both are empty.
    #[inline(always)]
    pub(crate) fn moves(self, position: Position) -> impl Iterator<Item = Position> {
        let discs = (self.positions() - 1) / 3;
        let (low, high) = (position & discs, position >> 1 & discs);
        let pegs = [discs & !(low | high), low & !high, high & !low, low & high];
        let step = |a: usize, b: usize| {
            let either = pegs[a] | pegs[b];
            (either & either.wrapping_neg()) * (a ^ b)
        };
        let steps = [step(0, 1), step(0, 2), step(0, 3), step(1, 2), step(1, 3), step(2, 3)];
        steps.into_iter().filter(|&step| step != 0).map(move |step| position ^ step)
    }
}

impl SearchProblem for Towers {
    type State = Position;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [0]
    }
    #[inline(always)]
    fn successors(&self, &position: &Position) -> impl IntoIterator<Item = ((), Position)> {
        self.moves(position).map(|next| ((), next))
    }
    fn is_goal(&self, &position: &Position) -> bool {
        position == self.positions() - 1
    }
    fn dense_index(&self) -> Option<impl DenseIndex<Position>> {
        Some((self.positions(), |&position: &Position| position, |number| number))
    }
    fn is_undirected(&self) -> bool {
        true
    }
}
