//! A square and its algebraic name.

use std::fmt;
use std::str::FromStr;

use super::BoardError;

/// A square, by its file and rank from zero. Its name is algebraic: files run `a` to `z`, then
/// `aa`, `ab` and so on, and ranks from 1. Squares order by rank, then by file.
///
/// ```
/// use statewalk::puzzles::knight::Square;
///
/// assert_eq!("AB10".parse(), Ok(Square::new(27, 9)));
/// assert_eq!(Square::new(3, 2).to_string(), "d3");
/// assert!(Square::new(3, 2).is_light());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(
    /// The rank above the file, so that one addition makes a leap.
    u64,
);

/// What a leap adds to a [`Square`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Offset(u64);

impl Offset {
    /// Leaves every board.
    pub(super) const NOWHERE: Self = Self(1 << 63);

    pub(super) const fn new(files: i64, ranks: i64) -> Self {
        Self(((ranks << 32) + files) as u64)
    }
}

impl Square {
    /// The square `file` steps to the right of a1 and `rank` steps above it.
    #[inline]
    pub const fn new(file: u32, rank: u32) -> Self {
        Self((rank as u64) << 32 | file as u64)
    }

    /// Its file; `a` is 0.
    #[inline]
    pub const fn file(self) -> u32 {
        self.0 as u32
    }

    /// Its rank; the first is 0.
    #[inline]
    pub const fn rank(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Whether it is light, as h1 is. a1 is dark.
    pub const fn is_light(self) -> bool {
        (self.file() ^ self.rank()) & 1 == 1
    }

    /// The letters of its file.
    pub fn file_name(self) -> String {
        let mut letters = Vec::new();
        let mut rest = u64::from(self.file()) + 1;
        while rest > 0 {
            letters.push(char::from(b'a' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        letters.iter().rev().collect()
    }

    /// The square a leap away. Past an edge it is one that no board [reaches](Self::is_within).
    #[inline(always)]
    pub(super) fn shifted(self, offset: Offset) -> Self {
        Self(self.0.wrapping_add(offset.0))
    }

    /// Whether it lies between a1 and `corner`. All four edges are tested at once: past any of
    /// them, a half of `self` or of `corner - self` is negative.
    #[inline(always)]
    pub(super) fn is_within(self, corner: Self) -> bool {
        const SIGNS: u64 = 1 << 63 | 1 << 31;
        (self.0 | corner.0.wrapping_sub(self.0)) & SIGNS == 0
    }

    /// Gives `rank * width + file` on a board of under 2^32 squares and at most 2^16 files,
    /// which one multiplication leaves in the high half of the word.
    #[inline(always)]
    pub(super) fn numbering(width: u32) -> impl Fn(&Self) -> usize {
        let factor = 1 << 32 | u64::from(width);
        move |square| (square.0.wrapping_mul(factor) >> 32) as usize
    }

    /// How many files and ranks lie between two squares.
    #[inline]
    pub(super) fn gap(self, other: Self) -> (u32, u32) {
        (self.file().abs_diff(other.file()), self.rank().abs_diff(other.rank()))
    }
}

impl FromStr for Square {
    type Err = BoardError;

    fn from_str(name: &str) -> Result<Self, BoardError> {
        let read = || {
            let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
            let file = letters.bytes().try_fold(0_u32, |file, letter| {
                let place = letter.is_ascii_alphabetic().then_some(letter & 0x1f)?;
                file.checked_mul(26)?.checked_add(place.into())
            })?;
            Some(Self::new(file.checked_sub(1)?, digits.parse::<u32>().ok()?.checked_sub(1)?))
        };
        read().ok_or_else(|| BoardError::NotASquare(name.chars().take(40).collect()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.file_name(), u64::from(self.rank()) + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
