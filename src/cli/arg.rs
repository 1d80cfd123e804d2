//! The arguments that a puzzle declares.

use std::ffi::{OsStr, OsString};

use clap::builder::{OsStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ValueHint};

use crate::text::Source;

/// A positional argument, an option or a flag. A [`Call`](super::Call) gives its value by name.
///
/// ```
/// use statewalk::cli::Arg;
///
/// let arguments = [
///     Arg::positional("from", "The square to start on"),
///     Arg::option("board", "SIZE", "WIDTHxHEIGHT").default("8x8"),
///     Arg::flag("explain", "Lists each deduction").only_for(&["solve"]),
/// ];
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Arg {
    pub(super) parser: clap::Arg,
    pub(super) choices: &'static [&'static str],
    verbs: Option<&'static [&'static str]>,
}

impl Arg {
    fn of(parser: clap::Arg) -> Self {
        Self { parser, choices: &[], verbs: None }
    }

    fn valued(name: &'static str, help: &'static str) -> clap::Arg {
        let parser = clap::Arg::new(name).help(help).value_parser(OsStringValueParser::new());
        parser.allow_negative_numbers(true)
    }

    fn with(self, change: impl FnOnce(clap::Arg) -> clap::Arg) -> Self {
        Self { parser: change(self.parser), ..self }
    }

    /// A required argument known by its position.
    pub fn positional(name: &'static str, help: &'static str) -> Self {
        Self::of(Self::valued(name, help).value_name(name.to_uppercase()).required(true))
    }

    /// `--name VALUE`, where `placeholder` stands for the value in the help.
    pub fn option(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self::of(Self::valued(name, help).long(name).value_name(placeholder))
    }

    /// `--name`, without a value.
    pub fn flag(name: &'static str, help: &'static str) -> Self {
        Self::of(clap::Arg::new(name).long(name).help(help).action(ArgAction::SetTrue))
    }

    /// `[FILE]`, named `file`, for [`Call::source`](super::Call::source).
    pub fn file() -> Self {
        let file = Self::positional("file", "The input; `-` or none is standard input");
        file.optional().with(|parser| parser.value_hint(ValueHint::FilePath))
    }

    /// `[FILE]...`, named `file`, for [`Call::sources`](super::Call::sources).
    pub fn files() -> Self {
        Self::file().many()
    }

    /// Lets it be left out.
    pub fn optional(self) -> Self {
        self.with(|parser| parser.required(false))
    }

    /// Refuses a command that leaves it out.
    pub fn required(self) -> Self {
        self.with(|parser| parser.required(true))
    }

    /// Lets it be given several times. Only the last positional argument may be.
    pub fn many(self) -> Self {
        self.with(|parser| parser.action(ArgAction::Append))
    }

    /// The value that it has when it is left out.
    pub fn default(self, value: &'static str) -> Self {
        self.optional().with(|parser| parser.default_value(value))
    }

    /// Takes only these words, in either case. The call gives them as they are spelled here. With
    /// [`many`](Self::many), any separator may set several apart.
    pub fn choices(self, choices: &'static [&'static str]) -> Self {
        let words = PossibleValuesParser::new(choices.iter().copied());
        Self { choices, ..self.with(|parser| parser.value_parser(words).ignore_case(true)) }
    }

    /// Offers it only to these of the common verbs.
    pub fn only_for(self, verbs: &'static [&'static str]) -> Self {
        Self { verbs: Some(verbs), ..self }
    }

    /// Also answers to `-LETTER`.
    pub(super) fn short(self, letter: char) -> Self {
        self.with(|parser| parser.short(letter))
    }

    /// Also answers to this name, which the help does not show.
    pub(super) fn alias(self, name: &'static str) -> Self {
        self.with(|parser| parser.alias(name))
    }

    pub(super) fn name(&self) -> &str {
        self.parser.get_id().as_str()
    }

    pub(super) fn suits(&self, verb: &str) -> bool {
        self.verbs.is_none_or(|verbs| verbs.contains(&verb))
    }

    #[inline]
    pub(super) fn to_parser(&self) -> clap::Arg {
        if self.is_list() {
            self.parser.clone().value_parser(Choices(PossibleValuesParser::new(self.choices)))
        } else {
            self.parser.clone()
        }
    }

    /// Whether one value may name several choices.
    pub(super) fn is_list(&self) -> bool {
        !self.choices.is_empty() && matches!(self.parser.get_action(), ArgAction::Append)
    }
}

/// Checks each word of a list.
#[derive(Clone)]
struct Choices(PossibleValuesParser);

impl TypedValueParser for Choices {
    type Value = ();

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        list: &OsStr,
    ) -> Result<(), clap::Error> {
        let mut words = words_of(list);
        if words.is_empty() {
            words.push(list.to_owned());
        }
        words.iter().try_for_each(|word| self.0.parse_ref(command, arg, word).map(drop))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

pub(super) fn words_of(list: &OsStr) -> Vec<OsString> {
    let list = Source::new("", list.to_string_lossy());
    list.whole().fields().map(|word| word.text().into()).collect()
}
