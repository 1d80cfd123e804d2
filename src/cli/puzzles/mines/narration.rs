//! The deductions of a replay.
//!
//! `Layouts` settles many cells in one step, by counting, which no sentence could explain. So the
//! replay reasons as a person would: with one clue at a time, and a guess where that runs out.

use std::rc::Rc;

use crate::cli::puzzles::guesses;
use crate::compare::{self, Narration, Remark};
use crate::csp::{Branching, Decision, Deduction, Domains, Model, Var};
use crate::puzzles::mines::{Cell, Position, Square};

/// What a cell of a replay shows, given whether it is known to hold a mine.
pub(super) fn contents(square: Square, is_mine: Option<bool>) -> compare::Cell {
    match (square, is_mine) {
        (Square::Clue(0), _) => compare::Cell::Given(String::new()),
        (Square::Clue(_), _) => compare::Cell::Given(square.symbol().into()),
        (Square::Flag, _) => compare::Cell::Given("⚑".into()),
        (Square::Hidden, None) => compare::Cell::Candidates("?".into()),
        (Square::Hidden, Some(mine)) => compare::Cell::Filled(if mine { "⚑" } else { "✓" }.into()),
    }
}

#[inline]
pub(super) fn narration(position: &Position) -> Narration<'static> {
    let size = position.size();
    let flags = |cells: &mut dyn Iterator<Item = Cell>| {
        cells.filter(|&cell| position[cell] == Square::Flag).count() as i64
    };
    let hidden = guessing_order(position);
    let mut builder = Model::builder();
    let mines = builder.bools(hidden.len());
    let mut vars = vec![None; size.area()];
    for (cell, &var) in hidden.iter().zip(&mines) {
        vars[cell.y * size.width() + cell.x] = Some(var);
    }
    let mut clues = Vec::new();
    for clue in size.cells() {
        let Square::Clue(number) = position[clue] else { continue };
        let around = size.neighbours(clue).filter_map(|cell| vars[cell.y * size.width() + cell.x]);
        let left = i64::from(number) - flags(&mut size.neighbours(clue));
        builder.sum(&around.collect::<Vec<_>>(), left..=left);
        clues.push(clue);
    }
    if let Some(total) = position.mines() {
        let left = total.min(size.area() + 1) as i64 - flags(&mut size.cells());
        builder.sum(&mines, left..=left);
    }
    let model = builder.build().expect("the variables are its own");

    let words = Rc::new(Words { position: position.clone(), hidden, clues });
    let shared = Rc::clone(&words);
    let cells = move |state: &Domains| {
        let cell = |(&square, var): (_, &Option<Var>)| {
            contents(square, var.and_then(|var| state.value(var)).map(|value| value == 1))
        };
        shared.position.squares().iter().zip(&vars).map(cell).collect()
    };
    Narration::new(model.branching(Branching::InputOrder), cells, move |step, _| words.remark(step))
}

/// The hidden cells, with those that share clues close together, so that a wrong guess soon shows.
/// Those that touch no clue come last.
#[inline]
fn guessing_order(position: &Position) -> Vec<Cell> {
    let size = position.size();
    let is_clue = |cell: &Cell| matches!(position[*cell], Square::Clue(_));
    let is_hidden = |cell: &Cell| position[*cell] == Square::Hidden;
    let mut is_met = vec![false; size.area()];
    let mut meet =
        |cell: &Cell| !std::mem::replace(&mut is_met[cell.y * size.width() + cell.x], true);
    let (mut order, mut next) = (Vec::new(), 0);
    for clue in size.cells().filter(is_clue) {
        order.extend(size.neighbours(clue).filter(is_hidden).filter(&mut meet));
        while let Some(&cell) = order.get(next) {
            let partners = size.neighbours(cell).filter(is_clue).flat_map(|c| size.neighbours(c));
            order.extend(partners.filter(is_hidden).filter(&mut meet));
            next += 1;
        }
    }
    order.extend(size.cells().filter(is_hidden).filter(&mut meet));
    order
}

struct Words {
    position: Position,
    /// The cell of each variable.
    hidden: Vec<Cell>,
    /// The clue of each constraint. The one after them is the number of mines.
    clues: Vec<Cell>,
}

impl Words {
    fn remark(&self, deduction: &Deduction) -> Option<Remark> {
        let place = |cell: Cell| (cell.x, cell.y);
        let claim = |guess: Decision| {
            let is_mine = matches!(guess, Decision::Equal(_, 1) | Decision::NotEqual(_, 0));
            let cell = self.hidden[guess.var().index()];
            (format!("{cell} is {}", if is_mine { "a mine" } else { "safe" }), place(cell))
        };
        let name = |clue: Cell| format!("The {} at {clue}", self.position[clue].symbol());
        let (var, is_mine, by) = match *deduction {
            Deduction::Removed { var, ref values, by, .. } => (var, values[0].contains(&0), by),
            Deduction::Placed { var, value, by } => (var, value == 1, by),
            Deduction::Conflict { by } => {
                return Some(match self.clues.get(by.index()) {
                    Some(&clue) => {
                        Remark::new(format!("{} cannot be right.", name(clue))).about([place(clue)])
                    }
                    None => Remark::new("The number of mines cannot be right."),
                });
            }
            _ => return guesses::remark(deduction, claim),
        };
        let clue = self.clues.get(by.index()).copied();
        let sentence = match (clue.map(name), is_mine) {
            (Some(clue), true) => format!("{clue} needs every cell that it has left to be a mine."),
            (Some(clue), false) => {
                format!("{clue} has all its mines, so its other cells are safe.")
            }
            (None, true) => "Only as many cells as mines are left, so all are mines.".into(),
            (None, false) => "Every mine is placed, so the other cells are safe.".into(),
        };
        Some(
            Remark::new(sentence).about([place(self.hidden[var.index()])]).because(clue.map(place)),
        )
    }
}
