//! A bucket queue (Dial's), for whole-number ranks that lie close together.

use std::mem;

use crate::search::{Budget, Stop};

/// The stack of every unused bucket. It has no capacity, so a push finds out by its usual check.
const NONE: u32 = 0;

/// A ring of buckets: a stack for each rank, found by the rank modulo a power of two.
///
/// A bucket borrows a stack only while it is in use, so a wide ring is cheap to make and its few
/// stacks stay in the cache. Those buckets lie in `low..=high`, which is narrower than the ring.
#[derive(Debug)]
pub(super) struct Buckets<H> {
    /// The number of each bucket's stack.
    ring: Vec<u32>,
    /// A bit for each bucket in use.
    in_use: Vec<u64>,
    stacks: Vec<Vec<H>>,
    spare: Vec<u32>,
    /// The stack of rank `low`, which is `NONE` only if no bucket is in use.
    lowest: u32,
    low: u64,
    high: u64,
    /// The capacity of all stacks together, in items.
    room: usize,
}

impl<H> Default for Buckets<H> {
    fn default() -> Self {
        let (ring, in_use, stacks, spare) = Default::default();
        Self { ring, in_use, stacks, spare, lowest: NONE, low: 0, high: 0, room: 0 }
    }
}

impl<H> Buckets<H> {
    /// Empties the ring and gives it `size` buckets, or none if memory is that short.
    pub(super) fn reset(&mut self, size: usize, budget: &mut Budget) {
        while self.lowest != NONE {
            self.stacks[self.lowest as usize].clear();
            self.advance();
        }
        let size = if size == 0 { 0 } else { size.max(64) };
        let bytes = size.max(self.ring.capacity()) * size_of::<u32>()
            + self.stacks.capacity() * size_of::<Vec<H>>()
            + self.room * size_of::<H>();
        if bytes > budget.spare() / 2 || budget.reserve(bytes).is_err() {
            *self = Self::default();
            return;
        }
        self.ring.resize(size, NONE);
        self.in_use.resize(size / 64, 0);
        self.stacks.resize_with(self.stacks.len().max(1), Vec::new);
        (self.low, self.high) = (0, 0);
    }

    #[inline(always)]
    fn place(&self, rank: u64) -> usize {
        rank as usize & self.ring.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub(super) fn fits(&self, rank: u64) -> bool {
        let size = self.ring.len() as u64;
        rank.wrapping_sub(self.low) < size || rank < self.low && self.high - rank < size
    }

    /// Moves an empty ring to where the search now is.
    pub(super) fn centre_if_empty(&mut self, rank: u64) {
        if self.least().is_none() {
            (self.low, self.high) = (rank, rank);
        }
    }

    /// Adds an item whose rank [`fits`](Self::fits).
    #[inline(always)]
    pub(super) fn push(&mut self, rank: u64, item: H, budget: &mut Budget) -> Result<(), Stop> {
        let number = self.ring[self.place(rank)];
        let mut stack = &mut self.stacks[number as usize];
        if stack.len() == stack.capacity() {
            stack = self.stack_with_room(rank, budget)?;
        }
        stack.push(item);
        Ok(())
    }

    #[inline]
    fn stack_with_room(&mut self, rank: u64, budget: &mut Budget) -> Result<&mut Vec<H>, Stop> {
        let place = self.place(rank);
        if self.ring[place] == NONE {
            if self.spare.is_empty() {
                budget.push(&mut self.stacks, Vec::new())?;
                self.spare.push(self.stacks.len() as u32 - 1);
            }
            self.ring[place] = self.spare.pop().unwrap_or(NONE);
            self.in_use[place / 64] |= 1 << (place % 64);
            self.high = self.high.max(rank);
            if rank < self.low || self.lowest == NONE {
                (self.low, self.lowest) = (rank, self.ring[place]);
            }
        }
        let stack = &mut self.stacks[self.ring[place] as usize];
        if stack.len() == stack.capacity() {
            let before = stack.capacity();
            budget.grow(stack)?;
            self.room += stack.capacity() - before;
        }
        Ok(stack)
    }

    /// Gives up the lowest bucket, which is empty, and moves on to the next one in use.
    #[inline]
    fn advance(&mut self) {
        let mut place = self.place(self.low);
        self.spare.push(mem::replace(&mut self.ring[place], NONE));
        self.in_use[place / 64] &= !(1 << (place % 64));
        self.lowest = NONE;
        let mut rank = self.low;
        while rank <= self.high {
            place = self.place(rank);
            let ahead = self.in_use[place / 64] >> (place % 64);
            if ahead != 0 {
                self.low = rank + u64::from(ahead.trailing_zeros());
                self.lowest = self.ring[self.place(self.low)];
                return;
            }
            rank = (rank | 63) + 1;
        }
        self.high = self.low;
    }

    /// The least rank that has an item.
    #[inline(always)]
    pub(super) fn least(&mut self) -> Option<u64> {
        while self.lowest != NONE {
            if !self.stacks[self.lowest as usize].is_empty() {
                return Some(self.low);
            }
            self.advance();
        }
        None
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<H> {
        self.pop_lowest().or_else(|| self.least().and_then(|_| self.pop_lowest()))
    }

    /// No item has a lower rank. It rises only when [`least`](Self::least) looks for an item.
    pub(super) fn low(&self) -> u64 {
        self.low
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &H> {
        self.stacks.iter().flatten()
    }

    /// The newest item of rank `low`, if there is one.
    #[inline(always)]
    pub(super) fn pop_lowest(&mut self) -> Option<H> {
        self.stacks.get_mut(self.lowest as usize)?.pop()
    }
}
