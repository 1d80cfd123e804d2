//! The table of distances.

use std::fmt;

use super::Abstraction;
use crate::problem::Cost;
use crate::search::Stop;
use crate::store::prefer_huge_pages;

/// The entry of an abstract state from which no goal can be reached.
pub(super) const DEAD_END: u8 = u8::MAX;

/// For each number of an [`Abstraction`] `A`, the cost of the cheapest way to a goal.
///
/// A [`Builder`](super::Builder) makes one. Its estimates are consistent, so they never
/// overestimate. An entry is a byte: step costs are rounded down to whole numbers, and a distance
/// above 254 counts as 254.
#[derive(Clone)]
pub struct PatternDatabase<A> {
    pub(super) abstraction: A,
    pub(super) distances: Vec<u8>,
}

impl<A> PatternDatabase<A> {
    /// A lower bound on the cost from `state` to a goal, or [`Cost::MAX`] if there is no way.
    ///
    /// # Panics
    /// If the abstraction gives `state` a number that is not below its size.
    #[inline]
    pub fn estimate<S, C: Cost>(&self, state: &S) -> C
    where
        A: Abstraction<S>,
    {
        match self.distances[self.abstraction.index(state)] {
            DEAD_END => C::MAX,
            distance => C::from_f64(distance.into()),
        }
    }

    /// The distances by number, with 255 where there is no way, for a [`Cursor`](crate::Cursor)
    /// that keeps the number up to date itself.
    #[inline]
    pub fn distances(&self) -> &[u8] {
        &self.distances
    }

    /// The abstraction that it was built for.
    #[inline]
    pub fn abstraction(&self) -> &A {
        &self.abstraction
    }
}

impl<A> fmt::Debug for PatternDatabase<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase")
            .field("size", &self.distances.len())
            .finish_non_exhaustive()
    }
}

/// An empty table with room for `size` entries.
pub(super) fn empty_table<T>(size: usize) -> Result<Vec<T>, Stop> {
    let mut table = Vec::new();
    table.try_reserve_exact(size).map_err(|_| Stop::Memory)?;
    prefer_huge_pages(&mut table);
    Ok(table)
}
