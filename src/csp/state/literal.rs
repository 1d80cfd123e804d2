//! Statements about one variable.

use std::ops::Not;

use super::ranges::Run;
use super::var::Var;

/// A statement about one variable: a part of a clause, a condition, an assumption or a reason.
///
/// `!literal` is its opposite. A boolean `flag` is true as `flag.into()` and false as `!flag`.
///
/// ```
/// use statewalk::csp::{Literal, Model};
///
/// let mut builder = Model::builder();
/// let (is_late, hour) = (builder.bool(), builder.int(0..24));
/// builder.equivalent(is_late.into(), Literal::AtLeast(hour, 22));
/// builder.clause([is_late.into()]);
/// assert_eq!(builder.build()?.solve().unwrap().value(hour), Some(22));
/// # Ok::<(), statewalk::csp::ModelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "predicate", alias = "atom")]
pub enum Literal {
    /// The variable has this value.
    Equal(Var, i64),
    /// The variable has another value.
    NotEqual(Var, i64),
    /// The variable has this value or a smaller one.
    AtMost(Var, i64),
    /// The variable has this value or a greater one.
    AtLeast(Var, i64),
}

impl Literal {
    /// The variable that it is about.
    #[inline]
    pub fn var(self) -> Var {
        self.parts().0
    }

    #[inline]
    pub(in crate::csp) fn parts(self) -> (Var, i64) {
        let (Self::Equal(var, value)
        | Self::NotEqual(var, value)
        | Self::AtMost(var, value)
        | Self::AtLeast(var, value)) = self;
        (var, value)
    }

    /// The values that it rules out, as two rising runs of which the second may be empty.
    #[inline]
    pub(in crate::csp) fn excluded(self) -> [Run; 2] {
        const NONE: Run = (i64::MAX, i64::MIN);
        let value = self.parts().1;
        let (below, above) =
            ((i64::MIN, value.saturating_sub(1)), (value.saturating_add(1), i64::MAX));
        match self {
            Self::Equal(..) => [below, above],
            Self::NotEqual(..) => [(value, value), NONE],
            Self::AtMost(..) => [above, NONE],
            Self::AtLeast(..) => [below, NONE],
        }
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Equal(var, value) => Self::NotEqual(var, value),
            Self::NotEqual(var, value) => Self::Equal(var, value),
            Self::AtMost(var, value) => Self::AtLeast(var, value.saturating_add(1)),
            Self::AtLeast(var, value) => Self::AtMost(var, value.saturating_sub(1)),
        }
    }
}

/// The boolean is true.
impl From<Var> for Literal {
    #[inline]
    fn from(flag: Var) -> Self {
        Self::AtLeast(flag, 1)
    }
}

/// The boolean is false.
impl Not for Var {
    type Output = Literal;

    #[inline]
    fn not(self) -> Literal {
        Literal::AtMost(self, 0)
    }
}
