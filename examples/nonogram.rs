//! A nonogram: each row and column is told the lengths of its runs of filled cells. Each line is one
//! `regular` constraint.

use std::error::Error;

use statewalk::Limits;
use statewalk::csp::{Automaton, Model, Uniqueness, Var};

/// Accepts the lines that hold these runs, in order, with gaps between them.
///
/// Its states are the places in the tightest filling, such as `.##.#.` for runs of two and one. Each
/// cell either moves on to the next symbol of that pattern, or repeats a gap.
fn runs(lengths: &[usize]) -> Automaton {
    let filled = lengths.iter().flat_map(|&length| std::iter::repeat_n(1, length).chain([0]));
    let pattern: Vec<i64> = [0].into_iter().chain(filled).collect();
    let last = pattern.len() - 1;
    let onward = (0..last).map(|at| (at, pattern[at + 1], at + 1));
    let repeats = (0..=last).filter(|&at| pattern[at] == 0).map(|at| (at, 0, at));
    Automaton::new(0, [last.saturating_sub(1), last], onward.chain(repeats))
}

const ROWS: [&[usize]; 7] = [&[2, 2], &[7], &[2, 1, 2], &[7], &[5], &[3], &[1]];
const COLUMNS: [&[usize]; 7] = [&[3], &[5], &[2, 3], &[6], &[2, 3], &[5], &[3]];

fn solve() -> Result<Vec<String>, Box<dyn Error>> {
    let mut builder = Model::builder();
    let grid = ROWS.map(|_| builder.bools(COLUMNS.len()));
    for (row, lengths) in grid.iter().zip(ROWS) {
        builder.regular(row, &runs(lengths));
    }
    for (x, lengths) in COLUMNS.into_iter().enumerate() {
        builder.regular(&grid.each_ref().map(|row| row[x]), &runs(lengths));
    }

    let Uniqueness::Unique(picture) = builder.build()?.uniqueness(&Limits::default())? else {
        return Err("the clues do not settle it".into());
    };
    let symbol = |&cell: &Var| if picture.value(cell) == Some(1) { '#' } else { '.' };
    Ok(grid.iter().map(|row| row.iter().map(symbol).collect()).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve()?.join("\n"));
    Ok(())
}

#[test]
fn draws_a_heart() {
    let heart = [".##.##.", "#######", "##.#.##", "#######", ".#####.", "..###..", "...#..."];
    assert_eq!(solve().unwrap(), heart);
}

#[test]
fn the_automaton_agrees_with_brute_force() {
    for lengths in [&[][..], &[6], &[7], &[2, 1], &[1, 1, 2]] {
        let holds = |cells: &[i64]| {
            let found = cells.split(|&cell| cell == 0).map(<[i64]>::len);
            found.filter(|&length| length > 0).eq(lengths.iter().copied())
        };
        statewalk::check::propagator(
            6,
            0..2,
            |model, cells| model.regular(cells, &runs(lengths)),
            holds,
        )
        .assert_ok();
    }
}
