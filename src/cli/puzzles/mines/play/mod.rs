//! `mines play`. A `session` is the game and its helps; `screen` puts it on a terminal, and `lines`
//! drives it from any other input.

mod lines;
mod screen;
mod session;

use std::io::{self, IsTerminal};

use super::options;
use crate::cli::{Arg, Call, Failure, Verb};
use session::Session;

#[inline]
pub(super) fn verb() -> Verb {
    Verb::new("play", "Plays the game, with keys and the mouse or by lines of input", run)
        .args(options::board_arguments("9x9"))
        .arg(options::rule_argument("opening"))
        .arg(Arg::flag("no-guess", "Deals fields that deduction alone clears"))
        .arg(Arg::flag("lines", "Reads moves as lines even on a terminal"))
        .example("--size expert")
        .example("--size 20x12 --mines 45 --no-guess")
}

#[inline]
fn run(call: &Call) -> Result<(), Failure> {
    let (size, mines) = options::board(call)?;
    let session = Session::new(
        size,
        mines,
        options::rule(call)?,
        call.has("no-guess"),
        options::seed(call)?,
    )?;
    let has_terminal = io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");
    if has_terminal && !call.has("lines") && !call.wants_json() {
        screen::play(session, call.wants_color())
    } else {
        lines::play(session, call)
    }
}
