//! The command `sudoku`.

use crate::cli::{Call, Failure, Instance, Instances, Puzzle};
use crate::compare::{Cell, Picture};
use crate::csp::{Domains, Model};
use crate::puzzles::sudoku::Sudoku;

pub(super) struct Command;

impl Puzzle for Command {
    fn name(&self) -> &'static str {
        "sudoku"
    }

    fn about(&self) -> &'static str {
        "Fill a 9x9 grid so that no row, column or box repeats a digit"
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let mut puzzles = Vec::new();
        for source in call.sources("file")? {
            puzzles.extend(Sudoku::parse_all(&source)?);
        }
        Ok(Instances::lazy(puzzles, |puzzle| Ok(instance(puzzle))))
    }
}

#[inline]
fn instance(puzzle: Sudoku) -> Instance<Model> {
    Instance::constraint(puzzle.model(), |_, state| Sudoku::from_state(state).to_string())
        .tell_if_unique()
        .draw(|_, solution| Sudoku::from_state(solution.goal()).board())
        .picture(move |_| {
            let puzzle = puzzle.clone();
            Picture::cells(9, 9, move |state| cells(&puzzle, state)).boxes(3, 3)
        })
}

fn cells(puzzle: &Sudoku, state: &Domains) -> Vec<Cell> {
    let cell = |(var, given): (_, &Option<u8>)| {
        let digits = state.values(var).map(|digit| char::from(b'0' + digit as u8)).collect();
        match given {
            Some(_) => Cell::Given(digits),
            None if state.is_fixed(var) => Cell::Filled(digits),
            None => Cell::Candidates(digits),
        }
    };
    state.vars().zip(puzzle.digits()).map(cell).collect()
}
