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

// Running: `comparison` takes each `case` through its `entrant`s, which `catalog` builds by name.
// Each search makes a `record`, with an `amount` for its cost, a `history` and an `origin`.
// Storing: `journal` appends records in `format`, `reader` reads them, and `resume` reuses them.
// Judging: `results` answers through `summary`, `gap`, `audit` and `baseline`, on `statistics`.
// Showing: `tables`, `html` and `trace`.
mod amount;
mod audit;
mod baseline;
#[cfg(feature = "criterion")]
mod bench;
mod case;
mod catalog;
mod comparison;
mod entrant;
mod error;
mod fingerprint;
mod format;
mod gap;
mod history;
#[cfg(feature = "html")]
mod html;
mod journal;
mod machine;
mod origin;
pub(crate) mod reader;
mod record;
mod results;
mod resume;
mod statistics;
mod summary;
mod tables;
mod trace;
pub(crate) mod units;

pub use amount::Amount;
pub use baseline::Change;
#[cfg(feature = "criterion")]
pub use bench::bench;
pub use case::Case;
pub use catalog::{all_engines, engines};
pub use comparison::Comparison;
pub use error::Error;
pub use gap::GapBasis;
pub use history::Milestone;
pub(crate) use machine::affordable_memory;
pub use origin::Origin;
pub use record::{Record, Status};
pub use results::Results;
pub use summary::{Ratio, Summary};
#[cfg(feature = "html")]
pub use trace::Replay;
pub use trace::{Cell, Narration, Picture, Remark};
#[cfg(feature = "cli")]
pub(crate) use {
    catalog::{CATALOG, Preset, essence, ida_star, split_names, with_setting},
    comparison::DEFAULT_TIMEOUT,
    entrant::{Attempt, Entrant, Found},
    format::{Line, StoredStats},
};

use crate::SharedProblem;

/// Runs every engine that applies on one problem, for five seconds each at most. A [`Comparison`]
/// sets other limits, and takes several instances. The [module's example](self) calls it.
#[expect(clippy::missing_panics_doc, reason = "only shards and files can fail")]
pub fn run<P: SharedProblem<State: 'static, Cost: 'static>>(problem: &P) -> Results {
    Comparison::default().run([Case::new("problem", problem)]).expect("there is no shard or file")
}
