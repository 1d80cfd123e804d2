//! The name of a variable.

use std::fmt;

/// An integer variable of one model. A boolean is a variable over 0 and 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var {
    pub(in crate::csp) index: u32,
    pub(in crate::csp) model: u32,
}

impl Var {
    /// Values, offsets and sums lie within `-LIMIT..=LIMIT`, so adding a few never overflows.
    pub const LIMIT: i64 = 1 << 60;

    /// How many variables its builder made before it.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x{}", self.index)
    }
}

#[inline]
pub(in crate::csp) fn is_within_limit(value: i64) -> bool {
    (-Var::LIMIT..=Var::LIMIT).contains(&value)
}
