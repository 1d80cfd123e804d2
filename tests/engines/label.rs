//! States that stand for numbers. The stores treat those that own memory in ways of their own.

use std::fmt::Debug;
use std::hash::Hash;

use statewalk::Key;

pub(crate) trait Label: Clone + Debug + Eq + Hash + Send + Sync + 'static {
    type Key: Key;

    fn of(number: usize) -> Self;
    fn number(&self) -> usize;
    fn key(number: usize) -> Self::Key;
    fn heap_bytes(&self) -> usize;
}

/// A plain state, whose keys have one length.
impl Label for usize {
    type Key = u64;

    fn of(number: usize) -> Self {
        number
    }
    fn number(&self) -> usize {
        *self
    }
    fn key(number: usize) -> u64 {
        number as u64
    }
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A state that owns memory. Its keys differ in length, and some are too long for a byte to count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Owning(Vec<usize>);

impl Label for Owning {
    type Key = String;

    fn of(number: usize) -> Self {
        Self(vec![number; 12])
    }
    fn number(&self) -> usize {
        self.0[0]
    }
    fn key(number: usize) -> String {
        number.to_string() + &" ".repeat([0, 1, 2, 253, 254][number % 5])
    }
    fn heap_bytes(&self) -> usize {
        self.0.capacity() * size_of::<usize>()
    }
}
