//! Row 9: a hundred 15-puzzles with pattern databases, in the time that the peer needs for five.

use statewalk::prelude::*;
use statewalk::puzzles::tiles::{Databases, Goal, GuidedTiles, Tiles};

use crate::data;
use crate::race::{race_self_timed, timed};
use crate::table::Line;
use crate::tiles::{five_instances, korf, peer_ida_star};

fn costs(instances: &[Tiles], databases: &Databases) -> Vec<u32> {
    let mut solver = Solver::new(IdaStar::default());
    let cost = |tiles: &Tiles| {
        let guided = GuidedTiles::databases(tiles.clone(), databases).unwrap();
        solver.solve(&guided).solution().expect("every instance is solvable").cost()
    };
    instances.iter().map(cost).collect()
}

pub(crate) fn hundred_instances() -> Vec<Line> {
    // A walk this long ends about as far away as a random board does.
    let (hundred, five) = (korf(&(1..=100).collect::<Vec<_>>(), 1000), five_instances());
    let published = data::read("korf100-lengths.txt")
        .map(|text| text.split_whitespace().map(|it| it.parse().unwrap()).collect::<Vec<u32>>());
    let mut least_building = std::time::Duration::MAX;
    let ours = || {
        let (databases, building) =
            timed(|| Databases::builder(4, Goal::BlankFirst).build().unwrap());
        let (found, solving) = timed(|| costs(&hundred, &databases));
        assert!(published.as_ref().is_none_or(|it| *it == found), "a length is not the known one");
        least_building = least_building.min(building);
        // The sides are compared on the five that both solve.
        (costs(&five, &databases), building + solving)
    };
    let race = race_self_timed(ours, || timed(|| peer_ida_star(&five)));
    let workload = "IDA*, 100 15-puzzles, pattern databases and their build";
    let line = Line::new(workload, "pathfinding `idastar`, on row 3's five", race, 0.06);
    vec![line.note(format!("the build takes {least_building:.1?}"))]
}
