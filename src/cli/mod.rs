//! The command line, for the built-in puzzles and for yours.
//!
//! A [`Puzzle`] reads its input from a [`Call`] and returns [`Instances`]: each a search problem
//! with a way to write its states. [`Cli`] gives it the verbs `solve`, `count`, `compare`, `trace`,
//! `check` and `explore`, with every engine, the limits, JSON output, help and shell completions.
//!
//! ```
//! use statewalk::cli::{Call, Cli, Failure, Instance, Instances, Puzzle};
//!
//! /// Reach each number in a file from 1, by adding one or doubling.
//! struct Reach;
//!
//! impl Puzzle for Reach {
//!     fn name(&self) -> &'static str {
//!         "reach"
//!     }
//!     fn read(&self, call: &Call) -> Result<Instances, Failure> {
//!         call.each_line(|line| {
//!             let target: u64 = line.number()?;
//!             let steps = |&n: &u64| [n + 1, n * 2];
//!             let problem = statewalk::from_fn(1, steps, move |&n| n == target);
//!             Ok(Instance::path(problem, |_, n| n.to_string()))
//!         })
//!     }
//! }
//!
//! // A program's `main` is `Cli::new().puzzle(Reach).run()`.
//! Cli::new().puzzle(Reach).run_with(["reach", "solve", "--help"]);
//! ```

// Each file imports only from the lines above its own:
//
// - `arg`, `settings`, `failure`, `json`, `reply`, `output`, `progress`: options in, results out.
// - `request`, `header`: what a verb asks of an instance, and what it knows without a search.
// - `kind`, `models`, `instance`, `task`: the work on one problem type, which `instances` then erases.
// - `call`, `each_line`, `puzzle`, `grammar`: one run of a verb, what a puzzle declares, the parser.
// - `verbs`, `puzzles`: the common verbs, and the built-in puzzles' commands.

mod arg;
mod call;
mod each_line;
mod failure;
mod grammar;
mod header;
mod instance;
mod instances;
mod json;
mod kind;
mod models;
mod output;
mod progress;
mod puzzle;
mod puzzles;
mod reply;
mod request;
mod settings;
mod task;
mod verbs;

use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, fmt};

pub use arg::Arg;
pub use call::Call;
pub use failure::Failure;
pub use instance::Instance;
pub use instances::{AnyInstance, Instances};
pub use json::Json;
pub use progress::Progress;
pub use puzzle::{Puzzle, Verb};
pub use reply::Reply;
use request::Guest;

pub use crate::compare::Status;
use crate::{AnyEngine, Engine, SearchProblem};

/// A command-line program: `PROGRAM PUZZLE VERB [INSTANCE] [OPTIONS]`.
///
/// If it has only one puzzle, the puzzle's name may be left out. The [module's example](self)
/// builds one.
#[derive(Default)]
#[must_use]
pub struct Cli {
    puzzles: Vec<Box<dyn Puzzle>>,
    engines: Vec<Guest>,
    /// Commands that have no instances.
    others: Vec<grammar::Menu>,
}

impl Cli {
    /// A program without puzzles.
    pub fn new() -> Self {
        Self::default()
    }

    /// A program with this crate's puzzles, to which you can add your own.
    #[inline]
    pub fn with_built_ins() -> Self {
        Self { puzzles: puzzles::all(), others: vec![verbs::minizinc::menu()], ..Self::new() }
    }

    /// Adds a puzzle, in place of any other of its name.
    pub fn puzzle(mut self, puzzle: impl Puzzle + 'static) -> Self {
        self.puzzles.retain(|other| other.name() != puzzle.name());
        self.others.retain(|other| other.name != puzzle.name());
        self.puzzles.push(Box::new(puzzle));
        self
    }

    /// Offers an engine of your own, by its name, for every instance whose problem is a `P`:
    /// `cli.engine::<Jugs>(MyEngine)`.
    pub fn engine<P: SearchProblem + 'static>(
        mut self,
        engine: impl Engine<P, Workspace: 'static> + Send + Sync + 'static,
    ) -> Self {
        let (name, guarantee) = (engine.name(), engine.guarantee());
        self.engines.push(Guest { name, guarantee, engine: Box::new(AnyEngine::<P>::new(engine)) });
        self
    }

    /// Runs the command that the process was given, and returns its exit code: 0 solved or done,
    /// 1 unsolvable or a fault found, 2 bad usage or input, 3 stopped at a limit.
    ///
    /// A command that searches installs a handler for Ctrl-C, unless the process has one.
    #[inline]
    pub fn run(self) -> ExitCode {
        self.run_with(env::args_os().skip(1))
    }

    /// Like [`run`](Self::run), on these arguments, which leave out the program's name.
    pub fn run_with(self, arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
        let arguments = arguments.into_iter().map(Into::into).collect();
        verbs::dispatch(self.puzzles, self.others, self.engines, arguments).into()
    }
}

impl fmt::Debug for Cli {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let puzzles: Vec<_> = self.puzzles.iter().map(|puzzle| puzzle.name()).collect();
        f.debug_struct("Cli").field("puzzles", &puzzles).finish_non_exhaustive()
    }
}
