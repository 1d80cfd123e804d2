//! The steps of a model.

use std::ops::Not;

use crate::csp::state::{Domains, Literal, Var};

/// A guess about one variable: the action of a [`Model`](crate::csp::Model). `!decision` is the other
/// side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decision {
    /// The variable has this value.
    Equal(Var, i64),
    /// The variable has another value.
    NotEqual(Var, i64),
    /// The variable has this value or a smaller one.
    AtMost(Var, i64),
    /// The variable has a greater value.
    Above(Var, i64),
    /// No guess: a long propagation goes on. It has no other side, and names the first variable.
    Resume(Var),
}

impl Decision {
    /// The variable that it is about.
    #[inline]
    pub fn var(self) -> Var {
        let (Self::Equal(var, _)
        | Self::NotEqual(var, _)
        | Self::AtMost(var, _)
        | Self::Above(var, _)
        | Self::Resume(var)) = self;
        var
    }

    #[inline]
    pub(in crate::csp) fn literal(self) -> Option<Literal> {
        Some(match self {
            Self::Equal(var, value) => Literal::Equal(var, value),
            Self::NotEqual(var, value) => Literal::NotEqual(var, value),
            Self::AtMost(var, value) => Literal::AtMost(var, value),
            Self::Above(var, value) => Literal::AtLeast(var, value.saturating_add(1)),
            Self::Resume(_) => return None,
        })
    }

    /// Whether each side keeps some values, so that the search makes progress.
    #[inline]
    pub(in crate::csp) fn splits(self, domains: &Domains) -> bool {
        self.literal().is_some_and(|literal| domains.truth(literal).is_none())
    }
}

impl From<Literal> for Decision {
    #[inline]
    fn from(literal: Literal) -> Self {
        match literal {
            Literal::Equal(var, value) => Self::Equal(var, value),
            Literal::NotEqual(var, value) => Self::NotEqual(var, value),
            Literal::AtMost(var, value) => Self::AtMost(var, value),
            Literal::AtLeast(var, value) => Self::Above(var, value.saturating_sub(1)),
        }
    }
}

impl Not for Decision {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Equal(var, value) => Self::NotEqual(var, value),
            Self::NotEqual(var, value) => Self::Equal(var, value),
            Self::AtMost(var, value) => Self::Above(var, value),
            Self::Above(var, value) => Self::AtMost(var, value),
            Self::Resume(_) => self,
        }
    }
}
