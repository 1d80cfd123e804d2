//! Row 13: exact mine probabilities beside `ms_toollib`, and the time to number a field.

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{cmp, fs};

use statewalk::components::Counter;
use statewalk::puzzles::mines::{
    Cell, Deal, Game, Numbering, Player, Position, Rule, Size, Square, Status,
};

use crate::data;
use crate::programs::{build_crate, output};
use crate::race::{alone, race_self_timed, timed};
use crate::table::Line;

const POSITIONS: usize = 200;

pub(crate) fn probabilities_and_numbering() -> Vec<Line> {
    vec![probabilities(), numbering()]
}

/// The time that one position took, and the sum of its hidden cells' squared probabilities.
type Answer = (Duration, f64);

fn probabilities() -> Line {
    const PEER: &str = "ms_toollib `cal_probability_enum`";
    let (origin, positions) =
        recorded().map_or_else(|| ("seeded", played()), |set| ("recorded", set));
    let workload = format!("Mine probabilities, {} {origin} expert positions", positions.len());
    let Some(program) = build_crate("ms_toollib", "ms-toollib-peer") else {
        return Line::new(workload, PEER, None, 1.0);
    };

    let (mut ours, mut peer) = (Vec::new(), Vec::new());
    let tally = |round: Vec<Answer>, best: &mut Vec<Answer>| {
        best.resize(round.len(), (Duration::MAX, 0.0));
        best.iter_mut().zip(&round).for_each(|(best, new)| *best = (best.0.min(new.0), new.1));
        ((round.len(), 0), round.iter().map(|answer| answer.0).sum())
    };
    let race = race_self_timed(
        || tally(our_answers(&positions), &mut ours),
        || tally(peer_answers(&program, &positions), &mut peer),
    );
    // The peer gives an average for a component of more than 55 cells, so a few may differ.
    let agreed = ours.iter().zip(&peer).filter(|(a, b)| (a.1 - b.1).abs() < 1e-6).count();
    assert!(agreed > positions.len() * 9 / 10, "only {agreed} answers agree");
    let [ours, peer] = [ours, peer].map(|mut answers| {
        answers.sort_by_key(|answer| answer.0);
        answers[answers.len() / 2].0
    });
    let note = format!("median {ours:.1?}; peer {peer:.1?}; {agreed} answers agree");
    Line::new(workload, PEER, race, 1.0).note(note)
}

fn our_answers(positions: &[Position]) -> Vec<Answer> {
    let mut counter = Counter::default();
    let answer = |position: &Position| {
        let mut run = || timed(|| position.chances(&mut counter).unwrap().unwrap());
        let (chances, time) = cmp::min_by_key(run(), run(), |run| run.1);
        let hidden = position.size().cells().filter(|&cell| position[cell] == Square::Hidden);
        (time, hidden.filter_map(|cell| chances.of(cell)).map(|chance| chance * chance).sum())
    };
    positions.iter().map(answer).collect()
}

fn peer_answers(program: &Path, positions: &[Position]) -> Vec<Answer> {
    let line =
        |it: &Position| format!("{} {}\n", it.mines().unwrap(), it.to_string().replace('\n', " "));
    let input: String = positions.iter().map(line).collect();
    let answer = |line: &str| {
        let (nanoseconds, squares) = line.split_once(' ').unwrap();
        (Duration::from_nanos(nanoseconds.parse().unwrap()), squares.parse().unwrap())
    };
    output(&mut Command::new(program), &input).lines().map(answer).collect()
}

/// The positions of `mines-expert.jsonl`, from the data folder or from `cases` beside it.
fn recorded() -> Option<Vec<Position>> {
    let folder = data::folder()?;
    let read =
        |place: &&str| fs::read_to_string(folder.join(place).join("mines-expert.jsonl")).ok();
    let position = |line: &str| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let position: Position = case["board"].as_str().unwrap().parse().unwrap();
        position.with_mines(case["mines"].as_u64().map(|mines| mines as usize))
    };
    Some([".", "../cases"].iter().find_map(read)?.lines().map(position).collect())
}

/// From each seeded game that gets going, the first position in which the player has to guess.
fn played() -> Vec<Position> {
    let start = Cell::new(3, 3);
    let deal = Deal::starting(Size::EXPERT, 99, start, Rule::Opening).unwrap();
    let mut player = Player::default();
    let first_guess = |seed| {
        let mut game = Game::new(deal.field(seed));
        game.open(start);
        while game.status() == Status::Playing {
            let advice = player.advise(game.position()).unwrap().unwrap();
            if advice.guess.is_some() && advice.mines.is_empty() {
                return Some(game.position().clone());
            }
            advice.mines.iter().for_each(|&mine| game.toggle_flag(mine));
            advice.safe.iter().for_each(|&cell| game.open(cell));
        }
        None
    };
    (0..).filter_map(first_guess).take(POSITIONS).collect()
}

fn numbering() -> Line {
    const SIDE: usize = 2048;
    let tile = Deal::new(Size::new(SIDE, SIDE / 16).unwrap(), SIDE * SIDE / 16 / 5).unwrap();
    let mut mines = Vec::new();
    for field in (0..16).map(|seed| tile.field(seed)) {
        mines.extend(field.size().cells().map(|cell| field.number(cell).is_none()));
    }
    let ours = || {
        let (mut numbering, mut numbers) =
            (Numbering::new(SIDE, b'x'), Vec::<u8>::with_capacity(mines.len()));
        for row in mines.chunks(SIDE) {
            numbers.extend(numbering.push(row).unwrap_or_default());
        }
        numbers.extend(numbering.finish().unwrap_or_default());
        numbers
    };
    assert!(ours() == nested_loop(&mines, SIDE), "the numbers are wrong");
    Line::alone("Numbering a 2048x2048 minefield", alone(|| (ours(), 0)))
}

fn nested_loop(mines: &[bool], side: usize) -> Vec<u8> {
    let mut numbers = vec![b'x'; mines.len()];
    for y in 0..side {
        for x in (0..side).filter(|x| !mines[y * side + x]) {
            let mut around = 0;
            for near_y in y.saturating_sub(1)..side.min(y + 2) {
                for near_x in x.saturating_sub(1)..side.min(x + 2) {
                    around += u8::from(mines[near_y * side + near_x]);
                }
            }
            numbers[y * side + x] = b'0' + around;
        }
    }
    numbers
}
