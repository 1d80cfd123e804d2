//! Describe a search problem once, and run any engine on it: breadth-first search, A*, IDA*,
//! constraint backtracking and their kin.
//!
//! A [`SearchProblem`] says where to start, where each state leads, and when to stop. An
//! [`Engine`] searches it and returns a [`Report`], whose [`Outcome`] tells a proof that there is
//! no solution from a search that was stopped.
//!
//! ```
//! use statewalk::prelude::*;
//!
//! /// Reach a number from 1 by adding one or doubling.
//! struct Reach(u32);
//!
//! impl SearchProblem for Reach {
//!     type State = u32;
//!     type Action = &'static str;
//!     type Cost = u32;
//!
//!     fn starts(&self) -> impl IntoIterator<Item = u32> {
//!         [1]
//!     }
//!     fn successors(&self, &n: &u32) -> impl IntoIterator<Item = (&'static str, u32)> {
//!         [("+1", n + 1), ("*2", n * 2)].into_iter().filter(|&(_, next)| next <= self.0)
//!     }
//!     fn is_goal(&self, &n: &u32) -> bool {
//!         n == self.0
//!     }
//! }
//!
//! let Outcome::Solved(solution) = Bfs::default().solve(&Reach(10)).outcome else { panic!() };
//! assert_eq!(solution.states(), [1, 2, 4, 5, 10]);
//! assert_eq!(solution.actions()[1..], ["*2", "+1", "*2"]);
//!
//! // Another engine on the same problem, under a limit.
//! let mut solver = Solver::new(IdaStar::default()).limits(Limits::default().nodes(10_000));
//! assert_eq!(solver.solve(&Reach(10)).solution().unwrap().cost(), 4);
//! assert_eq!(solver.solve(&Reach(0)).outcome, Outcome::Unsolvable);
//! ```
//!
//! # Where things are
//!
//! | To | Use |
//! |---|---|
//! | Describe a problem | [`SearchProblem`], or closures with [`from_fn`] and [`from_weighted_fn`] |
//! | Find the fewest steps | [`Bfs`], [`BidirectionalBfs`], [`Iddfs`] |
//! | Find the least cost | [`AStar`], [`Dijkstra`], [`IdaStar`], [`Rbfs`], [`BidirectionalAStar`], [`BaeStar`], [`BranchAndBound`] |
//! | Find a solution sooner | [`WeightedAStar`], [`Focal`], [`AnytimeAStar`], [`Greedy`], [`Beam`], [`Backtracking`] |
//! | Set limits, watch, reuse buffers, list or count solutions | [`Solver`], [`Limits`], [`Observer`] |
//! | Ask for distances or many paths; search a little at a time | [`Query`], [`Stepper`] |
//! | Count the states at each depth of a whole space | [`Query::layers`], [`Sweep`] |
//! | Add symmetry, dominance, maximising or any other capability in one line | [`ProblemExt`] |
//! | Search faster | The capabilities of [`SearchProblem`], such as [`DenseIndex`] and [`Cursor`] |
//! | Write an engine | [`Engine`], [`Monitor`], [`Budget`] |
//!
//! | Module | Holds |
//! |---|---|
//! | [`prelude`] | The names that most programs need |
//! | [`csp`] | Variables and constraints, as a problem for any engine |
//! | `flatzinc` | Reading and solving the models that MiniZinc has flattened |
//! | [`components`] | Counts and probabilities for constraints on yes-or-no variables |
//! | [`keys`] | Packing and symmetries, for keys |
//! | [`heuristics`] | Pattern databases and landmarks |
//! | [`adapters`] | Closures and `petgraph` graphs as problems; the `pathfinding` crate as engines |
//! | [`check`] | Finding mistakes in a problem, an engine or a propagator |
//! | `compare` | Running engines side by side: tables, reports and replays |
//! | [`text`] | Reading input, with errors that name the line and column |
//! | [`puzzles`] | Knight, Minesweeper, ABC Path, Sudoku, queens, sliding tiles, grids and graphs |
//! | `cli` | The command line, for those puzzles and for yours |
//!
//! # Features
//!
//! The default is `cli`. With `default-features = false` you keep every engine and every module
//! above but `flatzinc`, `compare` and `cli`. No feature changes a trait's bounds.
//!
//! | Feature | Adds |
//! |---|---|
//! | `parallel` | `threads` on [`Bfs`], [`Dijkstra`], [`AStar`], [`IdaStar`] and others |
//! | `big-counts` | Exact counts of any size: `Count`, `Query::count_cheapest`, `Query::count_paths`, `Counter::count` |
//! | `disk` | Sweeps whose layers are kept on disk: `LayerFolder` |
//! | `generators` | Seeded ABC Path puzzles and minefields, and Minesweeper autoplay |
//! | `petgraph` | `adapters::petgraph` and `puzzles::graph` |
//! | `pathfinding` | `adapters::Pathfinding` |
//! | `flatzinc` | The module `flatzinc` |
//! | `compare` | The module `compare`; implies `parallel` |
//! | `html` | Reports and replays as web pages; implies `compare` |
//! | `criterion` | `compare::bench`, which benches every engine on a problem; implies `compare` |
//! | `cli` | The module `cli` and the program; implies all the others but `criterion` |

