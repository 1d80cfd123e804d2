//! Bridges to other ways of stating a problem, and to other crates.

mod closure;
#[cfg(feature = "pathfinding")]
mod pathfinding;
#[cfg(feature = "petgraph")]
pub mod petgraph;

pub use closure::{FnProblem, from_fn, from_weighted_fn};
#[cfg(feature = "pathfinding")]
pub use pathfinding::{Pathfinding, PathfindingWorkspace};
