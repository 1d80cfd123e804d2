//! The algorithms. Each engine is a preset of one of these loops:
//!
//! | Loop | Engines |
//! |---|---|
//! | `breadth_first` | [`Bfs`] |
//! | `best_first` | [`Dijkstra`], [`AStar`], [`WeightedAStar`], [`AnytimeAStar`], [`Greedy`], [`Focal`] |
//! | `depth_first` | [`IdaStar`], [`Iddfs`], [`Backtracking`], [`BranchAndBound`], [`Rbfs`] |
//! | `bidirectional` | [`BidirectionalBfs`], [`BidirectionalAStar`], [`BaeStar`] |
//! | `beam` | [`Beam`], [`CompleteBeam`] |
//!
//! They all list successors through `successors` and prune through a `bound`. `parallel` runs some
//! of them on several threads.

mod beam;
pub(crate) mod best_first;
mod bidirectional;
mod bound;
mod breadth_first;
mod depth_first;
#[cfg(feature = "parallel")]
mod parallel;
mod successors;

pub use beam::{Beam, CompleteBeam};
pub use best_first::{AStar, AnytimeAStar, Dijkstra, Focal, Greedy, WeightedAStar};
pub use bidirectional::{BaeStar, BidirectionalAStar, BidirectionalBfs};
pub(crate) use bound::Bound;
pub use breadth_first::Bfs;
pub use depth_first::{Backtracking, BranchAndBound, IdaStar, Iddfs, Rbfs};
#[cfg(feature = "parallel")]
pub(crate) use parallel::thread_count;
#[cfg(feature = "parallel")]
pub use parallel::{Parallel, SharedProblem};
pub(crate) use successors::for_each_successor;

pub use crate::store::TieBreak;

/// The buffers that a [`Solver`](crate::Solver) keeps for each built-in engine.
///
/// They are opaque. Name one only to store a solver in a field, as in
/// `Solver<AStar, BestFirstWorkspace<Cell, u32>>`.
pub mod workspace {
    pub use super::beam::BeamWorkspace;
    pub use super::best_first::{BestFirstWorkspace, FocalWorkspace};
    pub use super::bidirectional::BidirectionalWorkspace;
    pub use super::breadth_first::BfsWorkspace;
    pub use super::depth_first::DepthFirstWorkspace;
    pub use crate::search::AnyWorkspace;
}
