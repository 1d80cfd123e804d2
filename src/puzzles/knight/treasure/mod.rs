//! The fewest leaps that visit a set of squares. `bound` is the heuristic.

mod bound;

use bound::Bound;

use super::{Board, BoardError, Square};
use crate::SearchProblem;

/// The search for the fewest leaps that land on every treasure, in any order. Squares may be
/// visited again.
///
/// Up to 16 treasures the heuristic knows the best order, so A* walks straight to the answer.
/// Beyond that it is the shortest tree that joins those that are left.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::puzzles::knight::{Board, Treasure};
///
/// let treasures = ["e6", "c4", "b3", "a2", "b2", "b1"].map(|name| name.parse().unwrap());
/// let hunt = Treasure::new(&Board::default(), "a8".parse()?, treasures)?;
/// assert_eq!(AStar::default().solve(&hunt).solution().unwrap().cost(), 11);
/// # Ok::<(), statewalk::puzzles::knight::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Treasure {
    board: Board,
    start: Square,
    /// In order, and without repeats.
    treasures: Vec<Square>,
    bound: Bound,
}

/// The state of a [`Treasure`] search: where the leaper stands, and what it has yet to collect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hunt {
    square: Square,
    /// A bit for each treasure.
    left: u64,
}

impl Hunt {
    /// Where the leaper stands.
    pub fn square(self) -> Square {
        self.square
    }
}

impl Treasure {
    /// The most treasures.
    pub const MAX_TREASURES: usize = 64;

    /// The hunt from `start` for `treasures`. One on `start` is collected at once.
    ///
    /// # Errors
    /// If a square is off the board or blocked, or there are more than
    /// [`MAX_TREASURES`](Self::MAX_TREASURES).
    pub fn new(
        board: &Board,
        start: Square,
        treasures: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        let start = board.free(start)?;
        let treasures = treasures.into_iter().map(|square| board.free(square));
        let mut treasures = treasures.collect::<Result<Vec<_>, _>>()?;
        treasures.sort_unstable();
        treasures.dedup();
        treasures.retain(|&square| square != start);
        if treasures.len() > Self::MAX_TREASURES {
            return Err(BoardError::Treasures);
        }
        Ok(Self { bound: Bound::new(board, &treasures)?, board: board.clone(), start, treasures })
    }

    /// The board that it is on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The square that it starts on.
    pub fn start(&self) -> Square {
        self.start
    }

    /// The squares to reach, rank by rank.
    pub fn treasures(&self) -> &[Square] {
        &self.treasures
    }
}

impl SearchProblem for Treasure {
    type State = Hunt;
    type Action = ();
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = Hunt> {
        [Hunt { square: self.start, left: (0..self.treasures.len()).map(|bit| 1 << bit).sum() }]
    }

    #[inline]
    fn successors(&self, hunt: &Hunt) -> impl IntoIterator<Item = ((), Hunt)> {
        self.board.leaps(hunt.square).map(|square| {
            let found = self.treasures.binary_search(&square).map_or(0, |bit| 1 << bit);
            ((), Hunt { square, left: hunt.left & !found })
        })
    }

    fn is_goal(&self, hunt: &Hunt) -> bool {
        hunt.left == 0
    }

    #[inline]
    fn heuristic(&self, hunt: &Hunt) -> u64 {
        self.bound.estimate(hunt.square, hunt.left)
    }

    fn max_step_cost(&self) -> Option<u64> {
        Some(1)
    }
}
