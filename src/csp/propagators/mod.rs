//! The built-in constraints: one [`Propagator`] each, which serves backtracking and learning alike.
//!
//! Each has two halves. `propagate` removes values and records nothing. `explain` is asked later,
//! and only if a conflict depends on a removal; it is given domains in which the constraint cannot
//! hold, and names a few facts that show it. So one routine explains conflicts and removals.

mod all_different;
mod arithmetic;
mod circuit;
mod clause;
mod connected;
mod count;
mod cumulative;
mod disjunctive;
mod element;
mod equal;
mod extremum;
mod inverse;
mod lex;
mod linear;
mod regular;
mod table;

use std::fmt;
use std::sync::Arc;

pub(super) use all_different::AllDifferent;
pub use all_different::Strength;
pub(super) use arithmetic::{Abs, Arithmetic};
pub(super) use circuit::Circuit;
pub(super) use clause::Clause;
pub(super) use connected::Connected;
pub(super) use count::Count;
pub(super) use cumulative::Cumulative;
pub(super) use disjunctive::Disjunctive;
pub(super) use element::Element;
pub(super) use equal::Equal;
pub(super) use extremum::Extremum;
pub(super) use inverse::Inverse;
pub(super) use lex::Lex;
pub(super) use linear::{Linear, Outside, Sum, Term};
pub use regular::Automaton;
pub(super) use regular::Regular;
pub use table::Table;
pub(super) use table::{Pairs, Supports};

use super::propagator::Propagator;

/// A propagator, with the kinds named that the vector path or the clause store can take over.
#[derive(Clone)]
pub(super) enum Rule {
    AllDifferent(AllDifferent),
    Pairs(Pairs),
    Clause(Clause),
    Other(Arc<dyn Propagator>),
}

impl Rule {
    pub(super) fn other(propagator: impl Propagator + 'static) -> Self {
        Self::Other(Arc::new(propagator))
    }

    #[inline]
    pub(super) fn propagator(&self) -> &dyn Propagator {
        match self {
            Self::AllDifferent(rule) => rule,
            Self::Pairs(rule) => rule,
            Self::Clause(rule) => rule,
            Self::Other(rule) => &**rule,
        }
    }
}

impl fmt::Debug for Rule {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AllDifferent(_) => "all-different",
            Self::Pairs(_) => "table",
            Self::Clause(_) => "clause",
            Self::Other(_) => "propagator",
        })
    }
}
