//! Charging a budget for vectors before they grow, and for what states own.

use super::hints::prefer_huge_pages;
use crate::search::{Budget, Stop};

impl Budget {
    /// Charges for what a state owns. Folds away for problems whose states own nothing.
    #[inline(always)]
    pub(crate) fn reserve_owned(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes == 0 { Ok(()) } else { self.reserve(Self::allocated(bytes)) }
    }

    #[inline(always)]
    pub(crate) fn release_owned(&mut self, bytes: usize) {
        if bytes != 0 {
            self.release(Self::allocated(bytes));
        }
    }

    /// What a block of `bytes` really takes: allocators add a header and round its size up.
    #[inline(always)]
    pub(crate) fn allocated(bytes: usize) -> usize {
        if bytes == 0 { 0 } else { bytes.saturating_add(23).max(32) & !15 }
    }

    /// Checks that `bytes` fit for a moment, as those of a solution must.
    pub(crate) fn afford(&mut self, bytes: usize) -> Result<(), Stop> {
        self.reserve(bytes).map(|()| self.release(bytes))
    }

    /// Lengthens a vector by `extra` copies of `value`, and charges for them first.
    #[inline]
    pub(crate) fn extend<T: Clone>(
        &mut self,
        items: &mut Vec<T>,
        extra: usize,
        value: &T,
    ) -> Result<(), Stop> {
        self.reserve(extra.saturating_mul(size_of::<T>()))?;
        self.fill(items, extra, value)
    }

    /// Lengthens a vector that is paid for, and polls as its pages are touched.
    #[inline]
    pub(crate) fn fill<T: Clone>(
        &mut self,
        items: &mut Vec<T>,
        extra: usize,
        value: &T,
    ) -> Result<(), Stop> {
        const PIECE: usize = 1 << 15;
        items.try_reserve(extra).map_err(|_| Stop::Memory)?;
        let len = items.len() + extra;
        while items.len() < len {
            let piece = (len - items.len()).min(PIECE);
            self.tick(piece)?;
            items.resize(items.len() + piece, value.clone());
        }
        Ok(())
    }

    /// Empties a vector left by an earlier search and charges for its capacity. One that would
    /// crowd out the others is freed.
    #[inline]
    pub(crate) fn adopt<T>(&mut self, items: &mut Vec<T>) {
        items.clear();
        let bytes = items.capacity() * size_of::<T>();
        if bytes > self.spare() / 2 || self.reserve(bytes).is_err() {
            *items = Vec::new();
        }
    }

    /// Frees a vector that this budget has been charged for.
    pub(crate) fn discard<T>(&mut self, items: &mut Vec<T>) {
        self.release(items.capacity() * size_of::<T>());
        *items = Vec::new();
    }

    #[inline(always)]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Stop> {
        while items.len() == items.capacity() {
            self.grow(items)?;
        }
        items.push(item);
        Ok(())
    }

    /// Lets `items` take `more` without growing.
    #[inline]
    pub(crate) fn make_room<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        while items.capacity() - items.len() < more {
            self.grow(items)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn grow<T>(&mut self, items: &mut Vec<T>) -> Result<(), Stop> {
        let unused = items.capacity() - items.len();
        let extra = self.reserve_growth::<T>(items.capacity())?;
        items.try_reserve_exact(unused + extra).map_err(|_| Stop::Memory)?;
        prefer_huge_pages(items);
        Ok(())
    }

    /// Charges for doubling a `capacity` of items, or for less when the limit is near, and says
    /// for how many.
    #[cold]
    pub(super) fn reserve_growth<T>(&mut self, capacity: usize) -> Result<usize, Stop> {
        let size = size_of::<T>().max(1);
        let extra = capacity.max(8).min(self.spare() / 2 / size);
        if extra <= capacity / 32 {
            return Err(Stop::Memory);
        }
        self.reserve(extra * size)?;
        Ok(extra)
    }
}
