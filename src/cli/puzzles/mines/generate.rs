//! `mines generate`.

use super::options;
use crate::cli::{Arg, Call, Failure, Reply, Verb};
use crate::components::Counter;
use crate::puzzles::mines::{Deal, Field, Rule};
use crate::{Budget, Stop};

/// What dealing and printing a field take for each cell.
const DEALING_BYTES: usize = 40;

#[inline]
pub(super) fn verb() -> Verb {
    Verb::new("generate", "Makes a seeded random field", run)
        .args(options::board_arguments("30x16"))
        .arg(Arg::option("start", "X,Y", "A cell that must be a zero, from 0,0 at the top left"))
        .arg(Arg::flag("no-guess", "Makes a field that deduction alone clears from the start"))
        .limited()
        .example("--size 30x16 --mines 99 --seed 1")
        .example("--size 16x16 --mines 40 --no-guess --start 8,8")
}

#[inline]
fn run(call: &Call) -> Result<(), Failure> {
    let ((size, mines), seed) = (options::board(call)?, options::seed(call)?);
    let no_guess = call.has("no-guess");
    let start = options::start(call)?.or(no_guess.then(|| Rule::Opening.best_start(size)));
    Budget::new(&call.limits()).reserve(size.area() * DEALING_BYTES)?;
    let deal = match start {
        Some(start) => Deal::starting(size, mines, start, Rule::Opening)?,
        None => Deal::new(size, mines)?,
    };
    let field = if no_guess {
        without_guesses(&deal, seed, options::counter(call, size)?)?
    } else {
        deal.field(seed)
    };

    let grid = field.to_string();
    let mut reply = Reply::new();
    reply.text(&grid).field("grid", grid.lines().collect::<Vec<_>>()).field("seed", seed);
    if let Some(start) = start {
        reply.field("start", start.to_string());
        if !call.has("start") && !call.wants_json() {
            call.note(format_args!("start at {start}"));
        }
    }
    if !call.has("seed") && !call.wants_json() {
        call.note(format_args!("--seed {seed} gives this field again"));
    }
    call.reply(&reply)
}

#[inline]
pub(super) fn without_guesses(
    deal: &Deal,
    seed: u64,
    mut counter: Counter,
) -> Result<Field, Failure> {
    deal.field_without_guesses(seed, &mut counter).map_err(|stop| match stop {
        Stop::GaveUp => {
            Failure::stopped("found no field that can be cleared without a guess; try fewer mines")
        }
        stop => stop.into(),
    })
}
