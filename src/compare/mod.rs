//! Comparing engines: one call gives the table.
//!
//! A [`Comparison`] runs the engines of each [`Case`] under limits, replays their solutions, and
//! makes one [`Record`] of each search. [`Results`] hold the records: they print as tables, and
//! name the engines that disagree. With the feature `html` they make a page with plots, and a
//! `Replay` plays searches side by side.
//!
//! ```
//! let problem = statewalk::from_fn(1, |&n: &u32| [(n + 1) % 50, n * 2 % 50], |&n| n == 10);
//! let results = statewalk::compare::run(&problem);
//! println!("{results}");
//! assert!(results.disagreements().is_empty());
//! ```

mod audit;
#[cfg(feature = "criterion")]
mod bench;
mod case;
mod catalog;
mod comparison;
mod error;
pub(crate) mod format;
#[cfg(feature = "html")]
mod html;
mod journal;
mod memory;
mod record;
mod results;
mod table;
mod trace;
pub(crate) mod units;

#[cfg(feature = "criterion")]
pub use bench::bench;
pub use case::Case;
pub use catalog::{all_engines, engines};
pub use comparison::Comparison;
pub use error::Error;
pub(crate) use memory::affordable_memory;
pub use record::{Amount, Record, Status};
pub use results::{Results, Summary};
#[cfg(feature = "html")]
pub use trace::Replay;
pub use trace::{Cell, Narration, Picture, Remark};
#[cfg(feature = "cli")]
pub(crate) use {
    case::{Attempt, Entrant, Found},
    catalog::{CATALOG, Preset, essence, ida_star, split_names},
    comparison::DEFAULT_TIMEOUT,
    format::{Line, StoredStats},
};

use crate::SharedProblem;

/// Runs every engine that applies on one problem, for five seconds each at most. A [`Comparison`]
/// sets other limits, and takes several instances. The [module's example](self) calls it.
#[expect(clippy::missing_panics_doc, reason = "only shards and files can fail")]
pub fn run<P: SharedProblem<State: 'static, Cost: 'static>>(problem: &P) -> Results {
    Comparison::default().run([Case::new("problem", problem)]).expect("there is no shard or file")
}
