//! Engines that follow one path at a time, on the problem's cursor.
//!
//! `walk` holds the one loop, with its own stack so that no depth overflows the thread's. `revisits`
//! decides which repeated states it skips, and `pass` runs it from every start. `backtracking` makes
//! one pass; `deepening` makes many, under the rising bounds of a `schedule`. For
//! `parallel`, a `team` of threads shares out the subtrees below a `crown`.

mod backtracking;
#[cfg(feature = "parallel")]
mod crown;
mod deepening;
#[cfg(feature = "parallel")]
mod parallel;
mod pass;
mod revisits;
mod schedule;
#[cfg(feature = "parallel")]
mod team;
mod walk;

pub use backtracking::{Backtracking, BranchAndBound};
pub use deepening::{IdaStar, Iddfs};
#[cfg(feature = "parallel")]
pub use {parallel::Parallel, team::SharedProblem};

workspace!(DepthFirstWorkspace<S, C>(revisits::Revisits<S, C>));
