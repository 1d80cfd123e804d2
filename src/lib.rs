//! Describe a search problem once and run any engine on it.

pub mod check;
#[cfg(feature = "compare")]
pub mod compare;
pub mod csp;
mod problem;
pub mod puzzles;
mod search;
pub mod text;

pub use problem::{Cost, Cursor, DenseIndex, Error, SearchProblem, Solution, SolutionOf};
pub use search::{
    AnyEngine, CancelToken, Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt,
    Limits, Monitor, Observer, Outcome, Report, ReportOf, SearchResult, Solutions, Solver, Stats,
    Stop, Tally, Unobserved, Visit,
};
