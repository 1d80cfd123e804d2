//! What a player sees.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Cell, Size};

/// What a player sees of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// Nothing yet.
    Hidden,
    /// A known mine.
    Flag,
    /// A revealed cell, with the number of mines around it.
    Clue(u8),
}

impl Square {
    /// `?`, `F` or the digit. A number that no cell can have is shown as `9`.
    pub fn symbol(self) -> char {
        match self {
            Self::Hidden => '?',
            Self::Flag => 'F',
            Self::Clue(mines) => char::from(b'0' + mines.min(9)),
        }
    }
}

/// A game as its player sees it. Indexing it by a [`Cell`] gives a [`Square`], and panics off the
/// board. It displays as rows of [symbols](Square::symbol).
///
/// ```
/// use statewalk::puzzles::mines::{Cell, Position, Size, Square};
///
/// let mut position = Position::hidden(Size::new(3, 2)?).with_mines(Some(2));
/// position[Cell::new(0, 0)] = Square::Clue(1);
/// assert_eq!(position.to_string(), "1??\n???");
/// # Ok::<(), statewalk::puzzles::mines::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    squares: Vec<Square>,
    mines: Option<usize>,
}

impl Position {
    /// A board with nothing revealed and an unknown number of mines.
    pub fn hidden(size: Size) -> Self {
        Self { size, squares: vec![Square::Hidden; size.area()], mines: None }
    }

    /// Sets the number of mines on the whole board, flags included.
    #[must_use]
    pub fn with_mines(self, mines: Option<usize>) -> Self {
        Self { mines, ..self }
    }

    /// The board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of mines on the whole board, if that is known.
    pub fn mines(&self) -> Option<usize> {
        self.mines
    }

    /// Every square, row by row.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The neighbours of `cell` that show `square`.
    pub(super) fn around(&self, cell: Cell, square: Square) -> impl Iterator<Item = Cell> + Clone {
        self.size.neighbours(cell).filter(move |&neighbour| self[neighbour] == square)
    }
}

impl Index<Cell> for Position {
    type Output = Square;

    #[inline]
    fn index(&self, cell: Cell) -> &Square {
        &self.squares[self.size.index(cell)]
    }
}

impl IndexMut<Cell> for Position {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Square {
        &mut self.squares[self.size.index(cell)]
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.draw(out, |cell| self[cell].symbol())
    }
}
