//! The board and its cells.

use std::fmt;

use super::BoardError;

/// A column and a row, counted from 0 at the top left. It displays as `X,Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// Whether the two are the same cell or neighbours.
    pub(super) fn is_near(self, other: Self) -> bool {
        self.x.abs_diff(other.x) <= 1 && self.y.abs_diff(other.y) <= 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// The width and height of a board. It displays as `WIDTHxHEIGHT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// The most cells on a board: as many as on 512x512.
    pub const MAX_CELLS: usize = 1 << 18;

    /// The expert board, 30x16, which is played with 99 mines.
    pub const EXPERT: Self = Self { width: 30, height: 16 };

    /// A board of these sides.
    ///
    /// # Errors
    /// If it has no cells, or more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn new(width: usize, height: usize) -> Result<Self, BoardError> {
        match width.saturating_mul(height) {
            1..=Self::MAX_CELLS => Ok(Self { width, height }),
            _ => Err(BoardError::Size(width, height)),
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// The most memory that modelling, analysing or playing a position of this size takes, beside
    /// the tables of a search or a [`Counter`](crate::components::Counter). Their limits do not
    /// cover it, so [reserve](crate::Budget::reserve) it first.
    pub fn working_bytes(self) -> usize {
        300 * self.area()
    }

    /// Whether `cell` is on the board.
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The cells that touch `cell`, row by row.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        const STEPS: [(isize, isize); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        STEPS.iter().filter_map(move |&step| self.shifted(cell, step))
    }

    #[inline]
    pub(super) fn shifted(self, cell: Cell, (right, down): (isize, isize)) -> Option<Cell> {
        let cell = Cell::new(cell.x.wrapping_add_signed(right), cell.y.wrapping_add_signed(down));
        self.contains(cell).then_some(cell)
    }

    /// The place of `cell` in a list that runs row by row.
    #[inline]
    pub(super) fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "the cell is not on the board");
        cell.y * self.width + cell.x
    }

    /// Writes one symbol for each cell, and a line break between rows.
    pub(super) fn draw(
        self,
        out: &mut fmt::Formatter,
        symbol: impl Fn(Cell) -> char,
    ) -> fmt::Result {
        self.cells().try_for_each(|cell| {
            let gap = if cell.x == 0 && cell.y > 0 { "\n" } else { "" };
            write!(out, "{gap}{}", symbol(cell))
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}
