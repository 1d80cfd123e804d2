//! Places on a map, and the ways between neighbours.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::{fmt, iter};

/// A place on a map, counted from 0 at the top left. It prints as `X,Y`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: u16, y: u16) -> Self {
        Self((y as u32) << 16 | x as u32)
    }

    /// Its column.
    #[inline]
    pub const fn x(self) -> u16 {
        self.0 as u16
    }

    /// Its row.
    #[inline]
    pub const fn y(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// The cell that lies `steps` away in `direction`, which must be on the map.
    #[inline(always)]
    pub(super) fn go(self, direction: Direction, steps: u16) -> Self {
        const ROW: i32 = 1 << 16;
        const CHANGE: [i32; 8] = [-ROW, 1 - ROW, 1, 1 + ROW, ROW, ROW - 1, -1, -1 - ROW];
        Self(self.0.wrapping_add_signed(CHANGE[direction as usize].wrapping_mul(steps.into())))
    }

    /// The first step toward `target` on an empty map, diagonal if it can be.
    pub(super) fn toward(self, target: Self) -> Option<Direction> {
        use Ordering::{Equal, Greater, Less};
        Some(match (target.x().cmp(&self.x()), target.y().cmp(&self.y())) {
            (Equal, Equal) => return None,
            (Equal, Less) => Direction::North,
            (Greater, Less) => Direction::NorthEast,
            (Greater, Equal) => Direction::East,
            (Greater, Greater) => Direction::SouthEast,
            (Equal, Greater) => Direction::South,
            (Less, Greater) => Direction::SouthWest,
            (Less, Equal) => Direction::West,
            (Less, Less) => Direction::NorthWest,
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({self})")
    }
}

/// The true length of a path that lists every cell: one for a straight step, and the square root
/// of 2 for a diagonal one.
///
/// ```
/// use statewalk::puzzles::grid::{Cell, length};
///
/// assert_eq!(length(&[Cell::new(0, 0), Cell::new(1, 1), Cell::new(2, 1)]), 1.0 + 2_f64.sqrt());
/// ```
pub fn length(path: &[Cell]) -> f64 {
    let is_diagonal = |[from, to]: &&[Cell; 2]| from.x() != to.x() && from.y() != to.y();
    let diagonal = path.array_windows().filter(is_diagonal).count();
    (path.len().saturating_sub(1) - diagonal) as f64 + diagonal as f64 * SQRT_2
}

/// The way of one step. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// A match, unlike a table, compiles to nothing.
    #[inline(always)]
    fn numbered(number: u32) -> Self {
        match number % 8 {
            0 => Self::North,
            1 => Self::NorthEast,
            2 => Self::East,
            3 => Self::SouthEast,
            4 => Self::South,
            5 => Self::SouthWest,
            6 => Self::West,
            _ => Self::NorthWest,
        }
    }

    /// Turned clockwise by this many eighths of a circle.
    #[inline]
    pub(super) fn turned(self, eighths: i32) -> Self {
        Self::numbered((self as u32).wrapping_add_signed(eighths))
    }

    #[inline(always)]
    pub(super) fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// Its number among the four straight directions, or among the four diagonal ones.
    #[inline(always)]
    pub(super) fn quarter(self) -> usize {
        self as usize / 2
    }
}

/// A set of directions, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Compass(pub(super) u8);

impl Compass {
    pub(super) const ALL: Self = Self(u8::MAX);
    pub(super) const STRAIGHT: Self = Self(0b0101_0101);

    #[inline(always)]
    pub(super) fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    pub(super) fn add(&mut self, direction: Direction) {
        self.0 |= 1 << direction as u8;
    }

    /// Without the diagonals that would cut a corner.
    pub(super) fn without_corner_cuts(self) -> Self {
        Self(self.0 & (Self::STRAIGHT.0 | self.0.rotate_left(1) & self.0.rotate_right(1)))
    }

    /// Clockwise from north.
    #[inline(always)]
    pub(super) fn iter(mut self) -> impl Iterator<Item = Direction> {
        iter::from_fn(move || {
            let direction = (self.0 != 0).then(|| Direction::numbered(self.0.trailing_zeros()))?;
            self.0 &= self.0 - 1;
            Some(direction)
        })
    }
}
