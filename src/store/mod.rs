//! The containers that make the engines fast, kept out of their loops.
//!
//! A [`Table`] remembers visited states: [`Dense`] when the problem numbers them, [`Hashed`]
//! otherwise. A [`Frontier`] orders the states that wait, and a [`Wave`] is table and queue in one
//! for breadth-first search. All of them ask the search's budget before they grow, so a memory limit
//! holds across a doubling. The crate's `unsafe` for search is all in `hints`.

mod dense;
mod fifo;
mod frontier;
mod hashed;
mod heap;
mod hints;
mod ring;
mod table;
mod vectors;
mod wave;

pub(crate) use dense::DenseCells;
pub(crate) use fifo::Fifo;
pub(crate) use frontier::Frontier;
pub use frontier::TieBreak;
pub(crate) use hashed::{Hashed, fingerprint};
pub(crate) use heap::{Heap, tie_by_estimate};
#[cfg(feature = "petgraph")]
pub(crate) use hints::prefetch;
pub(crate) use hints::{prefer_huge_pages, push_if};
pub(crate) use table::{Id, Link, NO_PARENT, Table, link, unlink};
pub(crate) use wave::{Branching, DenseBuffers, DenseWave, HashedWave, Wave};

use crate::problem::Error;
use crate::search::{Interrupt, Stop};

/// An [`Interrupt`] in one byte and without a destructor, for the inner loops.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    Stopped(Stop),
    InvalidCost,
    IndexOutOfRange,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Halt> for Interrupt {
    #[cold]
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(stop) => stop.into(),
            Halt::InvalidCost => Error::InvalidCost.into(),
            Halt::IndexOutOfRange => {
                Error::Invalid("the dense index gave a number beyond its size".into()).into()
            }
        }
    }
}
