//! Where the mines really are.

use std::fmt;

use super::{Cell, Numbering, Size};

const MINE: u8 = b'x';

/// A board with all its mines known. It displays as rows of numbers, with `x` for a mine.
///
/// ```
/// use statewalk::puzzles::mines::{Cell, Field, Size};
///
/// let field = Field::new(Size::new(4, 2)?, [Cell::new(0, 0), Cell::new(2, 1)]);
/// assert_eq!(field.to_string(), "x211\n12x1");
/// # Ok::<(), statewalk::puzzles::mines::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    size: Size,
    symbols: Vec<u8>,
}

impl Field {
    /// A field with mines on these cells.
    ///
    /// # Panics
    /// If one is not on the board.
    pub fn new(size: Size, mines: impl IntoIterator<Item = Cell>) -> Self {
        let mut is_mine = vec![false; size.area()];
        for cell in mines {
            is_mine[size.index(cell)] = true;
        }
        let mut numbering = Numbering::new(size.width(), MINE);
        let mut symbols = Vec::with_capacity(size.area());
        for row in is_mine.chunks(size.width()) {
            symbols.extend(numbering.push(row).unwrap_or_default());
        }
        symbols.extend(numbering.finish().unwrap_or_default());
        Self { size, symbols }
    }

    /// The board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of mines around `cell`, or `None` if it is a mine.
    ///
    /// # Panics
    /// If it is not on the board.
    pub fn number(&self, cell: Cell) -> Option<u8> {
        let symbol = self.symbols[self.size.index(cell)];
        (symbol != MINE).then(|| symbol - b'0')
    }

    /// The cells that hold mines, row by row.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.number(cell).is_none())
    }
}

impl fmt::Display for Field {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.draw(out, |cell| char::from(self.symbols[self.size.index(cell)]))
    }
}
