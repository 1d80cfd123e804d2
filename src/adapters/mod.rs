//! Bridges to other ways of stating a problem, and to other crates.

mod closure;

pub use closure::{FnProblem, from_fn, from_weighted_fn};
