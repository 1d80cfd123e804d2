//! Where a leaper may stand, and where it may go from there.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::square::Offset;
use super::{BoardError, Leaper, Square};
use crate::DenseIndex;

/// The most squares that engines keep in an array.
const MAX_DENSE_SQUARES: u64 = 1 << 24;

/// An infinite board ends here, further past the last square that can be named than a shortest
/// route ever strays.
const HORIZON: u32 = 1 << 30;

/// A rectangle of squares, some of them blocked, and the piece that leaps on it.
///
/// The default is the knight on a chessboard. Clones share the blocked squares, so they are cheap.
///
/// ```
/// use statewalk::puzzles::knight::Board;
///
/// let board = Board::new(5, 4)?.with_blocked(["b3".parse()?])?;
/// assert!(board.leaps("a1".parse()?).eq(["c2".parse()?]));
/// # Ok::<(), statewalk::puzzles::knight::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    /// The square opposite a1.
    corner: Square,
    leaper: Leaper,
    offsets: [Offset; 8],
    blocked: Option<Arc<Blocked>>,
}

impl Default for Board {
    fn default() -> Self {
        Self::up_to(Square::new(7, 7))
    }
}

impl Board {
    /// The longest side, and the last file and rank that an infinite board lets you name.
    pub const MAX_SIDE: u32 = 1_000_000_000;

    /// An empty board for the knight, `width` files by `height` ranks.
    ///
    /// # Errors
    /// If a side is zero or longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(width: u32, height: u32) -> Result<Self, BoardError> {
        if ![width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Err(BoardError::Side);
        }
        Ok(Self::up_to(Square::new(width - 1, height - 1)))
    }

    /// An empty board for the knight with a corner at a1 and no other edge.
    pub fn infinite() -> Self {
        Self::up_to(Square::new(HORIZON - 1, HORIZON - 1))
    }

    fn up_to(corner: Square) -> Self {
        Self { corner, leaper: Leaper::KNIGHT, offsets: Leaper::KNIGHT.offsets(), blocked: None }
    }

    /// The same board for another piece.
    #[must_use]
    pub fn with_leaper(self, leaper: Leaper) -> Self {
        Self { leaper, offsets: leaper.offsets(), ..self }
    }

    /// The same board with `squares` blocked too. A leaper may jump over them.
    ///
    /// # Errors
    /// If one is off the board.
    pub fn with_blocked(
        self,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        let squares = self.blocked().chain(squares).map(|square| self.on_board(square));
        let squares: FxHashSet<Square> = squares.collect::<Result<_, _>>()?;
        let blocked = (!squares.is_empty()).then(|| Arc::new(Blocked::new(squares)));
        Ok(Self { blocked, ..self })
    }

    /// Its width and height, unless it is infinite.
    pub fn size(&self) -> Option<(u32, u32)> {
        Some(self.extent()).filter(|&(width, _)| width != HORIZON)
    }

    /// The piece that leaps on it.
    pub fn leaper(&self) -> Leaper {
        self.leaper
    }

    /// The free squares, rank by rank from a1.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let (width, height) = self.extent();
        let rank = move |rank| (0..width).map(move |file| Square::new(file, rank));
        (0..height).flat_map(rank).filter(|&square| !self.is_blocked(square))
    }

    /// The blocked squares, in no particular order.
    pub fn blocked(&self) -> impl Iterator<Item = Square> {
        self.blocked.iter().flat_map(|blocked| blocked.squares.iter().copied())
    }

    /// Whether `square` is blocked.
    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.as_ref().is_some_and(|blocked| blocked.contains(square))
    }

    /// The free squares one leap from `square`, which is on the board.
    #[inline(always)]
    pub fn leaps(&self, square: Square) -> impl Iterator<Item = Square> {
        let landings = self.offsets.iter().map(move |&offset| square.shifted(offset));
        landings.filter(|&to| to.is_within(self.corner) && !self.is_blocked(to))
    }

    #[inline]
    pub(super) fn blocks_a_leap_from(&self, square: Square) -> bool {
        self.blocked.is_some()
            && self.offsets.iter().any(|&offset| self.is_blocked(square.shifted(offset)))
    }

    /// A lower bound on the leaps between two squares, or `None` if no route can exist. It is the
    /// [distance without edges](Leaper::distance), but for a board too thin to turn on.
    #[inline]
    pub fn estimate(&self, from: Square, to: Square) -> Option<u32> {
        let ((files, ranks), (width, height)) = (from.gap(to), self.extent());
        let (short, long) = self.leaper.legs();
        if width.min(height) > long {
            return self.leaper.distance(files, ranks).and_then(|leaps| leaps.try_into().ok());
        }
        // Every leap goes `long` along the board and `short` across it.
        let (along, across) = if width > height { (files, ranks) } else { (ranks, files) };
        let (leaps, swerves) = (along / long, across.checked_div(short).unwrap_or(0));
        let lands = leaps * long == along && swerves * short == across;
        (lands && (short == 0 || leaps % 2 == swerves % 2)).then_some(leaps.max(swerves))
    }

    /// `square`, if a piece may be put on it.
    ///
    /// # Errors
    /// If it is off the board or blocked.
    #[inline]
    pub fn free(&self, square: Square) -> Result<Square, BoardError> {
        if self.is_blocked(square) {
            return Err(BoardError::Blocked(square));
        }
        self.on_board(square)
    }

    #[inline]
    fn on_board(&self, square: Square) -> Result<Square, BoardError> {
        let last = Square::new(Self::MAX_SIDE - 1, Self::MAX_SIDE - 1);
        if square.is_within(self.corner) && square.is_within(last) {
            Ok(square)
        } else {
            Err(BoardError::OffBoard(square))
        }
    }

    #[inline(always)]
    fn extent(&self) -> (u32, u32) {
        (self.corner.file() + 1, self.corner.rank() + 1)
    }

    /// Numbers the squares rank by rank, if they are few enough for an array.
    #[inline]
    pub(super) fn numbering(&self) -> Option<impl DenseIndex<Square> + use<>> {
        let (width, height) = self.extent();
        let squares = u64::from(width) * u64::from(height);
        let number = Square::numbering(width);
        let square = move |number: usize| Square::new(number as u32 % width, number as u32 / width);
        let is_small = squares <= MAX_DENSE_SQUARES && width <= 1 << 16;
        is_small.then_some((squares as usize, number, square))
    }
}

/// A set of squares behind a sieve, which tells most free squares by one bit.
#[derive(Debug)]
struct Blocked {
    squares: FxHashSet<Square>,
    sieve: Vec<u64>,
}

impl Blocked {
    #[inline]
    fn new(squares: FxHashSet<Square>) -> Self {
        let sieve = vec![0; squares.len().next_power_of_two().div_ceil(2)];
        let mut blocked = Self { squares, sieve };
        for &square in &blocked.squares {
            let (word, bit) = blocked.slot(square);
            blocked.sieve[word] |= bit;
        }
        blocked
    }

    /// Neighbours along a rank share a word, so a search keeps to few cache lines.
    #[inline]
    fn slot(&self, square: Square) -> (usize, u64) {
        let place = square.rank().wrapping_mul(0x9e37_79b1).wrapping_add(square.file()) as usize;
        ((place / 64) & (self.sieve.len() - 1), 1 << (place % 64))
    }

    /// Out of line, so that the loop of a board without blocked squares stays small.
    #[inline(never)]
    fn contains(&self, square: Square) -> bool {
        let (word, bit) = self.slot(square);
        self.sieve[word] & bit != 0 && self.squares.contains(&square)
    }
}
