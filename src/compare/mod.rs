//! Comparing engines.

mod trace;

pub use trace::{Cell, Picture};
