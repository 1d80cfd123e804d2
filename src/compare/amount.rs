//! Costs of any type, as numbers.

use std::cmp::Ordering;
use std::fmt;

use crate::Cost;

/// A cost of any type, as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Amount {
    /// An integer cost, exactly.
    Whole(u64),
    /// Any other.
    Real(f64),
}

impl Amount {
    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    pub(crate) fn of(cost: impl Cost) -> Self {
        cost.to_whole().map_or_else(|| Self::Real(cost.to_f64()), Self::Whole)
    }

    /// A search's own cost in the user's units, if it is known that `scale` make one of those.
    pub(crate) fn unscaled(self, scale: Option<f64>) -> Option<Self> {
        let is_plain = scale?.to_bits() == 1.0_f64.to_bits();
        Some(if is_plain { self } else { Self::Real(self.to_f64() / scale?) })
    }

    pub(super) fn order(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Whole(this), Self::Whole(other)) => this.cmp(&other),
            _ => self.to_f64().total_cmp(&other.to_f64()),
        }
    }

    /// Whether they differ by more than rounding.
    pub(super) fn differs(self, other: Self) -> bool {
        self.exceeds(other) || other.exceeds(self)
    }

    /// Whether it is greater by more than rounding.
    pub(super) fn exceeds(self, other: Self) -> bool {
        if let (Self::Whole(this), Self::Whole(other)) = (self, other) {
            return this > other;
        }
        let (this, other) = (self.to_f64(), other.to_f64());
        // Two values that fit an `f32` exactly are taken for `f32` sums, which round more coarsely.
        let is_single = |sum: f64| f64::from(sum as f32).to_bits() == sum.to_bits();
        let tolerance = if is_single(this) && is_single(other) { 1e-5 } else { 1e-9 };
        this - other > tolerance * other
    }
}

impl fmt::Display for Amount {
    /// Writes at most twelve significant digits of a real cost, which hides the rounding of sums.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => format!("{real:.11e}").parse().unwrap_or(real).fmt(f),
        }
    }
}
