//! An open-addressed hash index over an arena.

use super::hints::{prefer_huge_pages, prefetch};
use super::node::Id;
use crate::search::{Budget, Stop};

const MOST_BITS: u32 = 31;

/// Where the index will file an item that it lacks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vacancy {
    place: u32,
    tag: u32,
}

/// Finds items by the high 32 bits of their hashes. Its owner keeps them, numbered in order of arrival.
///
/// It probes linearly in `1 << bits` four-byte slots, and is less than half full. A slot holds
/// `id + 1` in its low `bits` bits and more of the hash above them, so a wrong item is seldom read.
#[derive(Clone, Debug, Default)]
pub(crate) struct HashIndex {
    slots: Vec<u32>,
    bits: u32,
    len: u32,
    /// The hash of each item that [`insert_remembered`](Self::insert_remembered) has filed.
    hashes: Vec<u32>,
}

impl HashIndex {
    /// Empties the index, and sizes it for a search like the last one.
    #[inline]
    pub(crate) fn reset(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let fitting = (self.len as usize * 4).next_power_of_two().ilog2().min(self.bits);
        let fewest = budget.thresholds().fewest_index_bits;
        self.len = 0;
        budget.adopt(&mut self.slots);
        budget.adopt(&mut self.hashes);
        let is_allocated = self.slots.capacity() >> fitting > 0;
        self.blank(if is_allocated { fitting.max(fewest) } else { fewest }, budget)
    }

    /// Forgets every item, and keeps the size.
    pub(crate) fn clear(&mut self) {
        self.len = 0;
        self.slots.fill(0);
        self.hashes.clear();
    }

    #[inline(always)]
    pub(super) fn slots(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash).place as usize);
    }

    /// The first item of this hash that `is_wanted`, or the vacancy to insert it at.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, is_wanted: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let Vacancy { mut place, tag } = self.home(hash);
        loop {
            let slot = self.slots[place as usize];
            if slot == 0 {
                return Err(Vacancy { place, tag });
            }
            // Under another tag, the high bits put this beyond every id.
            let id = (slot ^ tag).wrapping_sub(1);
            if id < self.len && is_wanted(id) {
                return Ok(id);
            }
            place = (place + 1) & (self.slots.len() as u32 - 1);
        }
    }

    /// Files the arena's newest item. The index must not have changed since `vacancy` was found.
    /// If it has to grow, it reads the `hashes` of all items, oldest first.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        vacancy: Vacancy,
        hashes: impl Iterator<Item = u64>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if self.file(vacancy) { Ok(()) } else { self.grow(hashes, budget) }
    }

    /// [`insert`](Self::insert) for items that are dear to hash again. Use it for all or for none.
    #[inline(always)]
    pub(crate) fn insert_remembered(
        &mut self,
        vacancy: Vacancy,
        hash: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.push(&mut self.hashes, (hash >> 32) as u32)?;
        if self.file(vacancy) {
            return Ok(());
        }
        let hashes = std::mem::take(&mut self.hashes);
        let grown = self.grow(hashes.iter().map(|&hash| u64::from(hash) << 32), budget);
        self.hashes = hashes;
        grown
    }

    /// Fills `vacancy`, and says whether there is room for more.
    #[inline(always)]
    fn file(&mut self, vacancy: Vacancy) -> bool {
        self.len += 1;
        self.slots[vacancy.place as usize] = vacancy.tag | self.len;
        (self.len as usize) < self.slots.len() / 2
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> Vacancy {
        // One shift gives both: the high word is the place, and the low word the tag.
        let both = (hash >> 32) << self.bits;
        Vacancy { place: (both >> 32) as u32, tag: both as u32 }
    }

    /// Replaces the slots by empty ones. The old ones go first, so the two never coexist.
    #[inline]
    fn blank(&mut self, bits: u32, budget: &mut Budget) -> Result<(), Stop> {
        const POLL_EVERY: usize = 1 << 18;
        if bits > MOST_BITS {
            return Err(Stop::Memory);
        }
        let size = 1_usize << bits;
        self.slots.clear();
        if self.slots.capacity() < size {
            budget.discard(&mut self.slots);
            budget.reserve(size.saturating_mul(size_of::<u32>()))?;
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

    /// Files every item in a larger index. After an error the index is unusable until it is reset.
    #[inline(never)]
    fn grow(
        &mut self,
        mut hashes: impl Iterator<Item = u64>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        const BATCH: usize = 32;
        let growth = if self.bits < budget.thresholds().doubling_index_bits { 2 } else { 1 };
        self.blank(self.bits + growth, budget)?;
        let (mut homes, mut filed) = ([Vacancy::default(); BATCH], 0);
        while filed < self.len {
            let homes = &mut homes[..BATCH.min((self.len - filed) as usize)];
            for (home, hash) in homes.iter_mut().zip(&mut hashes) {
                *home = self.home(hash);
                prefetch(&self.slots, home.place as usize);
            }
            for &mut Vacancy { mut place, tag } in homes {
                while self.slots[place as usize] != 0 {
                    place = (place + 1) & (self.slots.len() as u32 - 1);
                }
                filed += 1;
                self.slots[place as usize] = tag | filed;
            }
            budget.tick(4 * BATCH)?;
        }
        Ok(())
    }
}
