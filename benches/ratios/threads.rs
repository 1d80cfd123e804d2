//! Row 14: two threads beside one.

use statewalk::prelude::*;
use statewalk::puzzles::queens::Queens;

use crate::race::race;
use crate::table::Line;
use crate::tiles::korf;

const PEER: &str = "our one thread";

pub(crate) fn two_against_one() -> Vec<Line> {
    let instances = korf(&[1, 3, 7], 120);
    let costs = |threads| -> Vec<_> {
        let solve = |tiles| IdaStar::default().threads(threads).solve(tiles).into_solution();
        instances.iter().map(|tiles| solve(tiles).map(|solution| solution.cost())).collect()
    };
    let queens = Queens::new(15).unwrap().model();
    let count =
        |threads| Solver::new(Backtracking::default().threads(threads)).count(&queens).count;
    vec![
        Line::new("IDA*, three 15-puzzles, two threads", PEER, race(|| costs(2), || costs(1)), 1.7),
        Line::new(
            "Backtracking, 15 queens, two threads",
            PEER,
            race(|| count(2), || count(1)),
            1.7,
        ),
    ]
}
