//! Running searches on a model: which kind runs when, on which thread, and under which bound.
//!
//! A `portfolio` gives its searchers turns, and `objective` tightens the bound between them. [`Search`]
//! is the public face of both, with its usual calls in `shortcuts` and its results in `answers`.
//! `engines` offers a portfolio as an [`Engine`](crate::Engine).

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
