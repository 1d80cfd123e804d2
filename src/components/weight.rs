//! The kinds of number that solutions are counted in.

use std::f64::consts::LN_2;

/// A number of solutions, or as much of it as a question needs. Zero is always exact.
pub(super) trait Weight: Clone {
    fn zero() -> Self;
    fn one() -> Self;
    fn is_zero(&self) -> bool;
    /// Adds `a * b`.
    fn add_product(&mut self, a: &Self, b: &Self);
    /// Multiplies by `above`, then divides by `below`.
    fn scale(&mut self, above: usize, below: usize);
    /// The heap memory that the number owns, which is also a measure of the work to handle it.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A weight that probabilities can be read from.
pub(super) trait Real: Weight + Copy {
    /// `self / (self + other)`.
    fn share(self, other: Self) -> f64;
    fn ln(self) -> f64;
}

/// Whether there is a solution at all.
impl Weight for bool {
    fn zero() -> Self {
        false
    }
    fn one() -> Self {
        true
    }
    fn is_zero(&self) -> bool {
        !self
    }
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self |= a & b;
    }
    fn scale(&mut self, above: usize, _: usize) {
        *self &= above > 0;
    }
}

/// The most variables whose solutions `f64` can count, and scale, without overflow.
pub(super) const F64_VARIABLES: usize = 1000;

impl Weight for f64 {
    fn zero() -> Self {
        0.0
    }
    fn one() -> Self {
        1.0
    }
    fn is_zero(&self) -> bool {
        *self == 0.0
    }
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }
    fn scale(&mut self, above: usize, below: usize) {
        *self = *self * above as f64 / below as f64;
    }
}

impl Real for f64 {
    fn share(self, other: Self) -> f64 {
        self / (self + other)
    }
    fn ln(self) -> f64 {
        self.ln()
    }
}

/// A float whose exponent cannot overflow: `digits * RADIX.pow(exponent)`.
///
/// One scale for a whole table would not do, because a total can make its smallest entry the only
/// one that matters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wide {
    digits: f64,
    exponent: i32,
}

const RADIX_BITS: u64 = 256;
const RADIX: f64 = f64::from_bits((1023 + RADIX_BITS) << 52);

impl Wide {
    /// Brings `digits` back between 1 and `RADIX`, from at most one place away.
    fn normal(digits: f64, exponent: i32) -> Self {
        if digits >= RADIX {
            Self { digits: digits / RADIX, exponent: exponent + 1 }
        } else if digits >= 1.0 {
            Self { digits, exponent }
        } else if digits > 0.0 {
            Self { digits: digits * RADIX, exponent: exponent - 1 }
        } else {
            Self::zero()
        }
    }

    /// The digits at an exponent that is no smaller than this number's own.
    fn digits_at(self, exponent: i32) -> f64 {
        match exponent - self.exponent {
            0 => self.digits,
            1 => self.digits / RADIX,
            _ => 0.0,
        }
    }
}

impl Weight for Wide {
    fn zero() -> Self {
        Self { digits: 0.0, exponent: i32::MIN / 4 }
    }
    fn one() -> Self {
        Self { digits: 1.0, exponent: 0 }
    }
    fn is_zero(&self) -> bool {
        self.digits == 0.0
    }
    fn add_product(&mut self, a: &Self, b: &Self) {
        let product = Self::normal(a.digits * b.digits, a.exponent + b.exponent);
        let exponent = self.exponent.max(product.exponent);
        *self = Self::normal(self.digits_at(exponent) + product.digits_at(exponent), exponent);
    }
    fn scale(&mut self, above: usize, below: usize) {
        *self = Self::normal(self.digits * above as f64 / below as f64, self.exponent);
    }
}

impl Real for Wide {
    fn share(self, other: Self) -> f64 {
        let exponent = self.exponent.max(other.exponent);
        self.digits_at(exponent).share(other.digits_at(exponent))
    }
    fn ln(self) -> f64 {
        self.digits.ln() + f64::from(self.exponent) * RADIX_BITS as f64 * LN_2
    }
}

#[cfg(feature = "big-counts")]
impl Weight for num_bigint::BigUint {
    fn zero() -> Self {
        Self::ZERO
    }
    fn one() -> Self {
        Self::from(1u8)
    }
    fn is_zero(&self) -> bool {
        self.bits() == 0
    }
    fn add_product(&mut self, a: &Self, b: &Self) {
        if b.bits() == 1 {
            *self += a;
        } else {
            *self += a * b;
        }
    }
    fn scale(&mut self, above: usize, below: usize) {
        *self *= above;
        *self /= below;
    }
    fn heap_bytes(&self) -> usize {
        (self.bits() as usize).div_ceil(128) * 16 + 16
    }
}
