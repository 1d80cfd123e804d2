//! Describe a search problem once and run any engine on it.

#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod adapters;
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "compare")]
pub mod compare;
pub mod components;
#[cfg(feature = "big-counts")]
mod count;
pub mod csp;
mod engines;
pub mod heuristics;
pub mod prelude;
mod problem;
pub mod puzzles;
mod queries;
mod search;
mod store;
mod support;
pub mod text;

pub use adapters::{from_fn, from_weighted_fn};
#[cfg(feature = "big-counts")]
pub use count::Count;
pub use engines::{
    AStar, AnytimeAStar, Backtracking, Beam, Bfs, BidirectionalAStar, BidirectionalBfs,
    BranchAndBound, Dijkstra, Greedy, IdaStar, Iddfs, TieBreak, WeightedAStar, workspace,
};
#[cfg(feature = "parallel")]
pub use engines::{Parallel, SharedProblem};
pub use problem::{Cost, Cursor, DenseIndex, Error, SearchProblem, Solution, SolutionOf};
#[cfg(feature = "big-counts")]
pub use queries::PathCount;
pub use queries::{Query, Reached, Stepper};
pub use search::{
    AnyEngine, CancelToken, Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt,
    Limits, Monitor, Observer, Outcome, Report, ReportOf, SearchResult, Solutions, Solver, Stats,
    Stop, Tally, Unobserved, Visit,
};

/// The manual's pages, so that their snippets are compiled and run.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/modelling.md")]
    struct Modelling;
    #[doc = include_str!("../docs/puzzles/abc-path.md")]
    struct AbcPath;
    #[doc = include_str!("../docs/checking.md")]
    struct Checking;
    #[cfg(feature = "html")]
    #[doc = include_str!("../docs/reports.md")]
    struct Reports;
    #[doc = include_str!("../docs/pattern-databases.md")]
    struct PatternDatabases;
    #[doc = include_str!("../docs/puzzles/tiles.md")]
    struct Tiles;
    #[doc = include_str!("../docs/puzzles/grid.md")]
    struct Grid;
    #[cfg(feature = "cli")]
    #[doc = include_str!("../docs/cli.md")]
    struct CommandLine;
    #[cfg(all(feature = "html", feature = "pathfinding"))]
    #[doc = include_str!("../docs/comparing.md")]
    struct Comparing;
    #[cfg(feature = "petgraph")]
    #[doc = include_str!("../docs/puzzles/graph.md")]
    struct Graph;
    #[doc = include_str!("../docs/puzzles/knight.md")]
    struct Knight;
    #[doc = include_str!("../docs/counting.md")]
    struct Counting;
    #[doc = include_str!("../docs/puzzles/mines.md")]
    struct Minesweeper;
}
