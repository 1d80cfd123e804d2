//! Bridges to other ways of stating a problem, and to other crates.

mod closure;
mod fallible;
#[cfg(feature = "pathfinding")]
mod pathfinding;
#[cfg(feature = "petgraph")]
pub mod petgraph;

pub use closure::{FnProblem, from_fn, from_weighted_fn};
pub use fallible::{try_from_fn, try_from_weighted_fn};
#[cfg(feature = "pathfinding")]
pub use pathfinding::{Pathfinding, PathfindingWorkspace};
