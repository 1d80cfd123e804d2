//! Values that threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A value on cache lines of its own, so that threads that write to neighbours don't slow each other.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Padded<T>(pub(crate) T);

/// Ignores poison, since a worker's panic is passed on once all have ended.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
