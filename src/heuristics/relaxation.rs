//! Lowering the entries of a table that is being filled, a batch at a time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use super::Abstraction;
use super::database::DEAD_END;
use crate::engines::for_each_successor;
use crate::problem::{Cost, SearchProblem};
use crate::queries::layers::{CAPACITY, Pending, retain};
use crate::search::Budget;
use crate::store::{Halt, prefetch};

pub(super) const FARTHEST: u8 = DEAD_END - 1;

/// States that must wait to be expanded, with their distances.
pub(super) type Found<S> = Vec<(u8, S)>;

/// A table that is being filled.
pub(super) struct Table {
    pub(super) entries: Vec<AtomicU8>,
    pub(super) has_examples: bool,
    /// The distance that is being expanded, and the entries that have been scanned for it.
    pub(super) distance: u8,
    pub(super) scanned: usize,
    /// No entry is greater.
    pub(super) horizon: AtomicU8,
    /// Whether any entry was lowered twice, which never happens if all steps cost the same.
    has_stale: AtomicBool,
}

impl Table {
    pub(super) fn new(entries: Vec<AtomicU8>) -> Self {
        let (has_examples, distance, scanned, horizon, has_stale) = Default::default();
        Self { entries, has_examples, distance, scanned, horizon, has_stale }
    }

    /// Whether a cheaper way to a waiting state has been found since.
    #[inline(always)]
    pub(super) fn is_stale(&self, index: impl FnOnce() -> usize) -> bool {
        self.has_stale.load(Relaxed) && self.entries[index()].load(Relaxed) != self.distance
    }
}

/// A way to an entry, and the place of its state among those that are held.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    index: usize,
    distance: u8,
    place: u8,
}

/// One thread's ways that wait for their entries to be fetched.
pub(super) struct Relaxation<'t, S, A> {
    table: &'t Table,
    abstraction: &'t A,
    is_shared: bool,
    pending: Pending<'t, Way>,
    /// The states of the pending ways, unless there are examples to stand for them.
    held: Vec<S>,
    found: Found<S>,
}

impl<'t, S: Clone, A: Abstraction<S>> Relaxation<'t, S, A> {
    #[inline]
    pub(super) fn new(
        table: &'t Table,
        abstraction: &'t A,
        room: &'t mut [Way; CAPACITY],
        is_shared: bool,
    ) -> Self {
        let (pending, held, found) = (Pending::new(room), Vec::new(), Vec::new());
        Self { table, abstraction, is_shared, pending, held, found }
    }

    /// Notes each step from a `state` at the distance that is being expanded.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        backward: &impl SearchProblem<State = S>,
        state: &S,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        budget.expand()?;
        for_each_successor(
            backward,
            state,
            budget,
            #[inline(always)]
            |(_, next, cost), budget| {
                // The walk is backward, so the real step leads from `next` to `state`.
                let cost =
                    if self.abstraction.counts(&next, state) { cost.to_f64() as u8 } else { 0 };
                self.reach(backward, next, cost, budget)
            },
        )
    }

    #[inline(always)]
    fn reach(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        state: S,
        cost: u8,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (index, place) = (self.abstraction.index(&state), self.held.len() as u8);
        prefetch(&self.table.entries, index);
        if !self.table.has_examples {
            self.held.push(state);
        }
        let distance = self.table.distance.saturating_add(cost).min(FARTHEST);
        if self.pending.push_if(Way { index, distance, place }, true) {
            self.flush(problem, budget)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn flush(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Table { has_examples, distance: now, scanned, .. } = *self.table;
        let (entries, mut horizon, mut has_stale) = (&self.table.entries[..], 0, false);
        // A number out of range is kept, to be refused below.
        let is_shorter =
            |way: Way| entries.get(way.index).is_none_or(|it| way.distance < it.load(Relaxed));
        for &mut Way { index, distance, place } in retain(self.pending.take(), is_shorter) {
            let entry = entries.get(index).ok_or(Halt::AbstractionOutOfRange)?;
            let known = if self.is_shared {
                entry.fetch_min(distance, Relaxed)
            } else {
                let known = entry.load(Relaxed);
                entry.store(known.min(distance), Relaxed);
                known
            };
            horizon = horizon.max(distance);
            // Whether it was lowered is hard to predict, so it is asked last.
            if (!has_examples || distance == now && index < scanned) && distance < known {
                has_stale |= known != DEAD_END;
                let state = self.held.get(usize::from(place)).cloned();
                let state = state.or_else(|| self.abstraction.example(index));
                let state = state.ok_or(Halt::NoExample)?;
                budget.reserve_owned(problem.heap_bytes(&state))?;
                budget.push(&mut self.found, (distance, state))?;
            }
        }
        self.held.clear();
        // Threads read these often, so they are written only when they change.
        if horizon > self.table.horizon.load(Relaxed) {
            self.table.horizon.fetch_max(horizon, Relaxed);
        }
        if has_stale && !self.table.has_stale.load(Relaxed) {
            self.table.has_stale.store(true, Relaxed);
        }
        Ok(())
    }

    pub(super) fn finish(
        mut self,
        problem: &impl SearchProblem<State = S>,
        budget: &mut Budget,
    ) -> Result<Found<S>, Halt> {
        self.flush(problem, budget)?;
        Ok(self.found)
    }
}
