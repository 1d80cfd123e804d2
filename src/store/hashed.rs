//! The table for any problem: an arena of states under an open-addressed index.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::hints::{prefer_huge_pages, prefetch};
use super::{Halt, Id, Table};
use crate::problem::SearchProblem;
use crate::search::{Budget, Stop};

const FEWEST_BITS: u32 = 8;
const MOST_BITS: u32 = 31;
/// Below this size, fewer rebuilds matter more than the index's memory, so it grows fourfold.
const THRIFTY_BITS: u32 = 17;
/// From this many slots on, the index and the arena no longer fit the nearer caches.
const UNCACHED_SLOTS: usize = 1 << 14;

/// A hash whose high bits depend on all of `value`.
#[inline(always)]
pub(crate) fn fingerprint(value: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Where the index will file a state that it lacks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vacancy {
    place: usize,
    tag: u32,
}

/// States in the order of their arrival, which is their [`Id`], each with a value.
///
/// The index has `1 << bits` four-byte slots and is at most half full. A slot holds `id + 1` in
/// its low `bits` bits and more of the hash above them, so a wrong state is seldom read.
#[derive(Clone, Debug)]
pub(crate) struct Hashed<S, V> {
    entries: Vec<(S, V)>,
    slots: Vec<u32>,
    bits: u32,
    /// A tree needs the arena but no index.
    is_tree: bool,
}

impl<S, V> Default for Hashed<S, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), slots: Vec::new(), bits: FEWEST_BITS, is_tree: false }
    }
}

impl<S: Clone + Eq + Hash, V> Hashed<S, V> {
    /// Empties the table, and sizes the index for a search like the last one.
    #[inline]
    pub(crate) fn reset(&mut self, is_tree: bool, budget: &mut Budget) -> Result<(), Stop> {
        let bits = (self.entries.len() * 4).next_power_of_two().ilog2().min(self.bits);
        self.is_tree = is_tree;
        budget.adopt(&mut self.entries);
        budget.adopt(&mut self.slots);
        let reusable = self.slots.capacity() >> bits > 0 && !is_tree;
        self.blank_index(if reusable { bits.max(FEWEST_BITS) } else { FEWEST_BITS }, budget)
    }

