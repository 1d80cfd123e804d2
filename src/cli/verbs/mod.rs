//! The verbs that every puzzle gets, and those that stand beside the puzzles.

mod compare;
mod explore;
mod inspect;
pub(super) mod minizinc;
mod outputs;
mod report;
mod solve;
mod tools;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;

use solve::{count, solve};

use super::failure::{Exit, Kind};
use super::grammar::{self, Menu};
use super::request::Guest;
use super::{Arg, Call, Failure, Instances, Puzzle, Reply, Status, Verb, output};

/// Parses the arguments and runs the verb that they name.
#[inline]
pub(super) fn dispatch(
    puzzles: Vec<Box<dyn Puzzle>>,
    others: Vec<Menu>,
    guests: Vec<Guest>,
    mut arguments: Vec<OsString>,
) -> Exit {
    let program = env::args_os().next().map(PathBuf::from).unwrap_or_default();
    let program = program.file_stem().map_or("statewalk".into(), |stem| stem.to_string_lossy());
    let menus: Vec<_> =
        puzzles.into_iter().map(|puzzle| menu(&puzzle.into())).chain(others).collect();
    let tools = tools::all();
    if let ([only], Some(first)) = (&menus[..], arguments.first())
        && first != only.name
        && only.verbs.iter().any(|verb| first == verb.name)
    {
        arguments.insert(0, only.name.into());
    }
    let mut command = grammar::program(&program, &menus, &tools).no_binary_name(true);
    let matches = match command.try_get_matches_from_mut(arguments) {
        Ok(matches) => matches,
        Err(message) => {
            let _ = message.print();
            return if message.use_stderr() { Exit::Refused } else { Exit::Done };
        }
    };

    let menu = menus.iter().find(|menu| Some(menu.name) == matches.subcommand_name());
    let (puzzle, verbs, matches) = match (menu, matches.subcommand()) {
        (Some(menu), Some((_, inner))) => (menu.name, &menu.verbs, inner),
        _ => ("", &tools, &matches),
    };
    let (name, matches) = matches.subcommand().expect("a verb is required");
    let verb = verbs.iter().find(|verb| verb.name == name).expect("only verbs are parsed");
    let call = Call::new((puzzle, verb.name), &grammar::arguments(verb), matches, command, guests);
    if let Err(failure) = (verb.action)(&call) {
        report(&call, &failure);
    }
    call.exit.get()
}

fn report(call: &Call, failure: &Failure) {
    match failure.kind {
        Kind::ClosedPipe => {}
        Kind::Refused => {
            output::tell(format_args!("error: {failure}"));
            call.raise(Exit::Refused);
        }
        Kind::Stopped => {
            output::tell(format_args!("stopped: {failure}"));
            let _ = call
                .reply(Reply::new().status(Status::Stopped).field("reason", failure.to_string()));
        }
    }
}

#[inline]
fn menu(puzzle: &Rc<dyn Puzzle>) -> Menu {
    let common = |name, about, action: fn(&Call, Instances) -> Result<(), Failure>| {
        let reader = Rc::clone(puzzle);
        Verb::new(name, about, move |call| action(call, reader.read(call)?))
            .args(puzzle.arguments().into_iter().filter(|argument| argument.suits(name)))
    };
    let example = puzzle.example();
    let mut verbs = vec![
        common("solve", "Solves each instance", solve)
            .arg(Arg::flag("all", "Lists every solution of a constraint puzzle"))
            .searching()
            .example(example)
            .example(format!("{example} --engine ida-star --timeout 10 --json")),
        common("count", "Counts cheapest paths, or a constraint puzzle's solutions", count)
            .searching()
            .example(example),
        compare::verb(puzzle),
        common("trace", "Records searches, to replay them in a browser", inspect::trace)
            .args(inspect::trace_arguments())
            .limited()
            .example(format!("{example} --engines bfs,ida-star --html trace.html")),
        common("check", "Looks for mistakes in the problem's definition", inspect::check)
            .args(inspect::check_arguments())
            .limited()
            .example(example),
        explore::verb(puzzle),
    ];
    for own in puzzle.verbs() {
        match verbs.iter_mut().find(|verb| verb.name == own.name) {
            Some(replaced) => *replaced = own,
            None => verbs.push(own),
        }
    }
    Menu { name: puzzle.name(), about: puzzle.about(), verbs }
}
