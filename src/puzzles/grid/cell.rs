//! Places on a map, and the ways between neighbours.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::fmt;

use crate::support::bits::set_bits;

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
        const CHANGE: [i32; 8] = [-ROW, 1, ROW, -1, 1 - ROW, 1 + ROW, ROW - 1, -1 - ROW];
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
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Direction {
    /// A match, unlike a table, compiles to nothing.
    #[inline(always)]
    fn numbered(number: u32) -> Self {
        match number % 8 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            3 => Self::West,
            4 => Self::NorthEast,
            5 => Self::SouthEast,
            6 => Self::SouthWest,
            _ => Self::NorthWest,
        }
    }

    /// Turned clockwise by this many eighths of a circle.
    #[inline]
    pub(super) fn turned(self, eighths: i32) -> Self {
        let bearing = 2 * self.quarter() as i32 + i32::from(self.is_diagonal());
        let bearing = (bearing + eighths).rem_euclid(8) as u32;
        Self::numbered(bearing / 2 + bearing % 2 * 4)
    }

    #[inline(always)]
    pub(super) fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// Its number among the four straight directions, or among the four diagonal ones.
    #[inline(always)]
    pub(super) fn quarter(self) -> usize {
        self as usize % 4
    }
}

/// A set of directions, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Compass(pub(super) u8);

impl Compass {
    pub(super) const ALL: Self = Self(u8::MAX);
    pub(super) const STRAIGHT: Self = Self(0b1111);

    #[inline(always)]
    pub(super) fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    pub(super) fn add(&mut self, direction: Direction) {
        self.0 |= 1 << direction as u8;
    }

    /// Without the diagonals that would cut a corner.
    pub(super) fn without_corner_cuts(self) -> Self {
        let straight = self.0 & Self::STRAIGHT.0;
        let next_clockwise = straight >> 1 | straight << 3;
        Self(straight | self.0 & (straight & next_clockwise) << 4)
    }

    /// The straight ones first, with which A* queues fewer cells twice.
    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = Direction> {
        set_bits(u32::from(self.0)).map(|number| Direction::numbered(number as u32))
    }
}
