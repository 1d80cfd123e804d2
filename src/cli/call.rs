//! One run of a verb: its arguments, its input and its output.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use super::arg::words_of;
use super::failure::Exit;
use super::json::show_object;
use super::request::{Guest, Question, Request, Wanted};
use super::settings::Settings;
use super::{Arg, Failure, Progress, Reply, output};
use crate::Limits;
use crate::text::{self, ParseError, Source};

const STANDARD_INPUT: &str = "standard input";

/// One run of a verb, as a [`Puzzle`](super::Puzzle) sees it: the values of its [`Arg`]s by name,
/// its input, its limits and its output.
///
/// An argument that the verb does not declare reads as one that was left out.
pub struct Call {
    pub(super) puzzle: &'static str,
    verb: &'static str,
    arguments: BTreeMap<String, Argument>,
    settings: Settings,
    pub(super) grammar: Command,
    pub(super) guests: Vec<Guest>,
    pub(super) exit: Cell<Exit>,
    /// A digest of all input read so far.
    pub(super) digest: Cell<u64>,
    /// The files read so far, with `-` for standard input.
    pub(super) inputs: RefCell<Vec<PathBuf>>,
}

struct Argument {
    /// `--name` or `NAME`.
    label: String,
    values: Vec<OsString>,
    is_given: bool,
    default: String,
    /// What stands for its value in the name of a suite. See [`Call::normalize`].
    normal: RefCell<Option<String>>,
}

/// One argument's value, as it was typed and as it counts. Either is missing if there is none.
pub(super) struct Spelling<'c> {
    pub(super) name: &'c str,
    pub(super) label: &'c str,
    pub(super) default: &'c str,
    pub(super) typed: Option<String>,
    pub(super) normal: Option<String>,
}

impl Argument {
    #[inline]
    fn new(declared: &Arg, matches: &ArgMatches) -> Self {
        let name = declared.name();
        let words =
            |value: &OsStr| if declared.is_list() { words_of(value) } else { vec![value.into()] };
        let as_declared = |word: OsString| {
            let choice = declared.choices.iter().find(|choice| word.eq_ignore_ascii_case(choice));
            choice.map_or(word, Into::into)
        };
        let default = declared.parser.get_default_values().first();
        let is_positional = declared.parser.is_positional();
        Self {
            label: if is_positional { name.to_uppercase() } else { format!("--{name}") },
            values: matches
                .get_raw(name)
                .into_iter()
                .flatten()
                .flat_map(words)
                .map(as_declared)
                .collect(),
            is_given: matches.value_source(name) == Some(ValueSource::CommandLine),
            default: default.map(|value| value.to_string_lossy().into()).unwrap_or_default(),
            normal: RefCell::default(),
        }
    }
}

/// Arguments.
impl Call {
    #[inline]
    pub(super) fn new(
        (puzzle, verb): (&'static str, &'static str),
        declared: &[Arg],
        matches: &ArgMatches,
        grammar: Command,
        guests: Vec<Guest>,
    ) -> Self {
        let named = |arg: &Arg| (arg.name().to_owned(), Argument::new(arg, matches));
        Self {
            puzzle,
            verb,
            arguments: declared.iter().map(named).collect(),
            settings: Settings::new(matches),
            grammar,
            guests,
            exit: Cell::new(Exit::Done),
            digest: Cell::new(0),
            inputs: RefCell::default(),
        }
    }

