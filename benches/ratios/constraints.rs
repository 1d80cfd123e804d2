//! Rows 11 and 12: constraint models beside Gecode. Both sides count every solution.

use statewalk::csp::{Model, ValueOrder};
use statewalk::prelude::*;
use statewalk::puzzles::queens::Queens;
use statewalk::puzzles::sudoku::Sudoku;
use statewalk::text::Source;

use crate::data;
use crate::programs::{GECODE, build_crate, race_counting};
use crate::race::{Found, Race, total};
use crate::table::Line;

pub(crate) const PEER: &str = "Gecode";

pub(crate) fn count_each(models: impl Iterator<Item = Model>) -> Found<Vec<u64>> {
    let mut solver = Solver::new(Backtracking::default());
    total(models.map(|model| solver.count(&model)).map(|it| (it.count, it.stats.expanded)))
}

pub(crate) fn beside_gecode(
    model: &str,
    instances: &[Vec<u32>],
    ours: impl FnMut() -> Found<Vec<u64>>,
) -> Option<Race> {
    race_counting(GECODE.as_deref(), model, instances, ours)
}

pub(crate) fn queens() -> Vec<Line> {
    let ours = || count_each(Queens::new(12).into_iter().map(Queens::model));
    vec![Line::new("12 queens, all 14,200", PEER, beside_gecode("queens", &[vec![12]], ours), 1.5)]
}

pub(crate) fn sudoku() -> Vec<Line> {
    let (workload, puzzles) = match data::read("sudoku-top95.txt") {
        Some(text) => ("the 95 hard ones", Sudoku::parse_all(&Source::new("top95", text)).unwrap()),
        None => ("95 seeded minimal ones", (0..95).map(minimal_sudoku).collect()),
    };
    let digits = |puzzle: &Sudoku| puzzle.digits().map(|digit| digit.unwrap_or(0).into()).to_vec();
    let givens: Vec<_> = puzzles.iter().map(digits).collect();
    let ours = || count_each(puzzles.iter().map(Sudoku::model));
    let workload = format!("Sudoku, {workload}, uniqueness proved");
    let special = race_counting(build_crate("sudoku", "sudoku-peer").as_deref(), "", &givens, ours);
    vec![
        Line::new(&workload, PEER, beside_gecode("sudoku", &givens, ours), 1.5),
        Line::new(workload, "the `sudoku` crate", special, None).note("it solves only Sudoku"),
    ]
}

/// A random full grid, less every digit that it can lose and keep one solution.
fn minimal_sudoku(seed: u64) -> Sudoku {
    let model = |digits| Sudoku::new(digits).unwrap().model();
    let full = model([None; 81]).value_order(ValueOrder::Random(seed)).solve().unwrap();
    let mut digits = *Sudoku::from_state(&full).digits();
    for cell in (0..81).map(|step| (seed as usize + 37 * step) % 81) {
        let digit = digits[cell].take();
        if count_each([model(digits)].into_iter()).0 != [1] {
            digits[cell] = digit;
        }
    }
    Sudoku::new(digits).unwrap()
}
