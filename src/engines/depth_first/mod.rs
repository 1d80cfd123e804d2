//! Engines that follow one path at a time, on the problem's cursor.
//!
//! `descent` holds the one loop, on a `stack` of its own so that no depth overflows the thread's,
//! and `search` runs it from each root. A `transposition` table, which a `sampler` may call for,
//! decides which repeated states it skips.
//! `backtracking` runs the loop once; `ida_star` runs it under the rising thresholds of a
//! `schedule`, in the unit of a `measure`. `rbfs` walks the same stack in best-first order.

mod backtracking;
mod descent;
mod ida_star;
mod measure;
mod rbfs;
mod sampler;
mod schedule;
mod search;
mod stack;
mod transposition;

pub use backtracking::{Backtracking, BranchAndBound};
pub use ida_star::{IdaStar, Iddfs};
pub use rbfs::Rbfs;
pub use transposition::DepthFirstWorkspace;
#[cfg(feature = "parallel")]
pub(super) use {
    descent::{Pause, Root},
    ida_star::{deepen, iterate},
    measure::ByCost,
    search::new_search,
    stack::Order,
    transposition::Policy,
};
