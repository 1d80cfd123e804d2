//! An arrangement of the tiles.

use std::fmt;

use super::Word;

/// The tiles of a square puzzle, row by row, with 0 for the blank.
///
/// `Board` holds 3x3 and 4x4 in eight bytes; `Board<u128>` holds 5x5 as well. It prints as its
/// numbers on one line.
///
/// ```
/// use statewalk::puzzles::tiles::Board;
///
/// let board: Board = Board::new(&[1, 2, 3, 4, 0, 6, 7, 5, 8])?;
/// assert_eq!((board.side(), board.blank()), (3, 4));
/// assert_eq!(board.to_string(), "1 2 3 4 0 6 7 5 8");
/// # Ok::<(), statewalk::puzzles::tiles::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board<W = u64>(pub(super) W);

/// Why a list of numbers is not a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are this many numbers, and not 9, 16 or 25.
    #[error("a board has 9, 16 or 25 numbers, not {0}")]
    Count(usize),
    /// A 5x5 board was put in a `u64`.
    #[error("a 5x5 board needs `Board<u128>`")]
    TooWide,
    /// A number is too high for the board.
    #[error("this board has no tile {tile}; its tiles go up to {highest}, with 0 for the blank")]
    OutOfRange {
        /// The number.
        tile: u8,
        /// Where it stands in the list.
        cell: usize,
        /// The highest tile of a board of this size.
        highest: u8,
    },
    /// A number stands twice.
    #[error("tile {tile} appears twice and {missing} is missing")]
    Repeated {
        /// The number.
        tile: u8,
        /// Where it stands for the second time.
        cell: usize,
        /// The lowest number that the list lacks.
        missing: u8,
    },
}

impl<W: Word> Board<W> {
    /// The board with these tiles, row by row.
    ///
    /// # Errors
    /// Unless they are the numbers below 9, 16 or 25, each once, and fit `W`.
    pub fn new(tiles: &[u8]) -> Result<Self, BoardError> {
        if ![9, 16, 25].contains(&tiles.len()) {
            return Err(BoardError::Count(tiles.len()));
        }
        if tiles.len() > W::FIELDS {
            return Err(BoardError::TooWide);
        }
        let highest = tiles.len() as u8 - 1;
        if let Some(cell) = tiles.iter().position(|&tile| tile > highest) {
            return Err(BoardError::OutOfRange { tile: tiles[cell], cell, highest });
        }
        let repeat = (0..tiles.len()).find(|&cell| tiles[..cell].contains(&tiles[cell]));
        match repeat.zip((0..=highest).find(|tile| !tiles.contains(tile))) {
            Some((cell, missing)) => Err(BoardError::Repeated { tile: tiles[cell], cell, missing }),
            None => Ok(Self::pack(tiles.iter().copied())),
        }
    }

    pub(super) fn pack(tiles: impl Iterator<Item = u8>) -> Self {
        Self(tiles.enumerate().fold(W::from(0_u8), |word, (cell, tile)| word ^ W::lone(cell, tile)))
    }

    /// The number of rows, and of columns.
    pub fn side(self) -> usize {
        // One more, in case the blank stands last.
        (self.0.used_fields() + 1).isqrt()
    }

    /// The tiles, row by row.
    pub fn tiles(self) -> impl ExactSizeIterator<Item = u8> + Clone {
        (0..self.side().pow(2)).map(move |cell| self.0.field(cell))
    }

    /// Where the blank stands among the [`tiles`](Self::tiles).
    #[inline(always)]
    pub fn blank(self) -> usize {
        self.0.find(0)
    }

    /// The same board in another word, unless it is too wide for that.
    pub fn repack<V: Word>(self) -> Option<Board<V>> {
        (self.tiles().len() <= V::FIELDS).then(|| Board::pack(self.tiles()))
    }

    /// Whether any slides lead from this board to `goal`, which is so for half of all boards.
    pub fn can_reach(self, goal: Goal) -> bool {
        self.parity() == goal.board::<W>(self.side()).parity()
    }

    /// What no slide changes: it swaps two numbers, and it moves the blank to the other colour.
    fn parity(self) -> usize {
        let (side, blank) = (self.side(), self.blank());
        let higher_before = |(cell, tile)| self.tiles().take(cell).filter(|&it| it > tile).count();
        let inversions: usize = self.tiles().enumerate().map(higher_before).sum();
        (inversions + blank / side + blank % side) % 2
    }
}

impl<W: Word> fmt::Display for Board<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tiles = self.tiles().enumerate();
        tiles.try_for_each(|(cell, tile)| write!(f, "{}{tile}", if cell == 0 { "" } else { " " }))
    }
}

impl<W: Word> fmt::Debug for Board<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// Where the blank stands when the tiles are in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// At the bottom right, as on the toy.
    #[default]
    BlankLast,
    /// At the top left, as in Korf's instances.
    BlankFirst,
}

impl Goal {
    pub(super) fn board<W: Word>(self, side: usize) -> Board<W> {
        let cells = (side * side) as u8;
        let first = u8::from(self == Self::BlankLast);
        Board::pack((0..cells).map(|cell| (first + cell) % cells))
    }
}
