//! Running an engine on a problem.
//!
//! An [`Engine`] is a configuration value with one `search` function. A [`Solver`] gives it a
//! workspace and a [`Monitor`], and turns what it returns into a [`Report`]. The monitor calls the
//! [`Observer`] and holds the [`Budget`], which enforces the [`Limits`] and keeps the [`Stats`].
//! The budgets of several `workers` draw on one `pool`.

mod any;
mod budget;
mod engine;
mod limits;
mod monitor;
mod observer;
mod pool;
mod report;
mod solutions;
mod solver;
mod thresholds;
#[cfg(feature = "parallel")]
pub(crate) mod workers;

pub use any::{AnyEngine, AnyWorkspace};
pub use budget::Budget;
pub use engine::{Engine, EngineInfo, Guarantee, SearchResult};
pub use limits::{CancelToken, Limits};
pub use monitor::Monitor;
pub use observer::{Observer, Visit};
pub use report::{Interrupt, Outcome, Report, ReportOf, Stats, Stop};
pub use solutions::{Enumerate, Enumeration, Solutions, Tally};
pub use solver::{Solver, Unobserved};
pub use thresholds::Thresholds;
