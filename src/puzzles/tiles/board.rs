//! An arrangement of the tiles.

use std::fmt;

use super::Word;

/// The most cells that a board may have.
pub(super) const MAX_CELLS: usize = 25;

/// The tiles of a puzzle, row by row, with 0 for the blank.
///
/// `Board` takes eight bytes, and holds 4x4 and every board of fewer cells. `Board<u128>` holds up
/// to 25 cells. It prints as its numbers on one line.
///
/// ```
/// use statewalk::puzzles::tiles::Board;
///
/// let board: Board = Board::new(&[1, 2, 3, 4, 0, 6, 7, 5, 8])?;
/// assert_eq!((board.side(), board.blank()), (3, 4));
/// assert_eq!(board.to_string(), "1 2 3 4 0 6 7 5 8");
/// # Ok::<(), statewalk::puzzles::tiles::BoardError>(())
/// ```
// A square's size follows from its tiles. Any other board keeps its width in the word's last field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board<W = u64>(pub(super) W);

/// Why a list of numbers is not a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// There are this many numbers, and not 9, 16 or 25.
    Count(usize),
    /// The board does not fit a `u64`.
    TooWide,
    /// A number is too high for the board.
    OutOfRange {
        /// The number.
        tile: u8,
        /// Where it stands in the list.
        cell: usize,
        /// The highest tile of a board of this size.
        highest: u8,
    },
    /// A number stands twice.
    Repeated {
        /// The number.
        tile: u8,
        /// Where it stands for the second time.
        cell: usize,
        /// The lowest number that the list lacks.
        missing: u8,
    },
    /// The numbers make no rectangle of at least 2x2 and at most 25 cells.
    Shape {
        /// The length of a row.
        width: usize,
        /// How many numbers there are.
        cells: usize,
    },
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "a board has 9, 16 or 25 numbers, not {count}"),
            Self::TooWide => f.write_str("a board of this size needs `Board<u128>`"),
            Self::OutOfRange { tile, highest, .. } => write!(
                f,
                "this board has no tile {tile}; its tiles go up to {highest}, with 0 for the blank"
            ),
            Self::Repeated { tile, missing, .. } => {
                write!(f, "tile {tile} appears twice and {missing} is missing")
            }
            Self::Shape { width, cells } => write!(
                f,
                "{cells} numbers in rows of {width} make no board; a board is at least 2x2, with \
                 at most 25 cells"
            ),
        }
    }
}

impl std::error::Error for BoardError {}

impl<W: Word> Board<W> {
    /// The square board with these tiles, row by row.
    ///
    /// # Errors
    /// Unless they are the numbers below 9, 16 or 25, each once, and fit `W`.
    pub fn new(tiles: &[u8]) -> Result<Self, BoardError> {
        if ![9, 16, 25].contains(&tiles.len()) {
            return Err(BoardError::Count(tiles.len()));
        }
        Self::with_width(tiles, tiles.len().isqrt())
    }

    /// The board with these tiles, in rows of `width`.
    ///
    /// ```
    /// use statewalk::puzzles::tiles::Board;
    ///
    /// let board: Board = Board::with_width(&[4, 1, 2, 5, 0, 3], 3)?;
    /// assert_eq!((board.width(), board.height()), (3, 2));
    /// # Ok::<(), statewalk::puzzles::tiles::BoardError>(())
    /// ```
    ///
    /// # Errors
    /// Unless they are the numbers from 0 up, each once, that make a rectangle of at least 2x2 and
    /// at most 25 cells, and fit `W`.
    pub fn with_width(tiles: &[u8], width: usize) -> Result<Self, BoardError> {
        let cells = tiles.len();
        if width < 2 || cells / width < 2 || !cells.is_multiple_of(width) || cells > MAX_CELLS {
            return Err(BoardError::Shape { width, cells });
        }
        if !Self::holds(cells, width) {
            return Err(BoardError::TooWide);
        }
        let highest = tiles.len() as u8 - 1;
        if let Some(cell) = tiles.iter().position(|&tile| tile > highest) {
            return Err(BoardError::OutOfRange { tile: tiles[cell], cell, highest });
        }
        let repeat = (0..tiles.len()).find(|&cell| tiles[..cell].contains(&tiles[cell]));
        match repeat.zip((0..=highest).find(|tile| !tiles.contains(tile))) {
            Some((cell, missing)) => Err(BoardError::Repeated { tile: tiles[cell], cell, missing }),
            None => Ok(Self::pack(tiles.iter().copied(), width)),
        }
    }

    fn holds(cells: usize, width: usize) -> bool {
        cells + usize::from(cells != width * width) <= W::FIELDS
    }

    pub(super) fn pack(tiles: impl ExactSizeIterator<Item = u8>, width: usize) -> Self {
        let is_square = tiles.len() == width * width;
        let shape = W::lone(W::FIELDS - 1, if is_square { 0 } else { width as u8 });
        Self(tiles.enumerate().fold(shape, |word, (cell, tile)| word ^ W::lone(cell, tile)))
    }

    /// The number of cells, which is one more than the highest tile.
    pub(super) fn cells(self) -> usize {
        // A stored width is below the highest tile, so it changes nothing.
        usize::from((0..W::FIELDS).map(|cell| self.0.field(cell)).fold(0, u8::max)) + 1
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        match (self.cells(), self.0.field(W::FIELDS - 1)) {
            (cells, stored) if stored != 0 && cells < W::FIELDS => stored.into(),
            (cells, _) => cells.isqrt(),
        }
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.cells() / self.width()
    }

    /// The number of columns, which on a square board is also the number of rows.
    pub fn side(self) -> usize {
        self.width()
    }

    /// The tiles, row by row.
    pub fn tiles(self) -> impl ExactSizeIterator<Item = u8> + Clone {
        (0..self.cells()).map(move |cell| self.0.field(cell))
    }

    /// Where the blank stands among the [`tiles`](Self::tiles).
    #[inline(always)]
    pub fn blank(self) -> usize {
        self.0.find(0)
    }

    /// The same board in another word, unless it is too wide for that.
    pub fn repack<V: Word>(self) -> Option<Board<V>> {
        Board::<V>::holds(self.cells(), self.width())
            .then(|| Board::pack(self.tiles(), self.width()))
    }

    /// Whether any slides lead from this board to `goal`, which is so for half of all boards.
    pub fn can_reach(self, goal: Goal) -> bool {
        self.parity() == goal.board::<W>(self.width(), self.height()).parity()
    }

    /// What no slide changes: it swaps two numbers, and it moves the blank to the other colour.
    pub(super) fn parity(self) -> usize {
        let (width, blank, tiles) = (self.width(), self.blank(), self.tiles());
        let higher_before = |(cell, tile)| tiles.clone().take(cell).filter(|&it| it > tile).count();
        let inversions: usize = tiles.clone().enumerate().map(higher_before).sum();
        (inversions + blank / width + blank % width) % 2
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
    pub(super) fn board<W: Word>(self, width: usize, height: usize) -> Board<W> {
        let cells = (width * height) as u8;
        let first = u8::from(self == Self::BlankLast);
        Board::pack((0..cells).map(|cell| (first + cell) % cells), width)
    }
}
