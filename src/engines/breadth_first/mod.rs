//! Breadth-first search: the loop in `search`, over the layers of a `queue`, and its `engine`.

mod engine;
mod queue;
mod search;

pub use engine::{Bfs, BfsWorkspace};
pub(super) use queue::{BfsQueue, BfsQueues};
pub(super) use search::BreadthFirst;
