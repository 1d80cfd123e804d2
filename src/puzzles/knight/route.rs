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
}

impl Route {
    /// The route from `from` to `to`. This allocates nothing.
    ///
    /// # Errors
    /// If either is off the board or blocked.
    #[inline]
    pub fn new(board: &Board, from: Square, to: Square) -> Result<Self, BoardError> {
        Ok(Self { from: board.free(from)?, to: board.free(to)?, board: board.clone() })
    }

    /// The board that it is on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The squares where it starts and ends.
    pub fn ends(&self) -> (Square, Square) {
        (self.from, self.to)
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
        self.board.estimate(square, self.to).unwrap_or(u32::MAX)
    }

    #[inline]
    fn dense_index(&self) -> Option<impl DenseIndex<Square>> {
        self.board.numbering()
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Square, Cost = u32>> {
        Some(Self { board: self.board.clone(), from: self.to, to: self.from })
    }

    #[inline]
    fn max_step_cost(&self) -> Option<u32> {
        Some(1)
    }
}
