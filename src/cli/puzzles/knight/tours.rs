//! The verbs `tour` and `count-tours`.

use std::fmt::Display;

use super::verdict::Verdict;
use super::{drawing, options};
use crate::cli::{Arg, Call, Failure, Json, Reply, Verb};
use crate::puzzles::knight::{Board, Leaper, Square, Tour, TourSearch};
use crate::{Backtracking, EngineInfo, Outcome, Solver, Stats};

/// Named as the engine when a theorem gives the answer.
const NO_ENGINE: &str = "none";

#[inline]
pub(super) fn tour() -> Verb {
    Verb::new("tour", "Finds a tour that visits every square once", find_tour)
        .arg(Arg::positional("from", "The square to start on").default("a1"))
        .arg(options::finite_board())
        .arg(Arg::flag("closed", "Ends one leap from the start"))
        .arg(Arg::option("svg", "FILE", "Also draws the tour as SVG"))
        .example("d4 --closed")
        .example("a1 --board 100x100 --svg tour.svg")
        .limited()
}

#[inline]
pub(super) fn count() -> Verb {
    Verb::new("count-tours", "Counts the tours of a small board", count_tours)
        .arg(Arg::option("board", "SIZE", "WIDTHxHEIGHT, of at most 128 free squares").required())
        .arg(Arg::flag("closed", "Counts cycles, each once, and not paths from every square"))
        .args([options::blocked(), options::leaper()])
        .example("--board 5x5")
        .example("--board 6x6 --closed")
        .limited()
}

fn request(call: &Call, (width, height): (u32, u32), start: Square) -> Result<Tour, Failure> {
    Ok(if call.has("closed") { Tour::closed } else { Tour::open }(width, height, start)?)
}

#[inline]
fn find_tour(call: &Call) -> Result<(), Failure> {
    let board = options::board(call)?;
    let size = options::size(&board, Tour::MAX_SQUARES)?;
    let tour = request(call, size, options::square(call, "from", &board)?)?;
    let report = tour.find(&call.limits());

    let (mut reply, mut found) = (Reply::new(), String::new());
    let verdict = match report.outcome {
        Outcome::Solved(solution) => {
            let (path, is_closed) = (solution.states(), call.has("closed"));
            if let Some(file) = call.path("svg") {
                call.write_file(file, drawing::tour_svg(size, path, is_closed))?;
                if file == "-" {
                    return Ok(());
                }
            }
            if call.wants_json() {
                reply.field("cost", solution.cost()).field("steps", solution.cost());
                reply.field("path", path.iter().map(Square::to_string).collect::<Json>());
                reply.field("closed", is_closed).field("blocks", report.blocks);
            } else {
                reply.text(numbered(&board, size, path));
            }
            found = format!(
                "{} tour of {} squares",
                if is_closed { "a closed" } else { "a" },
                path.len()
            );
            if report.blocks > 1 {
                found = format!("{found}, spliced from {} blocks", report.blocks);
            }
            Verdict::SOLVED
        }
        Outcome::Unsolvable => {
            Verdict::unsolvable(tour.obstacle().unwrap_or("no tour starts there"))
        }
        Outcome::Stopped(stop) => Verdict::interrupted(&stop.into()),
        Outcome::Failed(error) => Verdict::interrupted(&error.into()),
    };
    let engine =
        if tour.obstacle().is_some() { NO_ENGINE.into() } else { Backtracking::default().name() };
    verdict.conclude(&mut reply, &found, &engine, report.stats);
    call.reply(&reply)
}

/// The board with each square's place in the tour, from 1.
fn numbered(board: &Board, (width, height): (u32, u32), path: &[Square]) -> impl Display {
    let index = move |square: Square| (square.rank() * width + square.file()) as usize;
    let mut numbers = vec![0_u32; path.len()];
    for (&square, number) in path.iter().zip(1..) {
        numbers[index(square)] = number;
    }
    let label = move |square| Some(numbers[index(square)].to_string());
    drawing::grid(board, (0..width, 0..height), path.len().to_string().len(), label)
}

#[inline]
fn count_tours(call: &Call) -> Result<(), Failure> {
    let board = options::board(call)?;
    let mut reply = Reply::new();
    if let Some(reason) = obstacle(call, &board) {
        reply.field("count", "0");
        Verdict::unsolvable(reason).conclude(&mut reply, "0 tours", NO_ENGINE, Stats::default());
        return call.reply(&reply);
    }
    let search =
        if call.has("closed") { TourSearch::closed(&board) } else { TourSearch::open(&board) }?;
    let engine = Backtracking::default().threads(call.threads());
    let name = engine.name();
    let tally = Solver::new(engine).limits(call.limits()).count(&search);

    let (verdict, field, bound) = match (&tally.interrupt, tally.count) {
        (Some(interrupt), _) => (Verdict::interrupted(interrupt), "at_least", "at least "),
        (None, 0) => (Verdict::unsolvable("every attempt fails"), "count", ""),
        (None, _) => (Verdict::SOLVED, "count", ""),
    };
    reply.field(field, tally.count.to_string());
    let found = format!("{bound}{} tour{}", tally.count, if tally.count == 1 { "" } else { "s" });
    verdict.conclude(&mut reply, &found, &name, tally.stats);
    call.reply(&reply)
}

/// Why the knight has no tour of an empty board. If it has any, it has one from a1.
fn obstacle(call: &Call, board: &Board) -> Option<&'static str> {
    let is_plain = board.leaper() == Leaper::KNIGHT && board.blocked().next().is_none();
    request(call, board.size().filter(|_| is_plain)?, Square::new(0, 0)).ok()?.obstacle()
}
