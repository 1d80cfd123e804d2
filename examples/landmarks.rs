//! Many routes on one map, by A* with and without landmarks.
//!
//! `cargo run --release --example landmarks [-- FILE.map...]` takes each `MovingAI` map with the
//! scenario file beside it, or else a map of its own.

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use statewalk::heuristics::Landmarks;
use statewalk::prelude::*;
use statewalk::puzzles::grid::{Cell, Map, Route, Scenario, Terrain};
use statewalk::text::Source;

const LANDMARKS: usize = 8;
/// Of a scenario file, it takes one route in this many.
const EVERY: usize = 10;

/// Solves each problem, prints the work, and gives the costs and the expansions.
fn solve_all<P: SearchProblem<Cost = u32>>(
    label: &str,
    problems: impl Iterator<Item = P>,
) -> (Vec<Option<u32>>, u64) {
    let (mut solver, started, mut expanded) = (Solver::new(AStar::default()), Instant::now(), 0);
    let costs = problems.map(|problem| {
        let report = solver.solve(&problem);
        expanded += report.stats.expanded;
        report.solution().map(Solution::cost)
    });
    let costs = costs.collect();
    println!("  {label}: {expanded} expanded in {:.1?}", started.elapsed());
    (costs, expanded)
}

fn compare(name: &str, routes: &[Route]) -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    let landmarks =
        Landmarks::new(routes.last().ok_or("no routes")?, LANDMARKS, &Limits::default())?;
    println!("{name}: {} routes; the landmarks took {:.1?}", routes.len(), started.elapsed());

    let guided = routes.iter().map(|route| {
        let by_landmarks = landmarks.toward(&route.goal());
        route.with_heuristic(move |cell| route.heuristic(cell).max(by_landmarks(cell)))
    });
    let (costs, before) = solve_all("octile distance", routes.iter());
    let (same_costs, after) = solve_all("with landmarks", guided);
    assert_eq!(costs, same_costs);
    println!("  {:.1} times fewer expansions", before as f64 / after as f64);
    Ok(())
}

/// Routes across walls that leave a gap at the top and the bottom in turn.
fn switchbacks() -> Result<Vec<Route>, Box<dyn Error>> {
    let terrain = |cell: Cell| {
        let gap = if cell.x() % 32 == 15 { 0 } else { 127 };
        if cell.x() % 16 == 15 && cell.y() != gap { Terrain::Wall } else { Terrain::Ground }
    };
    let map = Map::new(128, 128, terrain)?;
    let route =
        |nth: u16| Route::new(&map, Cell::new(4 * nth, 64), Cell::new(4 * nth + 40, 4 * nth));
    Ok((0..20).map(route).collect::<Result<_, _>>()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    if env::args().len() == 1 {
        return compare("switchbacks", &switchbacks()?);
    }
    let read = |path: &str| fs::read_to_string(path).map(|text| Source::new(path, text));
    for path in env::args().skip(1) {
        let map = Map::parse(&read(&path)?)?;
        let scenarios = Scenario::parse_all(&read(&format!("{path}.scen"))?, &map)?;
        let routes: Vec<_> = scenarios.into_iter().step_by(EVERY).map(|it| it.route).collect();
        compare(&path, &routes)?;
    }
    Ok(())
}
