//! The numbers that steps cost.

use std::fmt::Debug;

/// What a step or a path costs. Every integer type, `f32` and `f64` implement it.
///
/// ```
/// use statewalk::Cost;
///
/// assert!((0.1 + 0.7).ties(0.8));
/// assert_eq!(Cost::checked_add(200_u8, 100), None);
/// ```
pub trait Cost: Copy + PartialOrd + Debug {
    /// The cost of standing still.
    const ZERO: Self;
    /// The default cost of a step.
    const ONE: Self;
    /// More than any path costs. As an estimate it marks a dead end; a path that reaches it has
    /// overflowed.
    const MAX: Self;

    /// The sum, or `None` if it does not fit.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The nearest `f64`, for weights and reports.
    fn to_f64(self) -> f64;

    /// The cost nearest to `value` from below, or [`MAX`](Self::MAX) if it is too large.
    fn from_f64(value: f64) -> Self;

    /// The same value as [`to_f64`](Self::to_f64), exactly, if this type holds only whole numbers.
    /// It lets engines use bucket queues.
    fn to_whole(self) -> Option<u64> {
        None
    }

    /// Whether two costs are the same but for rounding. The default is `==`.
    fn ties(self, other: Self) -> bool {
        self == other
    }
}

macro_rules! integer_cost {
    ($($integer:ty)*) => {$(
        #[allow(clippy::cast_lossless)]
        impl Cost for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = <$integer>::MAX;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
            #[inline]
            fn to_whole(self) -> Option<u64> {
                u64::try_from(self).ok()
            }
        }
    )*};
}

macro_rules! float_cost {
    ($($float:ty: $tolerance:expr),*) => {$(
        #[allow(clippy::cast_lossless)]
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const MAX: Self = <$float>::MAX;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline]
            fn from_f64(value: f64) -> Self {
                (value as Self).min(<$float>::MAX)
            }
            #[inline]
            fn ties(self, other: Self) -> bool {
                (self - other).abs() <= $tolerance * self.abs().min(other.abs())
            }
        }
    )*};
}

integer_cost!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
float_cost!(f32: 1e-6, f64: 1e-12);

/// The comparisons and sums that engines share.
pub(crate) trait CostExt: Cost {
    /// False for a negative cost and for NaN.
    #[inline(always)]
    fn is_valid(self) -> bool {
        self >= Self::ZERO
    }

    #[inline(always)]
    fn is_bounded(self) -> bool {
        self < Self::MAX
    }

    /// The sum, or `MAX` if it overflows.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.checked_add(other).unwrap_or(Self::MAX)
    }

    /// Less by more than rounding.
    #[inline(always)]
    fn beats(self, other: Self) -> bool {
        (self < other) & !self.ties(other)
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    #[inline(always)]
    fn greatest(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

impl<C: Cost> CostExt for C {}