#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod adapters;
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
mod combinators;
#[cfg(feature = "compare")]
pub mod compare;
pub mod components;
#[cfg(feature = "big-counts")]
mod count;
pub mod csp;
mod engines;
#[cfg(feature = "flatzinc")]
pub mod flatzinc;
pub mod heuristics;
pub mod keys;
pub mod prelude;
mod problem;
pub mod puzzles;
mod queries;
mod search;
mod store;
mod support;
pub mod text;

pub use adapters::{from_fn, from_weighted_fn, try_from_fn, try_from_weighted_fn};
pub use combinators::{Maximize, ProblemExt, Stage};
#[cfg(feature = "big-counts")]
pub use count::Count;
pub use engines::{
    AStar, AnytimeAStar, Backtracking, BaeStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs,
    BranchAndBound, CompleteBeam, Dijkstra, Focal, Greedy, IdaStar, Iddfs, Rbfs, TieBreak,
    WeightedAStar, workspace,
};
#[cfg(feature = "parallel")]
pub use engines::{Parallel, SharedProblem};
pub use problem::{
    Cause, Cost, Cursor, DenseIndex, Dominance, Error, Key, SearchProblem, Solution, SolutionOf,
    StateKey,
};
#[cfg(feature = "disk")]
pub use queries::LayerFolder;
#[cfg(feature = "big-counts")]
pub use queries::PathCount;
pub use queries::{Layer, Layers, Query, Reached, Stepper, Sweep};
pub use search::{
    AnyEngine, Budget, CancelToken, Engine, EngineInfo, Enumerate, Enumeration, Guarantee,
    Interrupt, Limits, Monitor, Observer, Outcome, Report, ReportOf, SearchResult, Solutions,
    Solver, Stats, Stop, Tally, Thresholds, Unobserved, Visit,
};

/// The manual's pages, so that their snippets are compiled and run.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/tutorial.md")]
    struct Tutorial;
    #[cfg(all(feature = "big-counts", feature = "parallel", feature = "petgraph"))]
    #[doc = include_str!("../docs/engines.md")]
    struct Engines;
    #[doc = include_str!("../docs/combinators.md")]
    struct Combinators;
    #[doc = include_str!("../docs/from-pathfinding.md")]
    struct FromPathfinding;
    #[doc = include_str!("../docs/modelling.md")]
    struct Modelling;
    #[cfg(feature = "flatzinc")]
    #[doc = include_str!("../docs/minizinc.md")]
    struct MiniZinc;
    #[doc = include_str!("../docs/constraints.md")]
    struct Constraints;
    #[doc = include_str!("../docs/learning.md")]
    struct Learning;
    #[doc = include_str!("../docs/puzzles/abc-path.md")]
    struct AbcPath;
    #[doc = include_str!("../docs/checking.md")]
    struct Checking;
    #[cfg(feature = "html")]
    #[doc = include_str!("../docs/reports.md")]
    struct Reports;
    #[cfg(feature = "html")]
    #[doc = include_str!("../docs/replays.md")]
    struct Replays;
    #[cfg(all(feature = "disk", feature = "parallel"))]
    #[doc = include_str!("../docs/layers.md")]
    struct Layers;
    #[doc = include_str!("../docs/pattern-databases.md")]
    struct PatternDatabases;
    #[doc = include_str!("../docs/landmarks.md")]
    struct Landmarks;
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
