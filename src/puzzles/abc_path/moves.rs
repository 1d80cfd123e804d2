//! A model's deductions in the puzzle's own terms.

use std::fmt;

use super::grid::letter;
use super::{AbcPath, Cell, Grid};
use crate::Limits;
use crate::csp::{Decision, Deduction, Domains, Model, Var};

/// One step of solving. It displays as a sentence behind one ` => ` for each level of depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// How many guesses it rests on.
    pub depth: usize,
    /// What it says.
    pub kind: MoveKind,
}

/// What a [`Move`] says. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's docs name its fields")]
pub enum MoveKind {
    /// `letter` loses `cells`, which touch no place left for `neighbour`.
    OutOfReach { letter: char, cells: Vec<Cell>, neighbour: char },
    /// `letter` loses `cell`, where `owner` is.
    Taken { letter: char, cell: Cell, owner: char },
    /// `letter` has only `cell` left.
    OneCellLeft { letter: char, cell: Cell },
    /// `cell` has only `letter` left.
    OneLetterLeft { letter: char, cell: Cell },
    /// `letter` can no longer touch `next`.
    ChainBroken { letter: char, next: char },
    /// The letters can no longer have a cell each.
    Crowded,
    /// Suppose that `letter` is in `cell`, or that it is not if `is_there` is false.
    Guess { letter: char, cell: Cell, is_there: bool },
    /// That guess leads to no solution, whatever is guessed after it.
    GuessFailed { letter: char, cell: Cell, is_there: bool },
    /// That guess leads to a solution.
    GuessSucceeded { letter: char, cell: Cell, is_there: bool },
    /// The grid is full.
    Solved(Grid),
}

impl AbcPath {
    /// The moves that find every solution and show that there are no others. They start from each
    /// letter anywhere on its line.
    ///
    /// ```
    /// # use statewalk::puzzles::abc_path::AbcPath;
    /// let puzzle: AbcPath = "YGBJNUT\nS.....R\nD.....W\nF.....V\nO.A...K\nM.....I\nHEXCQPL".parse()?;
    /// assert_eq!(puzzle.moves()[0].to_string(), "B cannot be at (2,4): A is there.");
    /// # Ok::<(), statewalk::text::ParseError>(())
    /// ```
    #[inline]
    pub fn moves(&self) -> Vec<Move> {
        moves_of(&self.model())
    }
}

#[inline]
pub(super) fn moves_of(model: &Model) -> Vec<Move> {
    let told = model.explain(usize::MAX, &Limits::default());
    let translate = |step: &crate::csp::Step| {
        let state = match step.deduction {
            Deduction::Solution(index) => &told.solutions[index],
            _ => model.domains(),
        };
        Some(Move { depth: step.depth, kind: MoveKind::of(&step.deduction, state)? })
    };
    told.steps.iter().filter_map(translate).collect()
}

impl MoveKind {
    /// One step of the explanation of an [`AbcPath::model`], unless it is of a kind that the
    /// model never makes. Only a solution reads `state`, which is then that solution.
    #[inline]
    pub(crate) fn of(deduction: &Deduction, state: &Domains) -> Option<Self> {
        let name = |var: Var| letter(var.index());
        let at = |value: i64| Cell(value as u8);
        let guess = |decision| match decision {
            Decision::Equal(var, value) => Some((name(var), at(value), true)),
            Decision::NotEqual(var, value) => Some((name(var), at(value), false)),
            _ => None,
        };
        Some(match deduction.clone() {
            Deduction::Removed { var, values, cause: Some(owner), .. } => {
                Self::Taken { letter: name(var), cell: at(*values[0].start()), owner: name(owner) }
            }
            Deduction::Removed { var, values, by, cause: None } => Self::OutOfReach {
                letter: name(var),
                cells: values.into_iter().flatten().map(at).collect(),
                neighbour: letter(if var.index() == by.index() {
                    by.index() + 1
                } else {
                    by.index()
                }),
            },
            Deduction::OneLeft { var, value } => {
                Self::OneCellLeft { letter: name(var), cell: at(value) }
            }
            Deduction::Placed { var, value, .. } => {
                Self::OneLetterLeft { letter: name(var), cell: at(value) }
            }
            Deduction::Conflict { by } if letter(by.index()) < 'Y' => {
                Self::ChainBroken { letter: letter(by.index()), next: letter(by.index() + 1) }
            }
            Deduction::Conflict { .. } => Self::Crowded,
            Deduction::Guess(decision) => {
                let (letter, cell, is_there) = guess(decision)?;
                Self::Guess { letter, cell, is_there }
            }
            Deduction::GuessFailed(decision) => {
                let (letter, cell, is_there) = guess(decision)?;
                Self::GuessFailed { letter, cell, is_there }
            }
            Deduction::GuessSucceeded(decision) => {
                let (letter, cell, is_there) = guess(decision)?;
                Self::GuessSucceeded { letter, cell, is_there }
            }
            Deduction::Solution(_) => Self::Solved(Grid::from_state(state)),
        })
    }
}

impl fmt::Display for Move {
    #[inline]
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", " => ".repeat(self.depth), self.kind)
    }
}

impl fmt::Display for MoveKind {
    #[inline]
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let claim = |letter: &char, cell: &Cell, is_there: &bool| {
            format!("{letter} is {}at {cell}", if *is_there { "" } else { "not " })
        };
        match self {
            Self::OutOfReach { letter, cells, neighbour } => {
                let cells: Vec<String> = cells.iter().map(Cell::to_string).collect();
                let list = match &cells[..] {
                    [others @ .., last] if !others.is_empty() => {
                        format!("{} or {last}", others.join(", "))
                    }
                    _ => cells.concat(),
                };
                write!(
                    out,
                    "{letter} cannot be at {list}: it could not touch {neighbour} from there."
                )
            }
            Self::Taken { letter, cell, owner } => {
                write!(out, "{letter} cannot be at {cell}: {owner} is there.")
            }
            Self::OneCellLeft { letter, cell } => {
                write!(out, "{letter} goes to {cell}, the only cell left for it.")
            }
            Self::OneLetterLeft { letter, cell } => {
                write!(out, "{letter} goes to {cell}, where no other letter can go.")
            }
            Self::ChainBroken { letter, next } => write!(out, "Now {letter} cannot touch {next}."),
            Self::Crowded => out.write_str("Now the letters cannot have a cell each."),
            Self::Guess { letter, cell, is_there } => {
                write!(out, "Suppose that {}.", claim(letter, cell, is_there))
            }
            Self::GuessFailed { letter, cell, is_there } => {
                write!(
                    out,
                    "The guess that {} leads to no solution.",
                    claim(letter, cell, is_there)
                )
            }
            Self::GuessSucceeded { letter, cell, is_there } => {
                write!(out, "The guess that {} leads to a solution.", claim(letter, cell, is_there))
            }
            Self::Solved(grid) => write!(out, "The grid is full: {grid}."),
        }
    }
}
