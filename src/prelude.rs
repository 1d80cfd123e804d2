//! What most programs need: the traits, the engines and the types of a report.

pub use crate::combinators::ProblemExt;
pub use crate::engines::{
    AStar, AnytimeAStar, Backtracking, BaeStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs,
    BranchAndBound, CompleteBeam, Dijkstra, Focal, Greedy, IdaStar, Iddfs, Rbfs, WeightedAStar,
};
pub use crate::problem::{SearchProblem, Solution};
pub use crate::queries::{Query, Stepper};
pub use crate::search::{AnyEngine, Engine, EngineInfo, Limits, Outcome, Solver};
