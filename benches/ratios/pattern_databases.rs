//! Row 9: a hundred 15-puzzles with pattern databases. No peer on crates.io has those.

use statewalk::prelude::*;
use statewalk::puzzles::tiles::{Databases, Goal, GuidedTiles, Tiles};

use crate::data;
use crate::race::{alone, cost, total};
use crate::table::Line;
use crate::tiles::korf;

pub(crate) fn hundred_instances() -> Vec<Line> {
    // A walk this long ends about as far away as a random board does.
    let hundred = korf(&(1..=100).collect::<Vec<_>>(), 1000);
    let published = data::read("korf100-lengths.txt")
        .map(|text| text.split_whitespace().map(|it| it.parse().unwrap()).collect::<Vec<u32>>());
    let build = || Databases::builder(4, Goal::BlankFirst).build().unwrap();
    let databases = build();
    let solve = || {
        let mut solver = Solver::new(IdaStar::default());
        let guided = |tiles: &Tiles| GuidedTiles::databases(tiles.clone(), &databases).unwrap();
        let found = total(hundred.iter().map(|tiles| cost(&solver.solve(&guided(tiles)))));
        assert!(
            published.as_ref().is_none_or(|it| *it == found.0),
            "a length is not the known one"
        );
        found
    };
    let building = alone(|| (build(), 0)).time;
    let line = Line::alone("IDA*, 100 15-puzzles, pattern databases", alone(solve));
    vec![line.note(format!("building them takes {building:.1?} more"))]
}
