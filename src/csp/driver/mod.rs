//! Running searches on a model: which kind runs when, on which thread, and under which bound.
//!
//! A `portfolio` gives its searchers turns, and `objective` tightens the bound between them. [`Search`]
//! is the public face of both, `shortcuts` its usual calls, `answers` its results, and `engines` the same as engines.

mod answers;
mod engines;
mod objective;
mod portfolio;
mod search;
mod shortcuts;
#[cfg(feature = "parallel")]
mod threads;

pub use answers::{Answer, Optimum, Uniqueness};
pub use engines::{Automatic, Learning};
pub use portfolio::Method;
pub use search::Search;
