//! Searching from both ends until the two halves meet: by layers in `bfs`, and by cost in `mm`.
//!
//! Each `half` has a registry of its own. Keys and dominance play no part, because they are claims
//! about the way to the goals, and need not hold on the way back.

mod bfs;
mod half;
mod mm;

pub use bfs::BidirectionalBfs;
pub use half::BidirectionalWorkspace;
pub use mm::BidirectionalAStar;
