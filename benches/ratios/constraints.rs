//! Rows 10 to 12: constraint models beside Gecode. Both sides count every solution.

use statewalk::csp::{Model, Strength, Table, ValueOrder};
use statewalk::prelude::*;
use statewalk::puzzles::abc_path::{AbcPath, Cell};
use statewalk::puzzles::queens::Queens;
use statewalk::puzzles::sudoku::Sudoku;
use statewalk::text::Source;

use crate::table::Line;
use crate::{data, gecode};

const PEER: &str = "Gecode";

fn count_each(models: impl Iterator<Item = Model>) -> Vec<u64> {
    let mut solver = Solver::new(Backtracking::default());
    models.map(|model| solver.count(&model).count).collect()
}

pub(crate) fn abc_path() -> Vec<Line> {
    let puzzles: Vec<_> = (0..1000).map(|seed| AbcPath::generate(seed, None)).collect();
    let lines = |model: Model| {
        let mask = |letter| model.domains().values(letter).map(|cell| 1 << cell).sum();
        model.vars().map(mask).collect()
    };
    let clues: Vec<Vec<u32>> = puzzles.iter().map(AbcPath::model).map(lines).collect();

    // The peer too makes its table of king's moves once.
    let pairs = Cell::all().flat_map(|a| Cell::all().map(move |b| [a, b]));
    let touching = pairs.filter(|[a, b]| a.touches(*b));
    let touching = Table::new(touching.map(|pair| pair.map(|cell| cell.index() as i64)));
    let build = |lines: &Vec<u32>| {
        let mut builder = Model::builder();
        let letters = builder.ints(25, 0..25);
        for neighbours in letters.windows(2) {
            builder.table(neighbours, &touching);
        }
        builder.all_different(&letters, Strength::Places);
        builder.build().unwrap().narrowed(|store| {
            let mut clues = letters.iter().zip(lines);
            clues.try_for_each(|(&letter, &line)| store.retain_bits(letter, 0, line.into()))
        })
    };

    let afresh = gecode::race("abc-path", &clues, || count_each(clues.iter().map(build)));
    let shared =
        gecode::race("abc-path-cloned", &clues, || count_each(puzzles.iter().map(AbcPath::model)));
    vec![
        Line::new("1,000 ABC Paths, each model built from nothing", PEER, afresh, 3.0),
        Line::new("1,000 ABC Paths, each model narrowed from shared rules", PEER, shared, 3.0)
            .note("as `AbcPath::model` does; the peer clones a space"),
    ]
}

pub(crate) fn queens() -> Vec<Line> {
    let ours = || count_each(Queens::new(12).into_iter().map(Queens::model));
    vec![Line::new("12 queens, all 14,200", PEER, gecode::race("queens", &[vec![12]], ours), 1.5)]
}

pub(crate) fn sudoku() -> Vec<Line> {
    let (workload, puzzles) = match data::read("sudoku-top95.txt") {
        Some(text) => ("the 95 hard ones", Sudoku::parse_all(&Source::new("top95", text)).unwrap()),
        None => ("95 seeded minimal ones", (0..95).map(minimal_sudoku).collect()),
    };
    let digits = |puzzle: &Sudoku| puzzle.digits().map(|digit| digit.unwrap_or(0).into()).to_vec();
    let givens: Vec<_> = puzzles.iter().map(digits).collect();
    let race = gecode::race("sudoku", &givens, || count_each(puzzles.iter().map(Sudoku::model)));
    vec![Line::new(format!("Sudoku, {workload}, uniqueness proved"), PEER, race, 1.5)]
}

/// A random full grid, less every digit that it can lose and keep one solution.
fn minimal_sudoku(seed: u64) -> Sudoku {
    let model = |digits| Sudoku::new(digits).unwrap().model();
    let full = model([None; 81]).value_order(ValueOrder::Random(seed)).solve().unwrap();
    let mut digits = *Sudoku::from_state(&full).digits();
    for cell in (0..81).map(|step| (seed as usize + 37 * step) % 81) {
        let digit = digits[cell].take();
        if count_each([model(digits)].into_iter()) != [1] {
            digits[cell] = digit;
        }
    }
    Sudoku::new(digits).unwrap()
}
