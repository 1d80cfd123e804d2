//! Rows 3 to 5 and 21: sliding tiles with the Manhattan distance.

use std::collections::HashSet;

use pathfinding::prelude::bfs_reach;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use statewalk::prelude::*;
use statewalk::puzzles::tiles::{Board, Goal, Tiles};

use crate::memory::peak_bytes;
use crate::plain::Plain;
use crate::race::{Found, cost, race, total};
use crate::table::Line;
use crate::{data, peer};

const IDA_STAR: &str = "pathfinding `idastar`";

/// Korf's instances of these numbers, or as many seeded scrambles of `moves` moves.
pub(crate) fn korf(numbers: &[usize], moves: usize) -> Vec<Tiles> {
    let text = data::read("korf100.txt");
    let board = |&number: &usize| match &text {
        Some(text) => {
            let fields = text.lines().nth(number - 1).unwrap().split_whitespace().skip(1);
            Board::new(&fields.map(|tile| tile.parse().unwrap()).collect::<Vec<_>>()).unwrap()
        }
        None => scramble(number as u64, moves),
    };
    numbers.iter().map(|number| Tiles::new(board(number), Goal::BlankFirst)).collect()
}

/// A walk from the goal that never steps straight back.
fn scramble(seed: u64, moves: usize) -> Board {
    let goal = Board::new(&(0..16).collect::<Vec<_>>()).unwrap();
    let (rules, mut random) = (Tiles::new(goal, Goal::BlankFirst), Pcg64::seed_from_u64(seed));
    let (mut before, mut board) = (goal, goal);
    for _ in 0..moves {
        let onward: Vec<_> = rules.slides(board).filter(|&next| next != before).collect();
        (before, board) = (board, onward[random.next_u32() as usize % onward.len()]);
    }
    board
}

fn five_instances() -> Vec<Tiles> {
    korf(&[12, 42, 55, 73, 79], 56)
}

fn ours<P: SearchProblem<Cost = u32>>(
    engine: &impl Engine<P>,
    problems: impl IntoIterator<Item = P>,
) -> Found<Vec<u32>> {
    total(problems.into_iter().map(|problem| cost(&engine.solve(&problem))))
}

/// Calls `pathfinding`'s `astar` or `idastar` on the puzzle's own functions.
macro_rules! theirs {
    ($search:ident, $instances:ident) => {
        total($instances.iter().map(|tiles| {
            let slides = |&board: &Board| tiles.slides(board).map(|next| (next, 1));
            let ((_, cost), expanded) = peer::$search(tiles, slides);
            (cost, expanded)
        }))
    };
}

pub(crate) fn ida_star() -> Vec<Line> {
    let (five, engine) = (five_instances(), IdaStar::default());
    let peer = || theirs!(idastar, five);
    let (plain, tuned) = (|| ours(&engine, five.iter().map(Plain)), || ours(&engine, &five));
    vec![
        Line::new("IDA*, five 15-puzzles, plain", IDA_STAR, race(plain, peer), 3.0),
        Line::new("IDA*, five 15-puzzles, tuned", IDA_STAR, race(tuned, peer), 5.0),
    ]
}

/// Where the last iteration finds the goal is luck of move order, so this compares expansions.
pub(crate) fn long_ida_star() -> Vec<Line> {
    let six = korf(&[4, 8, 11, 29, 34, 35], 70);
    let race = race(|| ours(&IdaStar::default(), &six), || theirs!(idastar, six));
    vec![Line::new("IDA*, six longer 15-puzzles, tuned", IDA_STAR, race, 6.5).per_expansion()]
}

pub(crate) fn whole_eight_puzzle() -> Vec<Line> {
    const PEER: &str = "pathfinding `bfs_reach`";
    let swapped = Board::<u64>::new(&[2, 1, 3, 4, 5, 6, 7, 8, 0]).unwrap();
    let tiles = Tiles::new(swapped, Goal::BlankLast).ignoring_parity();
    // The answer is the number of states, each of which is expanded once.
    let whole = |states: u64| (states, states);
    let peer = || whole(bfs_reach(swapped, |&board| tiles.slides(board)).count() as u64);
    let plain = || whole(Bfs::default().solve(&Plain(&tiles)).stats.expanded);
    let tuned = || whole(Bfs::default().solve(&tiles).stats.expanded);
    vec![
        Line::new("BFS, the whole 8-puzzle, plain", PEER, race(plain, peer), 1.2),
        Line::new("BFS, the whole 8-puzzle, tuned", PEER, race(tuned, peer), 2.5),
    ]
}

pub(crate) fn a_star() -> Vec<Line> {
    const PEER: &str = "pathfinding `astar`";
    let (five, engine) = (five_instances(), AStar::default());
    let peer = || theirs!(astar, five);
    let (plain, tuned) = (|| ours(&engine, five.iter().map(Plain)), || ours(&engine, &five));
    let bytes = five.iter().map(|tiles| peak_bytes(|| engine.solve(tiles)) / stored_states(tiles));
    let memory = format!("at most {} bytes a state", bytes.max().unwrap_or(0) + 1);
    vec![
        Line::new("A*, five 15-puzzles, plain", PEER, race(plain, peer), 1.5),
        Line::new("A*, five 15-puzzles, tuned", PEER, race(tuned, peer), 4.0).note(memory),
    ]
}

/// The distinct successors of the states that A* expands.
fn stored_states(tiles: &Tiles) -> usize {
    let mut stored = HashSet::new();
    let note = |&board: &Board| stored.extend(tiles.slides(board));
    drop(Solver::new(AStar::default()).observer(note).solve(tiles));
    stored.len()
}
