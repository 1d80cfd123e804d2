//! Spaces that break textbook depth-first search: very deep ones, and small ones with cycles.

use statewalk::prelude::*;

use crate::forward_engines;

#[test]
fn a_million_steps_overflow_no_stack() {
    const DEPTH: u32 = 1_000_000;
    let corridor = statewalk::from_fn(0, |&n: &u32| [n + 1], |&n| n == DEPTH);
    let guided = statewalk::from_fn(0, |&n: &u32| [n + 1], |&n| n == DEPTH)
        .with_heuristic(|&n| DEPTH.saturating_sub(n));
    assert_eq!(Bfs::default().solve(&corridor).solution().unwrap().cost(), DEPTH);
    assert_eq!(Backtracking::default().solve(&corridor).solution().unwrap().cost(), DEPTH);
    assert_eq!(IdaStar::default().solve(&guided).solution().unwrap().cost(), DEPTH);
}

#[test]
fn ida_star_leaps_down_a_corridor() {
    let corridor = statewalk::from_fn(0, |&n: &u32| [n + 1], |&n| n == 20_000);
    let report = IdaStar::default().solve(&corridor);
    assert_eq!(report.solution().unwrap().cost(), 20_000);
    assert!(report.stats.expanded < 20 * 20_000, "{:?}", report.stats);
}

#[test]
fn a_leap_into_a_wide_space_is_abandoned() {
    let onward = |&(depth, bits): &(u32, u64)| {
        (0..if depth < 600 { 1 } else { 2 }).map(move |bit| (depth + 1, bits << 1 | bit))
    };
    let funnel = statewalk::from_fn((0, 0), onward, |&state| state == (608, 0b0101_0101));
    let mut solver = Solver::new(IdaStar::default()).limits(Limits::default().nodes(1_000_000));
    assert!(matches!(solver.solve(&funnel).outcome, Outcome::Solved(path) if path.cost() == 608));
}

#[test]
fn an_unreachable_square_is_proved_so_with_little_work() {
    let leaps = |&(x, y): &(i8, i8)| {
        let leaps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
        let is_free =
            |&(x, y): &(i8, i8)| (0..8).contains(&x) && (0..8).contains(&y) && x + y != 11;
        leaps.map(|(dx, dy)| (x + dx, y + dy)).into_iter().filter(is_free)
    };
    let walled = statewalk::from_fn((0, 0), leaps, |&square| square == (7, 7));
    for engine in forward_engines().iter().filter(|engine| engine.name() != "beam") {
        let report = Solver::new(engine).limits(Limits::default().nodes(100_000)).solve(&walled);
        assert_eq!(report.outcome, Outcome::Unsolvable, "{engine:?}");
    }
}
