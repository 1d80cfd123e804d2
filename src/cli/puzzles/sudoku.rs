//! The command `sudoku`.

use super::guesses;
use crate::cli::{Call, Failure, Instance, Instances, Puzzle};
use crate::compare::{Cell, Narration, Picture, Remark};
use crate::csp::{ConstraintId, Decision, Deduction, Domains, Model, Var};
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
        .picture(move |model| {
            let puzzle = puzzle.clone();
            let cells = move |state: &Domains| cells(&puzzle, state);
            let narration = Narration::new(model.clone(), cells.clone(), remark);
            Picture::cells(9, 9, cells).boxes(3, 3).narrated(narration)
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

fn remark(deduction: &Deduction, state: &Domains) -> Option<Remark> {
    let place = |cell: Var| (cell.index() % 9, cell.index() / 9);
    let name = |cell: Var| format!("r{}c{}", cell.index() / 9 + 1, cell.index() % 9 + 1);
    Some(match *deduction {
        Deduction::Removed { var, cause: Some(cause), .. } => {
            let (digit, cell) = (state.min(cause), name(cause));
            Remark::new(format!(
                "The {digit} at {cell} rules out any other {digit} in its row, column and box."
            ))
            .about([place(var)])
            .because([place(cause)])
        }
        Deduction::Removed { var, by, .. } => {
            let (unit, cells) = unit(by);
            let sentence = format!("The other cells of {unit} need these digits.");
            Remark::new(sentence).about([place(var)]).because(cells)
        }
        Deduction::OneLeft { var, value } => {
            Remark::new(format!("{} is {value}, its last candidate (a naked single).", name(var)))
                .about([place(var)])
        }
        Deduction::Placed { var, value, by } => {
            let ((unit, cells), cell) = (unit(by), name(var));
            Remark::new(format!("In {unit}, only {cell} can hold the {value} (a hidden single)."))
                .about([place(var)])
                .because(cells)
        }
        Deduction::Conflict { by } => {
            let (unit, cells) = unit(by);
            Remark::new(format!("Now {unit} cannot hold each digit once.")).about(cells)
        }
        _ => guesses::remark(deduction, |guess| {
            let (cell, relation, digit) = match guess {
                Decision::Equal(cell, digit) => (cell, "", digit),
                Decision::NotEqual(cell, digit) => (cell, "not ", digit),
                Decision::AtMost(cell, digit) => (cell, "at most ", digit),
                Decision::Above(cell, digit) => (cell, "above ", digit),
            };
            (format!("{} is {relation}{digit}", name(cell)), place(cell))
        })?,
    })
}

/// The name and the cells of a constraint. The model posts the rows, the columns, then the boxes.
fn unit(constraint: ConstraintId) -> (String, [(usize, usize); 9]) {
    let (kind, number) = (constraint.index() / 9, constraint.index() % 9);
    let cells = std::array::from_fn(|at| match kind {
        0 => (at, number),
        1 => (number, at),
        _ => (number % 3 * 3 + at % 3, number / 3 * 3 + at / 3),
    });
    (format!("{} {}", ["row", "column", "box"][kind.min(2)], number + 1), cells)
}
