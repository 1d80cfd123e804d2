//! Knight's tours.
//!
//! No search finds tours of large boards reliably, so [`Tour`] cuts the board into blocks
//! (`plan`) and has the backtracking engine solve each shape of block once, as a [`TourSearch`].
//! It begins with a tour of the block that holds the start. Then, for each further block, it finds
//! a leap of the tour that passes close by and replaces it by a detour through all of that block
//! (`splice`).

mod plan;
mod search;
mod splice;

pub use search::{TourSearch, Trail};

use super::{Board, BoardError, Square};
use crate::{Limits, Outcome, Stats};

/// A request for a knight's tour of an empty rectangle, which visits each square once.
///
/// ```
/// use statewalk::puzzles::knight::Tour;
/// use statewalk::{Limits, Outcome};
///
/// let tour = Tour::open(101, 101, "c3".parse()?)?.find(&Limits::default());
/// assert!(matches!(tour.outcome, Outcome::Solved(path) if path.states().len() == 101 * 101));
/// assert!(Tour::closed(7, 7, "a1".parse()?)?.obstacle().is_some());
/// # Ok::<(), statewalk::puzzles::knight::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tour {
    board: Board,
    width: u32,
    height: u32,
    start: Square,
    is_closed: bool,
}

/// What [`Tour::find`] tells.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct TourReport {
    /// A solution's states hold each square once, so a closed tour's last leap is not among them.
    pub outcome: Outcome<Square, (), u32>,
    /// The work of all the searches, and the time and memory of the whole job.
    pub stats: Stats,
    /// How many blocks the tour was put together from. One means a single search of the board.
    pub blocks: usize,
}

impl Tour {
    /// The most squares that a board may have.
    pub const MAX_SQUARES: usize = 1 << 22;

    /// A tour from `start` that may end anywhere.
    ///
    /// # Errors
    /// If the board is empty or has more than [`MAX_SQUARES`](Self::MAX_SQUARES), or `start` is
    /// off it.
    pub fn open(width: u32, height: u32, start: Square) -> Result<Self, BoardError> {
        let board = Board::new(width, height)?;
        if u64::from(width) * u64::from(height) > Self::MAX_SQUARES as u64 {
            return Err(BoardError::TooLarge(Self::MAX_SQUARES));
        }
        Ok(Self { start: board.free(start)?, board, width, height, is_closed: false })
    }

    /// A tour that ends one leap from `start`.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn closed(width: u32, height: u32, start: Square) -> Result<Self, BoardError> {
        Ok(Self { is_closed: true, ..Self::open(width, height, start)? })
    }

    /// Why there is no such tour, if a theorem says so. On a few small boards it takes a search
    /// to rule out a start.
    pub fn obstacle(&self) -> Option<&'static str> {
        if self.is_closed { self.obstacle_to_closing() } else { self.obstacle_to_opening() }
    }

    /// Finds the tour, or proves that there is none.
    #[inline]
    pub fn find(&self, limits: &Limits) -> TourReport {
        if self.obstacle().is_some() {
            return TourReport { outcome: Outcome::Unsolvable, stats: Stats::default(), blocks: 0 };
        }
        splice::build(self, limits)
    }

    /// Schwenk's theorem.
    fn obstacle_to_closing(&self) -> Option<&'static str> {
        Some(match self.sides() {
            (1 | 2, _) => "a closed tour needs a board that is at least 3 squares across",
            (4, _) => "no board that is 4 squares across has a closed tour",
            (3, 4 | 6 | 8) => "the boards 3x4, 3x6 and 3x8 have no closed tour",
            _ if self.is_odd() => {
                "every leap changes colour, so a closed tour needs an even number of squares"
            }
            _ => return None,
        })
    }

    fn obstacle_to_opening(&self) -> Option<&'static str> {
        let is_inner = |line, side| side == 4 && matches!(line, 1 | 2);
        let starts_inside =
            is_inner(self.start.file(), self.width) || is_inner(self.start.rank(), self.height);
        Some(match self.sides() {
            (1, 1) => return None,
            (1 | 2, _) => "a tour needs a board that is at least 3 squares across",
            (3, 3 | 5 | 6) | (4, 4) => "the boards 3x3, 3x5, 3x6 and 4x4 have no tour",
            _ if self.is_odd() && self.start.is_light() => {
                "every leap changes colour, so on an odd board a tour starts on the corners' colour"
            }
            _ if starts_inside => {
                "on a board that is 4 squares across, a tour starts on one of the two outer lines"
            }
            _ => return None,
        })
    }

    /// The shorter side and the longer.
    fn sides(&self) -> (u32, u32) {
        (self.width.min(self.height), self.width.max(self.height))
    }

    fn is_odd(&self) -> bool {
        self.width % 2 == 1 && self.height % 2 == 1
    }
}
