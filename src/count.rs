//! Counts of any size.

use std::fmt;

use num_bigint::BigUint;

/// An exact count, however large. It prints as a decimal number.
///
/// ```
/// use statewalk::Count;
///
/// assert_eq!(Count::from(92).to_string(), "92");
/// assert_eq!(Count::from(92).to_u64(), Some(92));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// Whether there is nothing to count.
    pub fn is_zero(&self) -> bool {
        self.0.bits() == 0
    }

    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
