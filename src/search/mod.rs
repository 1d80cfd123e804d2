//! Running an engine on a problem.
//!
//! An [`Engine`] is a configuration value with one `search` function. A [`Solver`] gives it a
//! workspace and a [`Monitor`], which enforces the [`Limits`], keeps the [`Stats`] and calls the
//! [`Observer`], and turns what the engine returns into a [`Report`].

mod allowance;
mod any;
mod engine;
mod limits;
mod meter;
mod monitor;
mod observer;
mod report;
mod solutions;
mod solver;

pub(crate) use allowance::Ledger;
pub use any::{AnyEngine, AnyWorkspace};
pub use engine::{Engine, EngineInfo, Guarantee, SearchResult};
pub use limits::{CancelToken, Limits};
pub(crate) use meter::Meter;
pub use monitor::Monitor;
pub use observer::{Observer, Visit};
pub use report::{Interrupt, Outcome, Report, ReportOf, Stats, Stop};
pub use solutions::{Enumerate, Enumeration, Solutions, Tally};
pub use solver::{Solver, Unobserved};
