//! Row 14: two threads beside one.

use statewalk::prelude::*;

use crate::race::race;
use crate::table::Line;
use crate::tiles::korf;

const PEER: &str = "our one thread";

pub(crate) fn two_against_one() -> Vec<Line> {
    let instances = korf(&[1, 2, 4, 5, 6, 7], 90);
    let costs = |threads| -> Vec<_> {
        let solve = |tiles| IdaStar::default().threads(threads).solve(tiles).into_solution();
        instances.iter().map(|tiles| solve(tiles).map(|solution| solution.cost())).collect()
    };
    vec![Line::new("IDA*, 15-puzzles, two threads", PEER, race(|| costs(2), || costs(1)), 1.7)]
}
