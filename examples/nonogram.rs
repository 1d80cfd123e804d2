//! A nonogram, with a propagator of its own. Each row and column is told the lengths of its runs
//! of filled cells.

use std::error::Error;

use statewalk::Limits;
use statewalk::csp::{Conflict, Model, Propagator, Store, Uniqueness, Var};

/// The cells of a line hold these runs, in order, with gaps between them.
///
/// It reads the line against its tightest filling, such as `.##.#.` for runs of two and one. Each
/// cell either moves on to the next symbol of that pattern, or repeats a gap.
struct Runs {
    pattern: Vec<i64>,
}

impl Runs {
    fn new(lengths: &[usize]) -> Self {
        let runs = lengths.iter().flat_map(|&length| std::iter::repeat_n(1, length).chain([0]));
        Self { pattern: [0].into_iter().chain(runs).collect() }
    }

    /// The places in the pattern that may follow `at`.
    fn after(&self, at: usize) -> impl Iterator<Item = usize> {
        let first = if self.pattern[at] == 0 { at } else { at + 1 };
        first..self.pattern.len().min(at + 2)
    }
}

impl Propagator for Runs {
    fn propagate(&self, cells: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let places = self.pattern.len();

        // Forwards: where in the pattern the first `i` cells can end.
        let mut reached = vec![vec![false; places]; cells.len() + 1];
        reached[0][0] = true;
        for (i, &cell) in cells.iter().enumerate() {
            for at in 0..places {
                for to in self.after(at) {
                    reached[i + 1][to] |= reached[i][at] && store.contains(cell, self.pattern[to]);
                }
            }
        }

        // Backwards: keep a value only if the rest of the pattern can follow it.
        let mut can_finish: Vec<bool> = (0..places).map(|at| at + 2 >= places).collect();
        for (&cell, reached) in cells.iter().zip(&reached[1..]).rev() {
            let is_used = |at: usize| reached[at] && can_finish[at];
            store.retain(cell, |value| {
                (0..places).any(|at| is_used(at) && self.pattern[at] == value)
            })?;
            can_finish = (0..places).map(|at| self.after(at).any(is_used)).collect();
        }
        Ok(())
    }
}

const ROWS: [&[usize]; 7] = [&[2, 2], &[7], &[2, 1, 2], &[7], &[5], &[3], &[1]];
const COLUMNS: [&[usize]; 7] = [&[3], &[5], &[2, 3], &[6], &[2, 3], &[5], &[3]];

fn solve() -> Result<Vec<String>, Box<dyn Error>> {
    let mut builder = Model::builder();
    let grid = ROWS.map(|_| builder.bools(COLUMNS.len()));
    for (row, lengths) in grid.iter().zip(ROWS) {
        builder.post(row, Runs::new(lengths));
    }
    for (x, lengths) in COLUMNS.into_iter().enumerate() {
        builder.post(&grid.each_ref().map(|row| row[x]), Runs::new(lengths));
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
fn the_propagator_agrees_with_brute_force() {
    for lengths in [&[][..], &[6], &[7], &[2, 1], &[1, 1, 2]] {
        let holds = |cells: &[i64]| {
            let runs = cells.split(|&cell| cell == 0).map(<[i64]>::len);
            runs.filter(|&length| length > 0).eq(lengths.iter().copied())
        };
        statewalk::check::propagator(
            6,
            0..2,
            |model, cells| model.post(cells, Runs::new(lengths)),
            holds,
        )
        .assert_ok();
    }
}
