//! Engines that always expand the most promising open state.
//!
//! `search` holds the one loop, over a `frontier` of waiting states; `batches` speeds it up on large
//! registries. The engines in `presets` differ only in their `plan`, and `solve` runs one to its end.
//! `focal` picks the next state in another way, and shares the rest.

mod batches;
mod focal;
mod frontier;
mod plan;
mod presets;
mod search;
mod solve;

pub use focal::{Focal, FocalWorkspace};
#[cfg(feature = "parallel")]
pub(crate) use frontier::Frontiers;
pub(crate) use plan::{Plan, Priority};
pub use presets::{AStar, AnytimeAStar, Dijkstra, Greedy, WeightedAStar};
pub(crate) use search::BestFirst;
#[cfg(feature = "parallel")]
pub(crate) use search::OpenNode;
pub use solve::BestFirstWorkspace;
pub(crate) use solve::Until;
