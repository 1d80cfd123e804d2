//! The command `sudoku`.

use super::guesses;
use crate::cli::{Call, Failure, Instance, Instances, Puzzle, Reply};
use crate::compare::{Cell, Narration, Picture, Remark};
use crate::csp::{ConstraintId, Decision, Deduction, Domains, Model, Var};
use crate::puzzles::sudoku::Grid;
use crate::{Interrupt, Limits};

pub(super) struct Command;

impl Puzzle for Command {
    fn name(&self) -> &'static str {
        "sudoku"
    }

    fn about(&self) -> &'static str {
        "Fill a grid from 4x4 to 25x25 so that no row, column or box repeats a digit"
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let mut puzzles = Vec::new();
        for source in call.sources("file")? {
            puzzles.extend(Grid::parse_all(&source)?);
        }
        Ok(Instances::lazy(puzzles, |puzzle| Ok(instance(puzzle))))
    }
}

#[inline]
fn instance(puzzle: Grid) -> Instance<Model> {
    let [written, drawn, unsolved] = std::array::from_fn(|_| puzzle.clone());
    Instance::constraint(puzzle.model(), move |_, state| written.filled(state).to_string())
        .tell_if_unique()
        .if_unsolvable(move |limits, reply| clash(&unsolved, limits, reply))
        .draw(move |_, solution| drawn.filled(solution.goal()).board())
        .picture(move |model| {
            let (side, (columns, rows)) = (puzzle.side(), puzzle.box_size());
            let (shown, told) = (with_short_symbols(&puzzle), with_short_symbols(&puzzle));
            let cells = move |state: &Domains| cells(&shown, state);
            let remark = move |deduction: &_, state: &_| remark(&told, deduction, state);
            let narration = Narration::new(model.clone(), cells.clone(), remark);
            Picture::cells(side, side, cells).boxes(columns, rows).narrated(narration)
        })
}

#[inline]
fn clash(puzzle: &Grid, limits: &Limits, reply: &mut Reply) -> Result<(), Interrupt> {
    let (cells, side) = (puzzle.clashing_givens(limits)?.unwrap_or_default(), puzzle.side());
    let name = |cell: usize| format!("r{}c{}", cell / side + 1, cell % side + 1);
    let given = |&cell: &usize| {
        Some(format!("{} at {}", puzzle.symbol(puzzle.digits()[cell]?), name(cell)))
    };
    let givens: Vec<_> = cells.iter().filter_map(given).collect();
    reply.text(format_args!("these givens clash: {}", givens.join(", ")));
    reply.field("clash", cells.into_iter().map(name).collect::<Vec<_>>());
    Ok(())
}

/// A picture has room for one character a candidate, so numbers above 9 become letters.
fn with_short_symbols(puzzle: &Grid) -> Grid {
    let has_numbers = puzzle.symbol(puzzle.side() as u8).to_string().len() > 1;
    Grid::new(puzzle.digits()).filter(|_| has_numbers).unwrap_or_else(|| puzzle.clone())
}

fn cells(puzzle: &Grid, state: &Domains) -> Vec<Cell> {
    let cell = |(var, given): (_, &Option<u8>)| {
        let digits = state.values(var).map(|it| puzzle.symbol(it as u8).to_string()).collect();
        match given {
            Some(_) => Cell::Given(digits),
            None if state.is_fixed(var) => Cell::Filled(digits),
            None => Cell::Candidates(digits),
        }
    };
    state.vars().zip(puzzle.digits()).map(cell).collect()
}

fn remark(puzzle: &Grid, deduction: &Deduction, state: &Domains) -> Option<Remark> {
    let place = |cell: Var| (cell.index() % puzzle.side(), cell.index() / puzzle.side());
    let name = |cell: Var| format!("r{}c{}", place(cell).1 + 1, place(cell).0 + 1);
    let (symbol, unit) = (|digit| puzzle.symbol(digit as u8), |by| unit(puzzle, by));
    Some(match *deduction {
        Deduction::Removed { var, cause: Some(cause), .. } => {
            let (digit, cell) = (symbol(state.min(cause)), name(cause));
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
            let value = symbol(value);
            Remark::new(format!("{} is {value}, its last candidate (a naked single).", name(var)))
                .about([place(var)])
        }
        Deduction::Placed { var, value, by } => {
            let ((unit, cells), cell, value) = (unit(by), name(var), symbol(value));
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
                Decision::Resume(_) => unreachable!("resuming is no guess"),
            };
            (format!("{} is {relation}{}", name(cell), symbol(digit)), place(cell))
        })?,
    })
}

/// The name and the cells of a constraint. The model posts the rows, the columns, then the boxes.
fn unit(puzzle: &Grid, constraint: ConstraintId) -> (String, Vec<(usize, usize)>) {
    let (side, (columns, rows)) = (puzzle.side(), puzzle.box_size());
    let (kind, number) = (constraint.index() / side, constraint.index() % side);
    let cells = (0..side).map(|at| match kind {
        0 => (at, number),
        1 => (number, at),
        _ => (number % rows * columns + at % columns, number / rows * rows + at / columns),
    });
    (format!("{} {}", ["row", "column", "box"][kind.min(2)], number + 1), cells.collect())
}
