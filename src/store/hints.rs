//! Safe wrappers of three tricks that need `unsafe`. None changes what a program computes.

/// Starts loading `items[index]` into the cache. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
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