    /// The verb's name.
    pub fn verb(&self) -> &'static str {
        self.verb
    }

    /// Whether the command line has this flag, option or argument. A default does not count.
    pub fn has(&self, name: &str) -> bool {
        self.arguments.get(name).is_some_and(|argument| argument.is_given)
    }

    /// An argument's value, or its default, as text whose errors name the argument. Several
    /// values are joined by spaces, so that [`fields`](crate::text::Span::fields)
    /// lists them however they were typed.
    pub fn value(&self, name: &str) -> Option<Source> {
        let argument = self.arguments.get(name).filter(|argument| !argument.values.is_empty())?;
        let values: Vec<_> = argument.values.iter().map(|value| value.to_string_lossy()).collect();
        Some(Source::option(&argument.label, values.join(" ")))
    }

    /// Like [`value`](Self::value), for one that must be there.
    ///
    /// # Errors
    /// If it was left out and has no default.
    pub fn required(&self, name: &str) -> Result<Source, Failure> {
        let label = self.arguments.get(name).map_or(name, |argument| &argument.label);
        self.value(name).ok_or_else(|| Failure::new(format!("{label} is required")))
    }

    /// An argument's value as a number.
    ///
    /// # Errors
    /// If it is not a number of this type.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, ParseError> {
        self.value(name).map(|value| value.whole().trim().number()).transpose()
    }

    /// A number that has a default.
    pub(super) fn setting<T: FromStr>(&self, name: &str) -> Result<T, Failure> {
        Ok(self.required(name)?.whole().trim().number()?)
    }

    /// An argument's value as a path.
    pub fn path(&self, name: &str) -> Option<&Path> {
        self.paths(name).next()
    }

    pub(super) fn paths(&self, name: &str) -> impl Iterator<Item = &Path> + use<'_> {
        let values = self.arguments.get(name).map_or(&[][..], |argument| &argument.values);
        values.iter().map(Path::new)
    }

    /// Says what an argument amounts to, so that `compare --resume` knows a run however it was
    /// typed. Give an empty `value` if it is the default, or if it does not affect the results, like
    /// a folder of caches. An argument that names a file counts by its contents already.
    pub fn normalize(&self, name: &str, value: impl Into<String>) {
        if let Some(argument) = self.arguments.get(name) {
            argument.normal.replace(Some(value.into()));
        }
    }

    /// The arguments but for those in `skipped`, in a fixed order.
    pub(super) fn spellings(&self, skipped: &[Arg]) -> Vec<Spelling<'_>> {
        let is_kept = |name: &str| skipped.iter().all(|arg| arg.name() != name);
        let kept = self.arguments.iter().filter(|(name, _)| is_kept(name));
        kept.map(|(name, Argument { label, is_given, default, normal, .. })| {
            let typed = self.value(name).filter(|_| *is_given).map(|it| it.text().to_owned());
            let normal = normal.borrow().clone().or_else(|| typed.clone());
            let normal = normal.filter(|value| !value.is_empty() && value != default);
            Spelling { name, label, default, typed, normal }
        })
        .collect()
    }
}

/// Input.
impl Call {
    /// The text of the file that an argument names, or of standard input for `-` or none.
    ///
    /// # Errors
    /// If it cannot be read, or is not text.
    pub fn source(&self, name: &str) -> Result<Source, ParseError> {
        let (origin, bytes) = self.bytes(name)?;
        Source::decode(origin, bytes)
    }

    /// Like [`source`](Self::source), for each file that an argument names.
    ///
    /// # Errors
    /// If one cannot be read, or is not text.
    pub fn sources(&self, name: &str) -> Result<Vec<Source>, ParseError> {
        if self.path(name).is_none() {
            return Ok(vec![self.source(name)?]);
        }
        self.normalize(name, "");
        let decode = |(origin, bytes)| Source::decode(origin, bytes);
        self.paths(name).map(|path| self.read(path).and_then(decode)).collect()
    }

