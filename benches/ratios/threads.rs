//! Rows 14 and 24: two threads beside one.

use statewalk::prelude::*;
use statewalk::puzzles::queens::Queens;

use crate::cube::PocketCube;
use crate::cube_symmetry::symmetric_key;
use crate::hanoi::{self, Hanoi};
use crate::heap_states::{sokoban_key, sokoban_level};
use crate::race::{Found, cost, race, total};
use crate::table::Line;
use crate::tiles::korf;

fn two_against_one<T: PartialEq + std::fmt::Debug>(
    workload: &str,
    floor: f64,
    search: impl Fn(usize) -> Found<T>,
) -> Line {
    let race = race(|| search(2), || search(1));
    Line::new(format!("{workload}, two threads"), "our one thread", race, floor)
}

pub(crate) fn depth_first() -> Vec<Line> {
    let instances = korf(&[1, 3, 7], 120);
    let queens = Queens::new(15).unwrap().model();
    vec![
        two_against_one("IDA*, three 15-puzzles", 1.7, |threads| {
            let engine = IdaStar::default().threads(threads);
            total(instances.iter().map(|tiles| cost(&engine.solve(tiles))))
        }),
        two_against_one("Backtracking, 15 queens", 1.7, |threads| {
            let tally = Solver::new(Backtracking::default().threads(threads)).count(&queens);
            (tally.count, tally.stats.expanded)
        }),
    ]
}

pub(crate) fn best_first() -> Vec<Line> {
    let hanoi = Hanoi(10).with_key(hanoi::pack);
    let (name, level) = sokoban_level();
    let (sokoban, instances) = (level.with_key(sokoban_key), korf(&[2, 5], 70));
    // Six images for each key make these successors dear. The other three lines' are cheap.
    let cube =
        PocketCube::scrambled([0, 4, 8, 1, 3, 6, 2, 5, 7, 0, 3, 8, 2, 4]).with_key(symmetric_key());
    vec![
        two_against_one("BFS, pocket cube, with symmetry", 1.6, |threads| {
            cost(&Bfs::default().threads(threads).solve(&cube))
        }),
        two_against_one("A*, pocket cube, with symmetry", 1.6, |threads| {
            cost(&AStar::default().threads(threads).solve(&cube))
        }),
        two_against_one("BFS, four-peg Hanoi, 10 discs, with a key", 1.6, |threads| {
            cost(&Bfs::default().threads(threads).solve(&hanoi))
        }),
        two_against_one(&format!("A*, Sokoban by pushes, {name}, with a key"), 1.6, |threads| {
            cost(&AStar::default().threads(threads).solve(&sokoban))
        }),
        two_against_one("A*, two 15-puzzles", 1.6, |threads| {
            let engine = AStar::default().threads(threads);
            total(instances.iter().map(|tiles| cost(&engine.solve(tiles))))
        }),
    ]
}
