//! A queue of buckets for whole-number ranks that lie close together.

use crate::search::{Meter, Stop};

/// A stack for each rank, found by the rank modulo a power of two.
///
/// Every item's rank lies in `low..=high`, and that range is narrower than the ring.
#[derive(Debug)]
pub(super) struct Ring<H> {
    /// The first `size` are in use; the rest are kept for later searches.
    buckets: Vec<Vec<H>>,
    /// A bit for each bucket that holds something.
    occupied: Vec<u64>,
    size: u64,
    low: u64,
    high: u64,
    len: usize,
    /// The capacity of all buckets together, in items.
    room: usize,
}

impl<H> Default for Ring<H> {
    fn default() -> Self {
        Self {
            buckets: Vec::new(),
            occupied: Vec::new(),
            size: 0,
            low: 0,
            high: 0,
            len: 0,
            room: 0,
        }
    }
}

impl<H> Ring<H> {
    /// Empties the ring and gives it `size` buckets, or none if memory is that short.
    pub(super) fn reset(&mut self, size: usize, meter: &mut Meter) {
        while self.least().is_some() {
            let place = self.place(self.low);
            self.len -= self.buckets[place].len();
            self.buckets[place].clear();
            self.occupied[place / 64] &= !(1 << (place % 64));
        }
        let size = if size == 0 { 0 } else { size.max(64) };
        let kept = size.max(self.buckets.len());
        let bytes = kept * size_of::<Vec<H>>() + self.room * size_of::<H>();
        if bytes > meter.spare() / 2 || meter.reserve(bytes).is_err() {
            *self = Self::default();
            return;
        }
        self.buckets.resize_with(kept, Vec::new);
        self.occupied.resize(size / 64, 0);
        (self.size, self.low, self.high) = (size as u64, 0, 0);
    }

    #[inline(always)]
    fn place(&self, rank: u64) -> usize {
        (rank & self.size.wrapping_sub(1)) as usize
    }

    #[inline(always)]
    pub(super) fn fits(&self, rank: u64) -> bool {
        self.high.max(rank) - self.low.min(rank) < self.size
    }

    /// Moves an empty ring to where the search now is.
    pub(super) fn centre_if_empty(&mut self, rank: u64) {
        if self.len == 0 {
            (self.low, self.high) = (rank, rank);
        }
    }

    /// Adds an item whose rank [`fits`](Self::fits).
    #[inline(always)]
    pub(super) fn push(&mut self, rank: u64, item: H, meter: &mut Meter) -> Result<(), Stop> {
        let place = self.place(rank);
        let bucket = &mut self.buckets[place];
        while bucket.len() == bucket.capacity() {
            let before = bucket.capacity();
            meter.grow(bucket)?;
            self.room += bucket.capacity() - before;
        }
        bucket.push(item);
        self.occupied[place / 64] |= 1 << (place % 64);
        (self.low, self.high) = (self.low.min(rank), self.high.max(rank));
        self.len += 1;
        Ok(())
    }

    /// The least rank that has an item.
    #[inline(always)]
    pub(super) fn least(&mut self) -> Option<u64> {
        if self.len == 0 {
            return None;
        }
        loop {
            let place = self.place(self.low);
            let ahead = self.occupied[place / 64] >> (place % 64);
            if ahead != 0 {
                self.low += u64::from(ahead.trailing_zeros());
                return Some(self.low);
            }
            self.low = (self.low | 63) + 1;
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<H> {
        self.least()?;
        self.pop_tied()
    }

    /// The newest item of rank `low`, if there is one.
    #[inline(always)]
    pub(super) fn pop_tied(&mut self) -> Option<H> {
        let place = self.place(self.low);
        let bucket = self.buckets.get_mut(place)?;
        let item = bucket.pop()?;
        self.occupied[place / 64] &= !(u64::from(bucket.is_empty()) << (place % 64));
        self.len -= 1;
        Some(item)
    }
}
