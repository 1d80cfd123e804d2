//! Moving a table next to the loop that uses it.

use std::mem;
use std::ops::{Deref, DerefMut};

/// A value that has been moved out of its place, and goes back when this is dropped.
///
/// Behind a second reference, the compiler would read a table's fields again after every store.
pub(super) struct Borrowed<'a, T> {
    value: T,
    place: &'a mut T,
}

impl<'a, T: Default> Borrowed<'a, T> {
    #[inline]
    pub(super) fn new(place: &'a mut T) -> Self {
        Self { value: mem::take(place), place }
    }
}

impl<T> Deref for Borrowed<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Borrowed<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T> Drop for Borrowed<'_, T> {
    #[inline]
    fn drop(&mut self) {
        mem::swap(self.place, &mut self.value);
    }
}
