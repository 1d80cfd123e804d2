//! Searching from both ends until the two halves meet: by layers in `bfs`, and by cost in
//! `best_first`, whose `presets` are MM and BAE* and whose halves are each a `frontier`.
//!
//! Each `half` has a registry of its own. Keys and dominance play no part, because they are claims
//! about the way to the goals, and need not hold on the way back.

mod best_first;
mod bfs;
mod frontier;
mod half;
mod presets;

pub use bfs::BidirectionalBfs;
pub use half::BidirectionalWorkspace;
pub use presets::{BaeStar, BidirectionalAStar};
