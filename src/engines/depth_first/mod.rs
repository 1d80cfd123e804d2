//! Engines that follow one path at a time, on the problem's cursor.
//!
//! `search` holds the one loop, on a `stack` of its own so that no depth overflows the thread's. A
//! `transposition` table, which a `sampler` may call for, decides which repeated states it skips.
//! `backtracking` runs the loop once; `ida_star` runs it under the rising thresholds of a
//! `schedule`, in the unit of a `measure`.

mod backtracking;
mod ida_star;
mod measure;
mod sampler;
mod schedule;
mod search;
mod stack;
mod transposition;

pub use backtracking::{Backtracking, BranchAndBound};
pub use ida_star::{IdaStar, Iddfs};
pub use transposition::DepthFirstWorkspace;
#[cfg(feature = "parallel")]
pub(super) use {
    ida_star::{deepen, iterate},
    measure::ByCost,
    search::{Pause, Root, new_search},
    stack::Order,
    transposition::Policy,
};
