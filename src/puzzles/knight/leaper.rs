//! How a piece leaps, and how many leaps it needs where nothing is in its way.

use super::BoardError;
use super::square::Offset;

/// A piece that leaps a fixed number of squares one way and another number across it.
///
/// ```
/// use statewalk::puzzles::knight::Leaper;
///
/// assert_eq!(Leaper::KNIGHT.distance(2, 2), Some(4));
/// let camel = Leaper::new(1, 3)?;
/// assert_eq!(camel.distance(0, 1), None); // it keeps to one colour
/// # Ok::<(), statewalk::puzzles::knight::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leaper {
    /// The legs are `unit * short` and `unit * long`, where `short` and `long` share no factor.
    unit: u32,
    short: u32,
    long: u32,
    /// `short * inverse` leaves 1 when divided by `long`.
    inverse: u32,
}

impl Leaper {
    /// The knight of chess, the (1,2)-leaper.
    pub const KNIGHT: Self = Self { unit: 1, short: 1, long: 2, inverse: 1 };

    /// The longest leg of a leap.
    pub const MAX_LEAP: u32 = 10_000;

    /// The (`a`,`b`)-leaper. The order does not matter, and one leg may be zero.
    ///
    /// # Errors
    /// If both are zero, or one is longer than [`MAX_LEAP`](Self::MAX_LEAP).
    pub fn new(a: u32, b: u32) -> Result<Self, BoardError> {
        let (short, long) = (a.min(b), a.max(b));
        if !(1..=Self::MAX_LEAP).contains(&long) {
            return Err(BoardError::Leap);
        }
        let unit = (1..=long).rfind(|unit| short % unit == 0 && long % unit == 0).unwrap_or(1);
        let (short, long) = (short / unit, long / unit);
        let inverse = (1..long).find(|inverse| short * inverse % long == 1).unwrap_or(0);
        Ok(Self { unit, short, long, inverse })
    }

    /// The two legs of its leap, the shorter first.
    pub const fn legs(self) -> (u32, u32) {
        (self.unit * self.short, self.unit * self.long)
    }

    /// The fewest leaps that cross `files` and `ranks` on a board without edges, or `None` if no
    /// number of them does. Edges and blocked squares can only make it more.
    #[inline]
    pub fn distance(self, files: u32, ranks: u32) -> Option<u64> {
        let (x, y) = (i64::from(files.max(ranks)), i64::from(files.min(ranks)));
        if self == Self::KNIGHT {
            return Some(knight_distance(x, y) as u64);
        }
        let unit = i64::from(self.unit);
        if x % unit != 0 || y % unit != 0 {
            return None;
        }
        let (x, y) = (x / unit, y / unit);
        let keeps_colour = (self.short + self.long).is_multiple_of(2);
        let leaps = match (self.short, self.long) {
            _ if keeps_colour && (x + y) % 2 == 1 => return None,
            (0, _) => x + y,
            (1, 1) => x,
            _ => self.skew_distance(x, y),
        };
        Some(leaps as u64)
    }

    /// The distance for `0 < short < long` and a reachable `x >= y >= 0`.
    ///
    /// A leap is wide (`long` in x) or tall (`long` in y). If the wide ones net `wide` steps in x
    /// and the tall ones `tall`, then `long * wide + short * tall = x`. With fractions of leaps
    /// allowed, the total is a convex function of `wide` and a lower bound. So we try the whole
    /// solutions outward from its minimum, until it passes the best of them.
    fn skew_distance(self, x: i64, y: i64) -> i64 {
        let (short, long) = (i64::from(self.short), i64::from(self.long));
        let inverse = i64::from(self.inverse);
        // The most steps of `short`, up to `limit`, that leave a multiple of `long` in `length`.
        let shorts = |length: i64, limit: i64| limit - (limit - length * inverse).rem_euclid(long);
        let ideal_tall = (long * y - short * x).max(0) / (long * long - short * short);
        let below = shorts(x, ideal_tall);

        let mut best = i64::MAX;
        for (mut tall, stride) in [(below, -long), (below + long, long)] {
            loop {
                let (wide_x, tall_x) = (((x - short * tall) / long).abs(), tall.abs());
                if wide_x + tall_x.max((y - short * wide_x) / long) >= best {
                    break;
                }
                // The same split of y. Leaps of one kind net equal parities in x and in y.
                let near = shorts(y, wide_x.min((y + long * tall_x) / short));
                for wide_y in [near - long, near, near + long, near + 2 * long] {
                    let tall_y = (y - short * wide_y) / long;
                    if (wide_x - wide_y) % 2 == 0 && (tall_x - tall_y) % 2 == 0 {
                        best = best.min(wide_x.max(wide_y.abs()) + tall_x.max(tall_y.abs()));
                    }
                }
                tall += stride;
            }
        }
        best
    }

    /// Its leaps, clockwise. One that repeats another goes nowhere, so there are always eight.
    pub(super) fn offsets(self) -> [Offset; 8] {
        let (a, b) = self.legs();
        let (a, b) = (i64::from(a), i64::from(b));
        let leaps = [(a, b), (b, a), (b, -a), (a, -b), (-a, -b), (-b, -a), (-b, a), (-a, b)];
        std::array::from_fn(|index| match leaps[index] {
            leap if leaps[..index].contains(&leap) => Offset::NOWHERE,
            (files, ranks) => Offset::new(files, ranks),
        })
    }
}

/// The knight's distance for `x >= y >= 0`.
#[inline]
fn knight_distance(x: i64, y: i64) -> i64 {
    match (x, y) {
        (1, 0) => 3,
        (2, 2) => 4,
        _ if x < 2 * y => x - y - 2 * (x - 2 * y).div_euclid(3),
        _ => x - y - 2 * ((x - 2 * y) / 4),
    }
}
