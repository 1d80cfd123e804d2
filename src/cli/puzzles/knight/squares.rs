//! The verbs `color` and `distances`.

use super::verdict::Verdict;
use super::{drawing, options};
use crate::cli::{Arg, Call, Failure, Json, Reply, Verb};
use crate::puzzles::knight::{Route, Square};
use crate::{Budget, Query};

/// The largest board whose distances are printed.
const MAX_SQUARES: usize = 1 << 22;
/// What a square takes in the table of distances, and in its text.
const TABLE_BYTES: usize = 16;

pub(super) fn color() -> Verb {
    Verb::new("color", "Says whether a square is light or dark", |call| {
        let square: Square = call.required("square")?.text().trim().parse()?;
        let word = if square.is_light() { "light" } else { "dark" };
        call.reply(Reply::new().text(word).field("light", square.is_light()))
    })
    .arg(Arg::positional("square", "A square, such as d3"))
    .example("d3")
}

#[inline]
pub(super) fn distances() -> Verb {
    Verb::new("distances", "Shows the fewest leaps to every square", show_distances)
        .arg(Arg::positional("from", "The square to start on"))
        .args([options::finite_board(), options::blocked(), options::leaper()])
        .example("a1 --board 12x8")
        .limited()
}

#[inline]
fn show_distances(call: &Call) -> Result<(), Failure> {
    let board = options::board(call)?;
    let (width, height) = options::size(&board, MAX_SQUARES)?;
    let from = options::square(call, "from", &board)?;
    let (route, squares) = (Route::new(&board, from, from)?, (width * height) as usize);
    let (mut budget, mut reply) = (Budget::new(&call.limits()), Reply::new());
    if let Err(stop) = budget.reserve(squares * TABLE_BYTES) {
        let verdict = Verdict::interrupted(&stop.into());
        verdict.conclude(&mut reply, "the table would not fit", "dijkstra", budget.stats());
        return call.reply(&reply);
    }
    let reached = Query::new(&route).limits(budget.remaining()).distances();

    let index = |square: Square| (square.rank() * width + square.file()) as usize;
    let mut leaps = vec![None; squares];
    for &(square, distance) in &reached.states {
        leaps[index(square)] = Some(distance);
    }
    let furthest = reached.states.last().map_or(0, |&(_, distance)| distance);
    if call.wants_json() {
        let rows = leaps.chunks(width as usize).rev().map(|row| Json::from(row.to_vec()));
        reply.field("distances", rows.collect::<Json>()).field("furthest", furthest);
    } else {
        let label = |square| leaps[index(square)].map(|distance| distance.to_string());
        reply.text(drawing::grid(&board, (0..width, 0..height), furthest.to_string().len(), label));
    }
    let verdict = reached.interrupt.as_ref().map_or(Verdict::SOLVED, Verdict::interrupted);
    let found = format!("{} squares within {furthest} leaps", reached.states.len());
    verdict.conclude(&mut reply, &found, "dijkstra", reached.stats);
    call.reply(&reply)
}
