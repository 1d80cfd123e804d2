//! The algorithms. Thirteen engines are presets of five loops:
//!
//! | Loop | Engines |
//! |---|---|
//! | `bfs` | [`Bfs`] |
//! | `best_first` | [`Dijkstra`], [`AStar`], [`WeightedAStar`], [`AnytimeAStar`], [`Greedy`] |
//! | `depth_first` | [`IdaStar`], [`Iddfs`], [`Backtracking`], [`BranchAndBound`] |
//! | `bidirectional` | [`BidirectionalBfs`], [`BidirectionalAStar`] |
//! | `beam` | [`Beam`] |

/// Declares an engine's workspace: public because `Engine` names it, yet opaque.
macro_rules! workspace {
    ($name:ident<S $(, $cost:ident)?>($buffers:ty)) => {
        /// The buffers that an engine keeps between searches.
        #[derive(Debug)]
        pub struct $name<S $(, $cost)?>(pub(in crate::engines) $buffers);

        impl<S $(, $cost: crate::Cost)?> Default for $name<S $(, $cost)?> {
            fn default() -> Self {
                Self(Default::default())
            }
        }
    };
}

mod beam;
pub(crate) mod best_first;
mod bfs;
mod bidirectional;
mod bound;
mod depth_first;
mod measure;

pub use beam::Beam;
pub use best_first::{AStar, AnytimeAStar, Dijkstra, Greedy, WeightedAStar};
pub use bfs::Bfs;
pub use bidirectional::{BidirectionalAStar, BidirectionalBfs};
pub(crate) use bound::Bound;
pub use depth_first::{Backtracking, BranchAndBound, IdaStar, Iddfs};
#[cfg(feature = "parallel")]
pub use depth_first::{Parallel, SharedProblem};

pub use crate::store::TieBreak;

/// The buffers that a [`Solver`](crate::Solver) keeps for each built-in engine.
///
/// They are opaque. Name one only to store a solver in a field, as in
/// `Solver<AStar, BestFirstWorkspace<Cell, u32>>`.
pub mod workspace {
    pub use super::beam::BeamWorkspace;
    pub use super::best_first::BestFirstWorkspace;
    pub use super::bfs::BfsWorkspace;
    pub use super::bidirectional::BidirectionalWorkspace;
    pub use super::depth_first::DepthFirstWorkspace;
    pub use crate::search::AnyWorkspace;
}
