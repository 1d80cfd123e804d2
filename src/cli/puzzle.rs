//! What a puzzle tells the command line.

use std::fmt;

use super::{Arg, Call, Failure, Instances};

/// A family of problems with a text form, which a [`Cli`](super::Cli) turns into a command.
///
/// Only [`name`](Self::name) and [`read`](Self::read) are required; the [module's
/// example](super) needs no more.
pub trait Puzzle {
    /// The word that selects it on the command line.
    fn name(&self) -> &'static str;

    /// The instances that `call` asks for, in input order, for any of the common verbs.
    ///
    /// # Errors
    /// If the input is bad, or a limit stops its preparation.
    fn read(&self, call: &Call) -> Result<Instances, Failure>;

    /// One line for the help.
    fn about(&self) -> &'static str {
        "A search problem"
    }

    /// The arguments that [`read`](Self::read) takes. The default is [`Arg::files`].
    fn arguments(&self) -> Vec<Arg> {
        vec![Arg::files()]
    }

    /// What might follow `PUZZLE solve` on the command line, for the examples in the help.
    fn example(&self) -> &'static str {
        "puzzles.txt"
    }

    /// Verbs of its own. One named like a common verb takes its place.
    fn verbs(&self) -> Vec<Verb> {
        Vec::new()
    }
}

/// A command that only one puzzle has. It always takes `--json`.
///
/// ```
/// use statewalk::cli::{Arg, Reply, Verb};
///
/// let double = Verb::new("double", "Doubles a number", |call| {
///     let twice = 2 * u64::from(call.required("number")?.whole().number::<u32>()?);
///     call.reply(Reply::new().text(twice).field("twice", twice))
/// })
/// .arg(Arg::positional("number", "The number to double"))
/// .example("21");
/// ```
#[must_use]
pub struct Verb {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) arguments: Vec<Arg>,
    pub(super) examples: Vec<String>,
    pub(super) reach: Reach,
    pub(super) action: Box<Action>,
}

type Action = dyn Fn(&Call) -> Result<(), Failure>;

/// Which of the common options a verb takes. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Printing,
    Limited,
    Searching,
}

impl Verb {
    /// A verb that runs `action`. `about` is its line in the help.
    pub fn new(
        name: &'static str,
        about: &'static str,
        action: impl Fn(&Call) -> Result<(), Failure> + 'static,
    ) -> Self {
        let (arguments, examples) = (Vec::new(), Vec::new());
        Self { name, about, arguments, examples, reach: Reach::Printing, action: Box::new(action) }
    }

    /// Adds an argument.
    pub fn arg(self, argument: Arg) -> Self {
        self.args([argument])
    }

    /// Adds several arguments.
    pub fn args(mut self, arguments: impl IntoIterator<Item = Arg>) -> Self {
        self.arguments.extend(arguments);
        self
    }

    /// Adds an example to the help: what follows `PUZZLE VERB`.
    pub fn example(mut self, arguments: impl Into<String>) -> Self {
        self.examples.push(arguments.into());
        self
    }

    /// Takes `--timeout`, `--max-nodes`, `--max-memory` and `--threads`, for [`Call::limits`] and
    /// [`Call::threads`].
    pub fn limited(self) -> Self {
        Self { reach: self.reach.max(Reach::Limited), ..self }
    }

    /// Takes the limits and `--engine`, for [`Call::solve`] and [`Call::count`].
    pub fn searching(self) -> Self {
        Self { reach: Reach::Searching, ..self }
    }
}

impl fmt::Debug for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verb").field("name", &self.name).finish_non_exhaustive()
    }
}
