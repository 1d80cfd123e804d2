//! `mines analyze`.

use std::mem;

use super::board::{self, Glyph};
use super::{COUNTER, options};
use crate::Stop;
use crate::cli::{Call, Failure, Json, Reply, Status, Verb};
use crate::components::Counter;
use crate::puzzles::mines::{Cell, Chances, Clash, Deduction, Player, Position, Proof};

#[inline]
pub(super) fn verb() -> Verb {
    Verb::new(
        "analyze",
        "Gives each cell's exact chance of a mine, what is certain, and the best move",
        run,
    )
    .args(options::position_arguments())
    .limited()
    .example("position.txt --mines 99")
    .example("game.txt --mines 40 --hidden '#' --zero .")
}

#[inline]
fn run(call: &Call) -> Result<(), Failure> {
    let positions = options::positions(call)?;
    if let Some((name, _)) = positions.iter().find(|(_, position)| position.mines().is_none()) {
        return Err(format!(
            "{name}: the chances depend on the number of mines; give it with --mines"
        )
        .into());
    }
    for (name, position) in &positions {
        let mut reply = Reply::new();
        if positions.len() > 1 {
            reply.text(format_args!("{name}:"));
        }
        reply.field("instance", name.as_str()).field("engine", COUNTER);
        let mut counter = options::counter(call, position.size());
        let outcome = counter.as_mut().map_err(|stop| *stop);
        let outcome = outcome.and_then(|counter| analyze(call, position, counter, &mut reply));
        let status = outcome.unwrap_or_else(|stop| {
            reply.text(format_args!("Stopped: {stop}")).field("reason", stop.to_string());
            Status::Stopped
        });
        let work = counter.map(|counter| counter.stats()).unwrap_or_default();
        call.reply(reply.status(status).field("stats", work))?;
    }
    Ok(())
}

/// Adds each finding as it is made, so that a limit keeps those before it.
#[inline]
fn analyze(
    call: &Call,
    position: &Position,
    counter: &mut Counter,
    reply: &mut Reply,
) -> Result<Status, Stop> {
    let Some(chances) = position.chances(counter)? else {
        reply.field("count", "0");
        if let Some(clash) = position.clash(counter)? {
            let reason = contradiction(position, &clash);
            reply.text(format_args!("No layout fits: {reason}.")).field("reason", reason);
            reply.field("clash", cells(clash.clues));
        }
        return Ok(Status::Unsolvable);
    };
    add_chances(call, position, &chances, reply);

    let count = position.count(counter)?.to_string();
    reply.text(format_args!("\nLayouts: {}", shortened(&count))).field("count", count);

    add_deductions(call, position, &position.deductions(counter)?.unwrap_or_default(), reply);

    let mut player = Player::new(mem::take(counter));
    let advice = player.advise(position);
    *counter = player.into_counter();
    let best = advice?.and_then(|advice| match advice.guess {
        Some(guess) => Some((guess.cell, guess.risk, guess.motive.to_string())),
        None => Some((*advice.safe.first()?, 0.0, "it is safe".into())),
    });
    reply.field("best", best.as_ref().map(|(cell, ..)| cell.to_string()));
    match best {
        Some((place, risk, why)) => reply
            .text(format_args!("Best move: {place}, with a risk of {:.1}%: {why}.", 100.0 * risk))
            .field("risk", risk)
            .field("why", why),
        None => reply.text("No cell is left to open."),
    };
    Ok(Status::Solved)
}

#[inline]
fn add_chances(call: &Call, position: &Position, chances: &Chances, reply: &mut Reply) {
    let size = position.size();
    if call.wants_json() {
        let row = |y| (0..size.width()).map(|x| chances.of(Cell::new(x, y))).collect::<Json>();
        let with_chance =
            |chance| cells(size.cells().filter(|&cell| chances.of(cell) == Some(chance)));
        reply.field("probabilities", (0..size.height()).map(row).collect::<Json>());
        reply.field("safe", with_chance(0.0));
    } else {
        let glyph = |cell| Glyph::of(position[cell], chances.of(cell));
        reply.text(board::ruled(size, 4, call.wants_color(), glyph));
    }
}

fn add_deductions(call: &Call, position: &Position, deductions: &[Deduction], reply: &mut Reply) {
    if call.wants_json() {
        let entry = |found: &Deduction| {
            Json::object([
                ("cell", found.cell.to_string().into()),
                ("mine", found.is_mine.into()),
                ("reason", reason(position, found).into()),
            ])
        };
        reply.field("deductions", deductions.iter().map(entry).collect::<Json>());
        return;
    }
    for alike in deductions.chunk_by(|a, b| (a.is_mine, &a.proof) == (b.is_mine, &b.proof)) {
        let places: Vec<String> = alike.iter().map(|found| found.cell.to_string()).collect();
        let verdict = if alike[0].is_mine { "Mine" } else { "Safe" };
        reply.text(format_args!(
            "{verdict} {}: {}.",
            places.join(" "),
            reason(position, &alike[0])
        ));
    }
}

/// Why a cell is certain, as a phrase.
pub(super) fn reason(position: &Position, deduction: &Deduction) -> String {
    match &deduction.proof {
        Proof::Clue(clue) if deduction.is_mine => {
            format!("{} needs every cell that it has left", named(position, &[*clue]))
        }
        Proof::Clue(clue) => format!("{} has all its mines", named(position, &[*clue])),
        Proof::Clues(clues) => format!("{} allow nothing else", named(position, clues)),
        Proof::Total => "the number of mines allows nothing else".into(),
    }
}

fn contradiction(position: &Position, clash: &Clash) -> String {
    let clues = named(position, &clash.clues);
    let mines = position.mines().unwrap_or_default();
    match (clash.clues.len(), clash.total) {
        (0, _) => format!("the flags and hidden cells cannot make a total of {mines}"),
        (_, true) => format!("a total of {mines} cannot be reached with {clues}"),
        (1, false) => format!("{clues} has too few cells or too many flags around it"),
        (_, false) => format!("{clues} cannot all be right"),
    }
}

/// "the 1 at 0,0, the 2 at 1,0 and the 1 at 2,0", cut short if there are many.
fn named(position: &Position, clues: &[Cell]) -> String {
    const MOST: usize = 8;
    let name = |&clue: &Cell| format!("the {} at {clue}", position[clue].symbol());
    let mut names: Vec<String> = clues.iter().take(MOST).map(name).collect();
    let last =
        if clues.len() > MOST { Some(format!("{} more", clues.len() - MOST)) } else { names.pop() };
    let last = last.unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

fn cells(cells: impl IntoIterator<Item = Cell>) -> Json {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// A count that is too long for a line, by its leading digits.
fn shortened(count: &str) -> String {
    if count.len() <= 120 {
        return count.to_owned();
    }
    format!("about {}.{}e{} (--json gives every digit)", &count[..1], &count[1..6], count.len() - 1)
}
