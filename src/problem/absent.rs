//! The type of a capability that a problem lacks.

use super::{Cost, DenseIndex, Dominance, StateKey};

/// It has no values, so the compiler drops all code that would use one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Absent {}

/// False if `T` has no values, as [`Absent`] has none.
pub(crate) const fn can_exist<T>() -> bool {
    size_of::<Option<T>>() != 0
}

impl<S> DenseIndex<S> for Absent {
    fn size(&self) -> usize {
        match *self {}
    }

    fn index(&self, _: &S) -> usize {
        match *self {}
    }
}

impl<S> StateKey<S> for Absent {
    type Key = u8;

    fn key(&self, _: &S) -> u8 {
        match *self {}
    }
}

impl<S, C: Cost> Dominance<S, C> for Absent {
    type Group = ();

    fn group(&self, _: &S) {}

    fn dominates(&self, _: &S, _: &S) -> bool {
        match *self {}
    }
}
