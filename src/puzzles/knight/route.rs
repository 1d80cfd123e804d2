//! The fewest leaps from one square to another.

use super::{Board, BoardError, Square};
use crate::{DenseIndex, SearchProblem};

/// The search for the fewest leaps between two squares. It has every capability that applies,
/// and its heuristic is exact on an open board.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::puzzles::knight::{Board, Route};
///
/// let route = Route::new(&Board::infinite(), "a1".parse()?, "a2001".parse()?)?;
/// assert_eq!(AStar::default().solve(&route).solution().unwrap().cost(), 1000);
/// # Ok::<(), statewalk::puzzles::knight::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Route {
    board: Board,
    from: Square,
    to: Square,
    /// Whether a blocked square lies one leap from `to`, so that the heuristic should mind it.
    is_hemmed_in: bool,
}

impl Route {
    /// The route from `from` to `to`. This allocates nothing.
    ///
    /// # Errors
    /// If either is off the board or blocked.
    #[inline]
    pub fn new(board: &Board, from: Square, to: Square) -> Result<Self, BoardError> {
        Ok(Self::on(board, board.free(from)?, board.free(to)?))
    }

    #[inline]
    fn on(board: &Board, from: Square, to: Square) -> Self {
        Self { board: board.clone(), from, to, is_hemmed_in: board.blocks_a_leap_from(to) }
    }

    /// The board that it is on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The square where it starts.
    pub fn start(&self) -> Square {
        self.from
    }

    /// The square where it ends.
    pub fn goal(&self) -> Square {
        self.to
    }
}

impl SearchProblem for Route {
    type State = Square;
    type Action = ();
    type Cost = u32;

    #[inline]
    fn starts(&self) -> impl IntoIterator<Item = Square> {
        [self.from]
    }

    #[inline(always)]
    fn successors(&self, &square: &Square) -> impl IntoIterator<Item = ((), Square)> {
        self.board.leaps(square).map(|to| ((), to))
    }

    #[inline(always)]
    fn is_goal(&self, &square: &Square) -> bool {
        square == self.to
    }

    #[inline]
    fn heuristic(&self, &square: &Square) -> u32 {
        let leaps = if self.is_hemmed_in && square != self.to {
            let entrances = self.board.leaps(self.to);
            entrances
                .filter_map(|last| self.board.estimate(square, last))
                .min()
                .map(|leaps| leaps + 1)
        } else {
            self.board.estimate(square, self.to)
        };
        leaps.unwrap_or(u32::MAX)
    }

    #[inline]
    fn dense_index(&self) -> Option<impl DenseIndex<Square>> {
        self.board.numbering()
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Square, Cost = u32>> {
        Some(Self::on(&self.board, self.to, self.from))
    }

    #[inline]
    fn max_step_cost(&self) -> Option<u32> {
        Some(1)
    }
}
