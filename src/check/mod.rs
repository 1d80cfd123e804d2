//! Finds mistakes in a problem or an engine, each with a small counterexample.
//!
//! A search over a faulty problem answers wrongly and says nothing. [`problem`] explores a bounded
//! part of the space and holds every method to its contract there; [`engine`] compares an engine
//! with brute force, and [`propagator`] does so for a constraint. [`reasons`] tests what a model's
//! constraints tell clause learning.
//! Each returns a [`Verdict`], which says what was found and what was covered.
//! A finding is always proved by what was seen, however early the exploration ended.

// `erased` hides the problem's type, so that the checks are not compiled anew for each problem.
// `explore` fills a `space` and its `graph`, and runs the checks of `states` as it goes. Each other
// module then checks one capability against that graph, in the order that `checker` gives.
mod checker;
mod cursor;
mod dominance;
mod engine;
mod erased;
mod explore;
mod graph;
mod heap;
mod heuristic;
mod key;
mod move_pruning;
mod propagator;
mod reversal;
mod space;
mod states;
mod undirected;
mod verdict;

pub use checker::{Checker, problem};
pub use engine::{Sample, engine};
pub use propagator::{propagator, reasons};
pub use verdict::{Coverage, Fault, Finding, Verdict};
