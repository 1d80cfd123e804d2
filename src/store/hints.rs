//! Tricks that need `unsafe`. None changes what a program computes.

use std::alloc::{self, Layout};

/// Starts loading `items[index]` into the cache. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_line(items.as_ptr().wrapping_add(index).cast());
}

#[inline(always)]
fn prefetch_line(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Starts loading every cache line of `items`.
#[inline(always)]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    const LINE: usize = 64;
    let stride = (LINE / size_of::<T>().max(1)).max(1);
    (0..items.len()).step_by(stride).for_each(|index| prefetch(items, index));
}

/// Starts loading the heap blocks that `value` owns, by taking its first words for addresses.
#[inline(always)]
pub(crate) fn prefetch_owned<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    for word in 0..if std::mem::needs_drop::<T>() { (size_of::<T>() / 8).min(8) } else { 0 } {
        let bits: usize;
        // SAFETY: the word lies within `value`. It may be padding, which only assembly can read.
        unsafe {
            std::arch::asm!(
                "mov {bits}, [{value} + 8 * {word}]",
                bits = lateout(reg) bits,
                value = in(reg) value,
                word = in(reg) word,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        // A small number is a length, and would cost a walk of the page tables.
        if bits >= 1 << 20 {
            prefetch_line(std::ptr::without_provenance(bits));
        }
    }
    #[cfg(not(all(target_arch = "x86_64", not(miri))))]
    let _ = value;
}

/// Asks for huge pages under a large vector, which spares most page faults and TLB misses.
pub(crate) fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 4096;
        const WORTHWHILE: usize = 2 << 20;
        let bytes = items.capacity() * size_of::<T>();
        if bytes >= WORTHWHILE {
            // Whole pages, rounded outward: a split mapping could no longer grow without a copy.
            let start = items.as_mut_ptr().cast::<libc::c_void>();
            let slack = start.addr() % PAGE;
            // SAFETY: this advice changes neither the contents nor the protection of any page.
            unsafe {
                libc::madvise(start.wrapping_byte_sub(slack), bytes + slack, libc::MADV_HUGEPAGE)
            };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = items;
}

/// `len` items of all zeros, whose pages the system hands out as they are touched. `vec!` does that
/// only for plain numbers, and aborts if there is no memory.
///
/// # Safety
/// Zeros must be a valid `T`.
pub(crate) unsafe fn zeroed<T>(len: usize) -> Option<Vec<T>> {
    let layout = Layout::array::<T>(len).ok().filter(|layout| layout.size() > 0)?;
    // SAFETY: the layout is not empty, and is that of `len` items, which the caller says are valid.
    unsafe {
        let items = alloc::alloc_zeroed(layout).cast::<T>();
        (!items.is_null())
            .then(|| Box::from_raw(std::ptr::slice_from_raw_parts_mut(items, len)).into_vec())
    }
}

/// Pushes `item` if `keep`, without a branch on `keep` that the processor would mispredict.
#[inline(always)]
pub(crate) fn push_if<T>(items: &mut Vec<T>, item: T, keep: bool) {
    let len = items.len();
    if std::mem::needs_drop::<T>() || len == items.capacity() {
        if keep {
            items.push(item);
        }
    } else {
        // SAFETY: slot `len` lies within the capacity, and is written before it may be counted.
        unsafe {
            items.as_mut_ptr().add(len).write(item);
            items.set_len(len + usize::from(keep));
        }
    }
}

/// Pushes onto a vector that is known to have some room, and keeps its length in a register.
pub(crate) struct Pusher<'v, T> {
    items: &'v mut Vec<T>,
    /// The true length of `items`, whose own lags behind until it grows or this is dropped.
    len: usize,
    /// The pushes that need no look at the capacity. A loop of known length never tests it.
    room: usize,
}

impl<'v, T> Pusher<'v, T> {
    /// The pushes that each [`make_room`](Self::make_room) allows.
    const ROOM: usize = 16;

    #[inline(always)]
    pub(crate) fn new(items: &'v mut Vec<T>) -> Self {
        Self { len: items.len(), room: 0, items }
    }

    #[inline(always)]
    pub(crate) fn has_room(&self) -> bool {
        self.room > 0
    }

    /// Allows some more pushes, and calls `grow` until the vector has the capacity for them.
    #[inline(always)]
    pub(crate) fn make_room<E>(
        &mut self,
        mut grow: impl FnMut(&mut Vec<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.room = 0;
        while self.items.capacity() - self.len < Self::ROOM {
            self.settle();
            // `grow` may do anything to the vector, even panic, so it is taken out meanwhile.
            let mut items = std::mem::take(self.items);
            self.len = 0;
            let grown = grow(&mut items);
            (self.len, *self.items) = (items.len(), items);
            grown?;
        }
        self.room = Self::ROOM;
        Ok(())
    }

    /// Like [`push_if`]. Without room, it drops the item.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, item: T, keep: bool) {
        if self.room > 0 && (keep || !std::mem::needs_drop::<T>()) {
            // SAFETY: `len + room` is within the capacity, and the slot is written before it counts.
            unsafe { self.items.as_mut_ptr().add(self.len).write(item) };
            (self.len, self.room) = (self.len + usize::from(keep), self.room - 1);
        }
    }

    #[inline(always)]
    fn settle(&mut self) {
        // SAFETY: `len` counts only slots that have been written.
        unsafe { self.items.set_len(self.len) };
    }
}

impl<T> Drop for Pusher<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.settle();
    }
}
