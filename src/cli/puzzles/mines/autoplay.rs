//! `mines autoplay`.

use std::time::Instant;

use super::options;
use crate::cli::{Arg, Call, Failure, Reply, Status, Verb};
use crate::puzzles::mines::{Autoplay, Deal};

const MOST_GAMES: u64 = 1_000_000_000;

#[inline]
pub(super) fn verb() -> Verb {
    Verb::new("autoplay", "Plays seeded games and reports the win rate", run)
        .args(options::board_arguments("30x16"))
        .arg(Arg::option("games", "N", "The number of games").default("1000"))
        .arg(options::rule_argument("classic"))
        .arg(Arg::option("start", "X,Y", "The first click [default: a good one for the rule]"))
        .limited()
        .example("--size 30x16 --mines 99 --games 10000 --seed 1 --rule classic --threads 2")
}

#[inline]
fn run(call: &Call) -> Result<(), Failure> {
    let ((size, mines), seed, rule) =
        (options::board(call)?, options::seed(call)?, options::rule(call)?);
    let games = call.number("games")?.filter(|games| (1..=MOST_GAMES).contains(games));
    let games = games.ok_or_else(|| format!("--games takes a number from 1 to {MOST_GAMES}"))?;
    let start = options::start(call)?.unwrap_or(rule.best_start(size));
    let series = Autoplay::new(Deal::starting(size, mines, start, rule)?);

    let (progress, began) = (call.progress("playing", games), Instant::now());
    let score = series
        .seed(seed)
        .threads(call.threads())
        .limits(call.limits())
        .run(games, |_| progress.advance(1));
    let seconds = began.elapsed().as_secs_f64();
    drop(progress);

    let (low, high) = score.interval();
    let [rate, from, to] = [score.rate(), low, high].map(|share| 100.0 * share);
    let mut reply = Reply::new();
    reply
        .text(format_args!("{size} with {mines} mines, first click at {start}, seed {seed}"))
        .text(format_args!("Won {} of {} games in {seconds:.1} s", score.wins, score.games))
        .text(format_args!("Win rate: {rate:.2}% (95% interval {from:.2}% to {to:.2}%)"))
        .field("games", score.games)
        .field("wins", score.wins)
        .field("rate", score.rate())
        .field("interval", [low, high])
        .field("seed", seed)
        .field("seconds", seconds);
    if let Some(stop) = score.stop {
        reply
            .text(format_args!("Stopped: {stop}"))
            .status(Status::Stopped)
            .field("reason", stop.to_string());
    }
    call.reply(&reply)
}
