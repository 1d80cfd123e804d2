//! Rows 6 and 7: A* on grids, step by step and by jump points.
//!
//! Our side keeps one `Solver` for the routes on a map, and makes a new one in every round.

mod maps;

use statewalk::prelude::*;
use statewalk::puzzles::grid::{Cell, JumpRoute, JumpTable, Route};

use crate::peer::astar;
use crate::plain::Plain;
use crate::race::{Found, race, timed, total};
use crate::table::Line;
use maps::{KINDS, ROUTES};

const PEER: &str = "pathfinding `astar`";

/// A route's cost, and the number of cells on its path.
type Answer = (u32, usize);

fn peer(routes: &[Route]) -> Found<Vec<Answer>> {
    let answer = |route: &Route| {
        let ((path, cost), expanded) = astar(route, |&cell: &Cell| route.steps(cell));
        ((cost, path.len()), expanded)
    };
    total(routes.iter().map(answer))
}

fn ours<P: SearchProblem<Cost = u32>>(
    problems: impl Iterator<Item = P>,
    count_cells: impl Fn(&[P::State]) -> usize,
) -> Found<Vec<Answer>> {
    let mut solver = Solver::new(AStar::default());
    let answer = |problem| {
        let report = solver.solve(&problem);
        let solution = report.solution().expect("every route has a solution");
        ((solution.cost(), count_cells(solution.states())), report.stats.expanded)
    };
    total(problems.map(answer))
}

pub(crate) fn steps() -> Vec<Line> {
    let lines = KINDS.iter().flat_map(|kind| {
        let routes = kind.routes();
        let plain = race(|| ours(routes.iter().map(Plain), <[Cell]>::len), || peer(&routes));
        let tuned = race(|| ours(routes.iter(), <[Cell]>::len), || peer(&routes));
        let workload = |form| format!("A*, {ROUTES} routes on a {} map, {form}", kind.name);
        [
            Line::new(workload("plain"), PEER, plain, 1.2),
            Line::new(workload("tuned"), PEER, tuned, 3.5),
        ]
    });
    lines.collect()
}

pub(crate) fn jumps() -> Vec<Line> {
    let lines = KINDS.iter().map(|kind| {
        let routes = kind.routes();
        let (table, building) =
            timed(|| JumpTable::new(routes[0].map(), &Limits::default()).unwrap());
        let jumping = |route: &Route| JumpRoute::new(&table, route.start(), route.goal()).unwrap();
        let jump = || ours(routes.iter().map(jumping), |points| JumpRoute::cells(points).len());
        // Among scattered walls most cells are jump points, so jumps cannot skip much.
        let floor = if kind.name == "random" { 1.0 } else { 30.0 };
        let workload = format!("A*, {ROUTES} routes on a {} map, jump points", kind.name);
        Line::new(workload, PEER, race(jump, || peer(&routes)), floor)
            .note(format!("the gain of the technique; the table takes {building:.1?} more"))
    });
    lines.collect()
}
