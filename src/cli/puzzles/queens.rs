//! The command `queens`.

use super::guesses;
use crate::cli::{Arg, Call, Failure, Instance, Instances, Puzzle};
use crate::compare::{Cell, Narration, Picture, Remark};
use crate::csp::{Decision, Deduction, Domains, Var};
use crate::puzzles::queens::Queens;

/// Larger boards are listed and not drawn.
const LARGEST_DRAWN: usize = 40;

pub(super) struct Command;

impl Puzzle for Command {
    fn name(&self) -> &'static str {
        "queens"
    }

    fn about(&self) -> &'static str {
        "Place N queens so that none attacks another"
    }

    fn arguments(&self) -> Vec<Arg> {
        vec![Arg::positional("n", "The number of queens, rows and columns, from 1 to 500")]
    }

    fn example(&self) -> &'static str {
        "8"
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let given = call.required("n")?;
        let size = given.whole().trim().number()?;
        let queens = Queens::new(size).map_err(|error| given.error(error.to_string()))?;
        let instance = Instance::constraint(queens.model(), |_, state| columns(state))
            .named(format!("{size} queens"))
            .draw(move |_, solution| board(solution.goal(), size))
            .picture(move |model| {
                let cells = move |state: &Domains| cells(state, size);
                let narration = Narration::new(model.clone(), cells, remark);
                Picture::cells(size, size, cells).chess().narrated(narration)
            });
        Ok(instance.into())
    }
}

/// Each row's column from 1, with `.` for a row that is still open.
fn columns(state: &Domains) -> String {
    let column = |row| state.value(row).map_or(".".into(), |column| (column + 1).to_string());
    state.vars().map(column).collect::<Vec<_>>().join(" ")
}

fn board(state: &Domains, size: usize) -> String {
    let Some(queens) = Queens::columns(state).filter(|_| size <= LARGEST_DRAWN) else {
        return columns(state);
    };
    let row = |&queen: &usize| ". ".repeat(queen) + "Q" + &" .".repeat(size - 1 - queen) + "\n";
    queens.iter().map(row).collect()
}

fn cells(state: &Domains, size: usize) -> Vec<Cell> {
    let squares = state.vars().flat_map(|row| (0..size as i64).map(move |column| (row, column)));
    let cell = |(row, column)| match state.value(row) {
        _ if !state.contains(row, column) => Cell::Empty,
        Some(_) => Cell::Filled("♛".into()),
        None => Cell::Candidates("•".into()),
    };
    squares.map(cell).collect()
}

fn remark(deduction: &Deduction, state: &Domains) -> Option<Remark> {
    let square = |row: Var, column: i64| (column as usize, row.index());
    let name = |row: Var| format!("the queen of row {}", row.index() + 1);
    Some(match *deduction {
        Deduction::Removed { var, ref values, cause, .. } => {
            let lost = values.iter().cloned().flatten().map(|column| square(var, column));
            let Some(queen) = cause else {
                return Some(Remark::new("These squares are under attack.").about(lost));
            };
            Remark::new(format!("No other queen can stand where {} attacks.", name(queen)))
                .about(lost)
                .because([square(queen, state.min(queen))])
        }
        Deduction::OneLeft { var, value } | Deduction::Placed { var, value, .. } => {
            Remark::new(format!("Only column {} is left for {}.", value + 1, name(var)))
                .about([square(var, value)])
        }
        Deduction::Conflict { .. } => Remark::new("Two queens now attack each other."),
        _ => guesses::remark(deduction, |guess| {
            let (row, column, not) = match guess {
                Decision::Equal(row, column) => (row, column, ""),
                Decision::NotEqual(row, column) => (row, column, "not "),
                Decision::AtMost(row, column) => (row, column, "at most "),
                Decision::Above(row, column) => (row, column + 1, "at least "),
                Decision::Resume(_) => unreachable!("resuming is no guess"),
            };
            (format!("{} is {not}in column {}", name(row), column + 1), square(row, column))
        })?,
    })
}
