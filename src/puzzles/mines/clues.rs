//! A position as a system that can be counted.

use super::numbering::sum_around;
use super::{Cell, Position, Size, Square};
use crate::components::System;

/// One byte sums a cell's neighbours: the hidden ones in its low half, and the flags in its high half.
const HIDDEN: u8 = 1;
const FLAG: u8 = 16;

/// A variable for each hidden cell, and a constraint for each clue that is not yet met.
#[derive(Clone, Debug)]
pub(super) struct Clues {
    pub(super) system: System,
    /// The cell of each variable.
    pub(super) cells: Vec<Cell>,
    /// The clue of each constraint.
    pub(super) sources: Vec<Cell>,
    size: Size,
    /// The variable of each hidden cell, on a board with a border.
    variables: Vec<u32>,
}

impl Clues {
    #[inline]
    pub(super) fn of(position: &Position) -> Self {
        let size = position.size();
        let (width, stride) = (size.width(), size.width() + 2);
        let mut marks = vec![0; stride * (size.height() + 2)];
        let mut variables = vec![0; marks.len()];
        let mut cells = Vec::with_capacity(size.area());
        let mut flags = 0;
        for (y, row) in position.squares().chunks(width).enumerate() {
            let first = (y + 1) * stride + 1;
            for (x, (&square, mark)) in row.iter().zip(&mut marks[first..]).enumerate() {
                let is_flag = square == Square::Flag;
                *mark = FLAG * u8::from(is_flag);
                flags += usize::from(is_flag);
                if square == Square::Hidden {
                    (*mark, variables[first + x]) = (HIDDEN, cells.len() as u32);
                    cells.push(Cell { x, y });
                }
            }
        }

        let mut system = System::new(cells.len());
        // With too many flags, here and below, any number that is out of reach says the same.
        system.set_total(position.mines().map(|all| all.checked_sub(flags).unwrap_or(usize::MAX)));
        let mut sources = Vec::with_capacity(cells.len());
        let mut sums = vec![0; width];
        let offsets = [0, 1, 2, stride, stride + 2, 2 * stride, 2 * stride + 1, 2 * stride + 2];
        for (y, row) in position.squares().chunks(width).enumerate() {
            sum_around([0, 1, 2].map(|down| &marks[(y + down) * stride..]), &mut sums, |sum, _| {
                sum
            });
            for (x, (&square, &sum)) in row.iter().zip(&sums).enumerate() {
                let (Square::Clue(mines), hidden, flagged) = (square, sum % FLAG, sum / FLAG)
                else {
                    continue;
                };
                if hidden > 0 || mines != flagged {
                    let around = offsets.iter().map(|offset| y * stride + x + offset);
                    let scope =
                        around.filter(|&at| marks[at] == HIDDEN).map(|at| variables[at] as usize);
                    system
                        .exactly(mines.checked_sub(flagged).map_or(usize::MAX, usize::from), scope);
                    sources.push(Cell { x, y });
                }
            }
        }
        Self { system, cells, sources, size, variables }
    }

    /// The variable of a hidden cell.
    pub(super) fn variable(&self, cell: Cell) -> usize {
        self.variables[(cell.y + 1) * (self.size.width() + 2) + cell.x + 1] as usize
    }
}
