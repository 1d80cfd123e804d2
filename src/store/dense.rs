//! The table for a problem that numbers its states: a bit and a value for each number.

use super::hints::{prefer_huge_pages, prefetch};
use super::table::Vacancy;
use super::{Halt, Id, Table};
use crate::problem::{DenseIndex, SearchProblem};
use crate::search::Meter;

/// A larger index is ignored: a search seldom visits enough of it to repay the arrays.
const MOST_BYTES: usize = 1 << 29;
/// Arrays beyond this size no longer stay in the nearer caches.
const UNCACHED_BYTES: usize = 4 << 20;

/// Charges for dense arrays, unless they are too large.
#[inline]
pub(super) fn fits(bytes: usize, meter: &mut Meter) -> bool {
    // Half of what the limit leaves stays free for the queue.
    bytes <= MOST_BYTES.min(meter.spare() / 2) && meter.reserve(bytes).is_ok()
}

/// The arrays of a [`Dense`] table, which outlive any one problem's index.
#[derive(Debug)]
pub(crate) struct DenseCells<V> {
    seen: Vec<u64>,
    /// Meaningful only where `seen`, so never cleared.
    values: Vec<V>,
}

impl<V> Default for DenseCells<V> {
    fn default() -> Self {
        Self { seen: Vec::new(), values: Vec::new() }
    }
}

impl<V: Copy> DenseCells<V> {
    /// An empty table over `index`, unless it is too large.
    ///
    /// A `blank` of zero bits lets the system hand out pages only as they are touched.
    #[inline]
    pub(crate) fn open<S, I: DenseIndex<S>>(
        &mut self,
        index: I,
        blank: V,
        meter: &mut Meter,
    ) -> Option<Dense<'_, I, V>> {
        let size = index.size();
        let held = size.max(self.values.len());
        let bytes = held.saturating_mul(size_of::<V>()).saturating_add(held / 8);
        if !fits(bytes, meter) {
            *self = Self::default();
            return None;
        }
        let words = size.div_ceil(64);
        if self.values.len() < size {
            *self = Self::default();
            *self = Self { seen: vec![0; words], values: vec![blank; size] };
            prefer_huge_pages(&mut self.values);
        } else {
            self.seen[..words].fill(0);
        }
        Some(Dense { index, seen: &mut self.seen[..words], values: &mut self.values[..size] })
    }
}

/// A table that keeps no states: a state's [`Id`] is its dense index.
#[derive(Debug)]
pub(crate) struct Dense<'c, I, V> {
    index: I,
    seen: &'c mut [u64],
    values: &'c mut [V],
}

impl<S: Clone + Eq, I: DenseIndex<S>, V> Table<S, V> for Dense<'_, I, V> {
    type Handle = S;

    const KEEPS_STATES: bool = false;

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        self.index.index(state) as u64
    }

    #[inline(always)]
    fn is_slow(&self) -> bool {
        size_of_val(self.values) > UNCACHED_BYTES
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        prefetch(self.values, key as usize);
    }

    #[inline(always)]
    fn peek<'t>(&'t self, state: &'t S) -> &'t S {
        state
    }

    #[inline(always)]
    fn prefetch_id(&self, id: Id) {
        self.prefetch(id.into());
    }

    #[inline(always)]
    fn find(&self, key: u64, _: &S) -> Result<Id, Vacancy> {
        let place = key as usize;
        match self.seen.get(place / 64) {
            Some(word) if word >> (place % 64) & 1 == 1 => Ok(place as Id),
            _ => Err(Vacancy { place, tag: 0 }),
        }
    }

    #[inline(always)]
    fn insert(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        Vacancy { place, .. }: Vacancy,
        state: S,
        value: V,
        meter: &mut Meter,
    ) -> Result<S, Halt> {
        *self.values.get_mut(place).ok_or(Halt::IndexOutOfRange)? = value;
        self.seen[place / 64] |= 1 << (place % 64);
        self.handle(problem, place as Id, state, meter)
    }

    #[inline(always)]
    fn handle(
        &self,
        problem: &impl SearchProblem<State = S>,
        _: Id,
        state: S,
        meter: &mut Meter,
    ) -> Result<S, Halt> {
        meter.reserve_owned(problem.heap_bytes(&state))?;
        Ok(state)
    }

    #[inline(always)]
    fn id(&self, state: &S) -> Id {
        self.key(state) as Id
    }

    #[inline(always)]
    fn redeem(&self, problem: &impl SearchProblem<State = S>, state: S, meter: &mut Meter) -> S {
        meter.release_owned(problem.heap_bytes(&state));
        state
    }

    #[inline(always)]
    fn value(&self, id: Id) -> &V {
        &self.values[id as usize]
    }

    #[inline(always)]
    fn value_mut(&mut self, id: Id) -> &mut V {
        &mut self.values[id as usize]
    }

    #[inline(always)]
    fn names(&self, id: Id, state: &S) -> bool {
        self.key(state) == u64::from(id)
    }
}