    /// Forgets states that own no memory, and keeps the table's size.
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.slots.fill(0);
    }

    pub(crate) fn entries(&self) -> &[(S, V)] {
        &self.entries
    }

    pub(crate) fn state(&self, id: Id) -> &S {
        &self.entries[id as usize].0
    }

    #[inline(always)]
    pub(crate) fn look_up(&self, state: &S) -> Result<Id, Vacancy> {
        self.find(self.key(state), state)
    }

    /// The id of `state`, or the vacancy to [`insert`](Self::insert) it at.
    #[inline(always)]
    pub(crate) fn find(&self, key: u64, state: &S) -> Result<Id, Vacancy> {
        let Vacancy { mut place, tag } = self.home(key);
        let mask = self.slots.len().wrapping_sub(1);
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                return Err(Vacancy { place, tag });
            }
            // Under another tag, the high bits make this no entry's id.
            let id = (slot ^ tag).wrapping_sub(1);
            if self.entries.get(id as usize).is_some_and(|(known, _)| known == state) {
                return Ok(id);
            }
            place = (place + 1) & mask;
        }
    }

    /// Adds a state. The table must not have changed since `vacancy` was found.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        vacancy: Vacancy,
        state: S,
        value: V,
        budget: &mut Budget,
    ) -> Result<Id, Halt> {
        let owned = problem.heap_bytes(&state);
        Ok(self.add(vacancy, (state, value), owned, budget)?)
    }

    /// [`insert`](Self::insert) for a state that owns `owned` bytes.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        vacancy: Vacancy,
        entry: (S, V),
        owned: usize,
        budget: &mut Budget,
    ) -> Result<Id, Stop> {
        let id = self.entries.len() as Id;
        budget.reserve_owned(owned)?;
        budget.push(&mut self.entries, entry)?;
        if self.is_tree {
            return if id >> (MOST_BITS - 1) == 0 { Ok(id) } else { Err(Stop::Memory) };
        }
        self.slots[vacancy.place] = vacancy.tag | (id + 1);
        if self.entries.len() * 2 > self.slots.len() {
            let growth = if self.bits < THRIFTY_BITS { 2 } else { 1 };
            self.reindex(self.bits + growth, budget)?;
        }
        Ok(id)
    }

    #[inline(always)]
    fn home(&self, key: u64) -> Vacancy {
        Vacancy {
            place: (key >> (64 - self.bits)) as usize,
            tag: ((key >> 32) as u32) << self.bits,
        }
    }

    /// Replaces the index by an empty one. The old one goes first, so the two never coexist.
    #[inline]
    fn blank_index(&mut self, bits: u32, budget: &mut Budget) -> Result<(), Stop> {
        const POLL_EVERY: usize = 1 << 18;
        if bits > MOST_BITS {
            return Err(Stop::Memory);
        }
        let size = 1 << bits;
        self.slots.clear();
        if self.slots.capacity() < size {
            budget.discard(&mut self.slots);
            budget.reserve(size * size_of::<u32>())?;
            self.slots.try_reserve_exact(size).map_err(|_| Stop::Memory)?;
            prefer_huge_pages(&mut self.slots);
        }
        self.bits = bits;
        while self.slots.len() + POLL_EVERY < size {
            self.slots.resize(self.slots.len() + POLL_EVERY, 0);
            budget.poll()?;
        }
        self.slots.resize(size, 0);
        Ok(())
    }

    /// Builds a larger index from the arena.
    #[inline(never)]
    fn reindex(&mut self, bits: u32, budget: &mut Budget) -> Result<(), Stop> {
        const BATCH: usize = 32;
        self.blank_index(bits, budget)?;
        let mut homes = [self.home(0); BATCH];
        let mut filed: u32 = 0;
        for batch in self.entries.chunks(BATCH) {
            for (home, (state, _)) in homes.iter_mut().zip(batch) {
                *home = self.home(fingerprint(state));
                prefetch(&self.slots, home.place);
            }
            for &Vacancy { mut place, tag } in &homes[..batch.len()] {
                while self.slots[place] != 0 {
                    place = (place + 1) & (self.slots.len() - 1);
                }
                filed += 1;
                self.slots[place] = tag | filed;
            }
            budget.tick(8)?;
        }
        Ok(())
    }
}

impl<S: Clone + Eq + Hash, V> Table<S, V> for Hashed<S, V> {
    type Handle = Id;

    const KEEPS_STATES: bool = true;

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        if self.is_tree { 0 } else { fingerprint(state) }
    }

    #[inline(always)]
    fn is_slow(&self) -> bool {
        self.slots.len() > UNCACHED_SLOTS
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        prefetch(&self.slots, self.home(key).place);
    }

    #[inline(always)]
    fn peek<'t>(&'t self, &id: &'t Id) -> &'t S {
        self.state(id)
    }

    #[inline(always)]
    fn prefetch_id(&self, id: Id) {
        prefetch(&self.entries, id as usize);
    }

    #[inline(always)]
    fn kept_state(&self, id: Id) -> Option<&S> {
        self.entries.get(id as usize).map(|(state, _)| state)
    }

    #[inline(always)]
    fn offer<R>(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        (key, state, value): (u64, S, V),
        budget: &mut Budget,
        judge: impl FnOnce(&S, Option<&V>) -> Result<Option<R>, Halt>,
    ) -> Result<Option<(Id, R)>, Halt> {
        let found = self.find(key, &state);
        let Some(verdict) = judge(&state, found.ok().map(|id| self.value(id)))? else {
            return Ok(None);
        };
        let id = match found {
            Ok(id) => {
                *self.value_mut(id) = value;
                id
            }
            Err(vacancy) => self.insert(problem, vacancy, state, value, budget)?,
        };
        Ok(Some((id, verdict)))
    }

    #[inline(always)]
    fn id(&self, &id: &Id) -> Id {
        id
    }

    #[inline(always)]
    fn redeem(&self, _: &impl SearchProblem<State = S>, id: Id, _: &mut Budget) -> S {
        self.state(id).clone()
    }

    #[inline(always)]
    fn value(&self, id: Id) -> &V {
        &self.entries[id as usize].1
    }

    #[inline(always)]
    fn value_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id as usize].1
    }

    #[inline(always)]
    fn names(&self, id: Id, state: &S) -> bool {
        self.state(id) == state
    }
}