    /// Like [`source`](Self::source), for a format that may be binary: its name and its bytes.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn bytes(&self, name: &str) -> Result<(String, Vec<u8>), ParseError> {
        self.normalize(name, "");
        self.read(self.path(name).unwrap_or(Path::new("-")))
    }

    pub(super) fn read(&self, path: &Path) -> Result<(String, Vec<u8>), ParseError> {
        let origin = if path == "-" { STANDARD_INPUT.into() } else { path.display().to_string() };
        let bytes = if path == "-" {
            if io::stdin().is_terminal() {
                output::tell("Reading standard input; end it with Ctrl-D.");
            }
            text::read_bytes(&origin, io::stdin().lock())?
        } else {
            let unreadable = |error| ParseError::new(&origin, format!("cannot be read: {error}"));
            let file = File::open(path).map_err(unreadable)?;
            if file.metadata().is_ok_and(|metadata| metadata.len() > text::MAX_BYTES) {
                return Err(ParseError::new(origin, "the largest file that can be read is 1 GiB"));
            }
            text::read_bytes(&origin, file)?
        };
        self.inputs.borrow_mut().push(path.to_owned());
        if matches!(self.verb, "compare" | "explore") {
            self.digest.set(digest(self.digest.get(), &bytes));
        }
        Ok((origin, bytes))
    }
}

/// Work.
impl Call {
    /// The limits that the options set, with a default memory limit. From the first call on,
    /// Ctrl-C cancels them and no longer ends the program, so read the input first.
    pub fn limits(&self) -> Limits {
        self.settings.limits()
    }

    /// Counts a table that stays in memory, such as a pattern database, toward `--max-memory`.
    /// Later [`limits`](Self::limits), and the searches of the common verbs, allow that much less.
    pub fn reserve(&self, bytes: usize) {
        self.settings.reserve(bytes);
    }

    /// The value of `--threads`: at least one.
    pub fn threads(&self) -> usize {
        self.settings.threads
    }

    /// A progress bar for work of `total` parts.
    pub fn progress(&self, label: &str, total: u64) -> Progress {
        Progress::new(label, total)
    }

    /// A request for one solution from `engine`.
    pub(super) fn request<'r>(&'r self, limits: &'r Limits, engine: &'r str) -> Request<'r> {
        Request {
            engine,
            is_chosen: self.has("engine"),
            wanted: Wanted::One,
            wants_json: self.wants_json(),
            threads: self.threads(),
            limits,
            guests: &self.guests,
            question: &Question { objective: None, distinct: None },
        }
    }
}

/// Output.
impl Call {
    /// Whether `--json` was given, so that a [`Reply`]'s text will not be printed.
    pub fn wants_json(&self) -> bool {
        self.has("json")
    }

    /// Whether text may be coloured: the output is a terminal, and `NO_COLOR` is not set.
    pub fn wants_color(&self) -> bool {
        !self.wants_json() && output::is_lively(&io::stdout())
    }

    /// Prints one result.
    ///
    /// # Errors
    /// As [`print`](Self::print).
    pub fn reply(&self, reply: &Reply) -> Result<(), Failure> {
        self.raise(reply.status.map_or(Exit::Done, Exit::from));
        if self.wants_json() {
            output::print_line(show_object(&reply.fields))
        } else {
            self.print(&reply.text)
        }
    }

    /// Writes to standard output as it stands, at once.
    ///
    /// # Errors
    /// If it cannot be written. Pass the failure up: a closed pipe then ends the program quietly.
    pub fn print(&self, text: impl AsRef<[u8]>) -> Result<(), Failure> {
        output::print(text.as_ref())
    }

    /// Writes a line to standard error.
    pub fn note(&self, message: impl fmt::Display) {
        output::tell(format_args!("note: {message}"));
    }

    /// Replaces a file whole, or leaves it as it was. The path `-` is standard output.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write_file(&self, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
        output::write_file(path, contents.as_ref())
    }

    pub(super) fn raise(&self, exit: Exit) {
        self.exit.set(self.exit.get().max(exit));
    }
}

/// Folds `bytes` into `sum` by FNV-1a, which is the same on every machine and in every version.
pub(super) fn digest(sum: u64, bytes: &[u8]) -> u64 {
    const BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let ended = bytes.iter().chain(&[0xff; 4]);
    ended.fold(sum ^ BASIS, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(PRIME))
}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut call = f.debug_struct("Call");
        call.field("puzzle", &self.puzzle).field("verb", &self.verb).finish_non_exhaustive()
    }
}
