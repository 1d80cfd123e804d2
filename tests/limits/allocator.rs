//! An allocator that counts, since a budget's own figure is within its limit by construction.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// It refuses a block of this size, as a system that is short of memory does.
pub(crate) const TOO_LARGE: usize = 128 << 20;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Counts a block that `allocate` resizes from `old` bytes to `new`.
fn resize(old: usize, new: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    if new >= TOO_LARGE {
        return std::ptr::null_mut();
    }
    let change = new.wrapping_sub(old);
    PEAK.fetch_max(HELD.fetch_add(change, Relaxed).wrapping_add(change), Relaxed);
    allocate()
}

// SAFETY: every block comes from the system's allocator and goes back to it, with its own layout.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        resize(0, layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        resize(layout.size(), size, || unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The count covers all threads, so each test of this program holds this guard while it runs.
pub(crate) fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `job`, and returns with its result the most bytes that it held at once.
pub(crate) fn measure<T>(job: impl FnOnce() -> T) -> (T, usize) {
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    (job(), PEAK.load(Relaxed).saturating_sub(before))
}
