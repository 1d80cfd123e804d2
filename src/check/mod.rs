//! Finds mistakes in a problem or an engine, each with a small counterexample.
//!
//! A search over a faulty problem answers wrongly and says nothing. [`problem`] explores a bounded
//! part of the space and holds every method to its contract there; [`engine`] compares an engine
//! with brute force, and [`propagator`] does so for a constraint.
//! Each returns a [`Verdict`], which says what was found and what was covered.
//! A finding is always proved by what was seen, however early the exploration ended.

// `rules` hides the problem's type, so that one copy of the code serves it and its reverse. `space`
// explores it into a `graph`, on which `estimates`, `mirror` and `cursor` then pass judgement.
mod checker;
mod cursor;
mod engine;
mod estimates;
mod graph;
mod mirror;
mod propagator;
mod rules;
mod space;
mod verdict;

pub use checker::{Checker, problem};
pub use engine::{Sample, engine};
pub use propagator::{propagator, reasons};
pub use verdict::{Coverage, Fault, Finding, Verdict};
