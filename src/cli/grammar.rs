//! The commands and their help, as clap parses them.

use clap::Command;

use super::puzzle::Reach;
use super::settings::Settings;
use super::{Arg, Verb};

const EXIT_CODES: &str = "Exit codes: 0 solved or done; 1 unsolvable, a fault found, or engines \
                          that disagree; 2 bad usage or input; 3 stopped at a limit.";

/// A puzzle with all of its verbs.
pub(super) struct Menu {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) verbs: Vec<Verb>,
}

/// The whole program. `tools` are the verbs that stand beside the puzzles.
#[inline]
pub(super) fn program(name: &str, menus: &[Menu], tools: &[Verb]) -> Command {
    let prefix = |menu: &Menu| match menus {
        [_] => name.to_owned(),
        _ => format!("{name} {}", menu.name),
    };
    let first = menus.first().into_iter().flat_map(|menu| {
        let verbs = menu.verbs.iter().filter(|verb| matches!(verb.name, "solve" | "compare"));
        verbs.flat_map(|verb| examples(&prefix(menu), verb).take(1))
    });
    let help = help_with(first.chain([format!("{name} engines")]));
    // A lone puzzle's name may be left out, so help, hints and completions offer its verbs too.
    let short_cuts = menus.iter().filter(|_| menus.len() == 1).flat_map(|menu| {
        let is_taken = |word| word == menu.name || tools.iter().any(|tool| tool.name == word);
        menu.verbs.iter().filter(move |verb| !is_taken(verb.name))
    });
    let version = match name {
        env!("CARGO_PKG_NAME") => env!("CARGO_PKG_VERSION"),
        _ => concat!("on statewalk ", env!("CARGO_PKG_VERSION")),
    };
    Command::new(name.to_owned())
        .bin_name(name)
        .version(version)
        .about("Solves puzzles with any search engine, and compares the engines")
        .help_template(help)
        .after_help(EXIT_CODES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .subcommands(short_cuts.map(|each| verb(name, each)))
        .subcommands(menus.iter().map(|menu| puzzle(&prefix(menu), menu)))
        .subcommands(tools.iter().map(|tool| verb(name, tool)))
}

#[inline]
fn puzzle(prefix: &str, menu: &Menu) -> Command {
    Command::new(menu.name)
        .about(menu.about)
        .help_template(help_with(menu.verbs.iter().flat_map(|verb| examples(prefix, verb).take(1))))
        .subcommand_required(true)
        .subcommand_value_name("VERB")
        .subcommand_help_heading("Verbs")
        .arg_required_else_help(true)
        .subcommands(menu.verbs.iter().map(|each| verb(prefix, each)))
}

#[inline]
fn verb(prefix: &str, verb: &Verb) -> Command {
    let limits = (verb.reach >= Reach::Limited).then(Settings::parsers);
    Command::new(verb.name)
        .about(verb.about)
        .help_template(help_with(examples(prefix, verb)))
        .args(arguments(verb).iter().map(Arg::to_parser))
        .args(limits.into_iter().flatten())
}

/// A verb's own arguments, and those that it gets without asking.
#[inline]
pub(super) fn arguments(verb: &Verb) -> Vec<Arg> {
    let engine = Arg::option("engine", "NAME", "The engine [default: the puzzle's best exact one]");
    let json = Arg::flag("json", "Prints one JSON object per line");
    let is_free = |arg: &Arg| verb.arguments.iter().all(|own| own.name() != arg.name());
    let given = [(verb.reach == Reach::Searching).then_some(engine), Some(json)];
    verb.arguments.iter().cloned().chain(given.into_iter().flatten().filter(is_free)).collect()
}

fn examples(prefix: &str, verb: &Verb) -> impl Iterator<Item = String> + use<> {
    let tails = if verb.examples.is_empty() { &[String::new()][..] } else { &verb.examples };
    let line = |tail: &String| format!("{prefix} {} {}", verb.name, tail.trim()).trim_end().into();
    tails.iter().map(line).collect::<Vec<_>>().into_iter()
}

/// The layout of a help page. The examples are part of it, where no wrapping breaks them.
fn help_with(examples: impl Iterator<Item = String>) -> String {
    let head = "{about}\n\n{usage-heading} {usage}\n\n{all-args}\n\nExamples:".to_owned();
    examples.fold(head, |page, example| page + "\n  " + &example) + "{after-help}"
}
