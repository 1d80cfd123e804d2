//! Splits the tiles into groups, and finds the one pattern that mirror images of a group share.

use std::sync::Arc;

use super::placements::{Cells, Placements, region};
use super::word::Packed;
use super::{Board, Direction, Goal};
use crate::SearchProblem;
use crate::heuristics::Abstraction;
use crate::support::bits::set_bits;

/// The group of each cell's tile, row by row, when the blank is first. Tiles that end close together get in
/// each other's way the most, and groups of one shape share a table.
fn partition(side: usize) -> &'static [u8] {
    match side {
        3 => b".aa baa bbb",
        4 => b".abb aabb aabb accc",
        _ => b".aabb aaabb deeeb ddecc ddccc",
    }
}

/// One of the eight ways to turn or mirror a square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry {
    side: usize,
    number: u8,
}

impl Symmetry {
    const TRANSPOSE: u8 = 1;
    const FLIP_ROWS: u8 = 2;
    const FLIP_COLUMNS: u8 = 4;

    pub(super) fn cell(self, cell: usize) -> usize {
        let Self { side, number } = self;
        let flip = |line: usize, flag| if number & flag == 0 { line } else { side - 1 - line };
        let row = flip(cell / side, Self::FLIP_ROWS);
        let column = flip(cell % side, Self::FLIP_COLUMNS);
        if number & Self::TRANSPOSE == 0 { row * side + column } else { column * side + row }
    }

    pub(super) fn direction(self, direction: Direction) -> Direction {
        let inner = self.side + 1;
        let image = direction.step(inner, [self.side; 2]).map(|cell| self.cell(cell));
        let leads_there = |it: &Direction| it.step(self.cell(inner), [self.side; 2]) == image;
        Direction::ALL.into_iter().find(leads_there).expect("neighbours stay neighbours")
    }

    fn cells(self, set: Cells) -> Cells {
        set_bits(set).map(|cell| 1 << self.cell(cell)).sum()
    }
}

/// Where some tiles belong, and the first cell that the blank can reach while they are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    homes: Cells,
    blank: usize,
}

impl Shape {
    pub(super) fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }
}

/// Tiles whose slides are counted together.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// In the order of their homes in the shape.
    pub(super) tiles: Vec<u8>,
    pub(super) shape: Shape,
    /// Turns the board so that the tiles' homes make that shape.
    pub(super) symmetry: Symmetry,
}

impl Group {
    /// Two ways to split the tiles: the partition, and its reflection in the main diagonal.
    #[inline]
    pub(super) fn both_views(side: usize, goal: Goal) -> [Vec<Self>; 2] {
        let half_turn = Symmetry::FLIP_ROWS | Symmetry::FLIP_COLUMNS;
        let to_goal = if goal == Goal::BlankFirst { 0 } else { half_turn };
        let homes_of = |letter: u8| -> Cells {
            let letters = partition(side).iter().filter(|&&it| it != b' ');
            letters.enumerate().map(|(cell, &it)| Cells::from(it == letter) << cell).sum()
        };
        [to_goal, to_goal | Symmetry::TRANSPOSE].map(|number| {
            let groups = (b'a'..).map(homes_of).take_while(|&homes| homes != 0);
            let view = Symmetry { side, number };
            groups.map(|homes| Self::new(view.cells(homes), goal.board(side, side))).collect()
        })
    }

    #[inline]
    fn new(homes: Cells, goal: Board<u128>) -> Self {
        let side = goal.side();
        let images = (0..8).map(|number| {
            let symmetry = Symmetry { side, number };
            let homes = symmetry.cells(homes);
            let blank = region(side, homes, symmetry.cell(goal.blank())).trailing_zeros() as usize;
            (Shape { homes, blank }, symmetry)
        });
        let (shape, symmetry) = images.min_by_key(|&(shape, _)| shape).expect("there are eight");
        let mut cells: Vec<usize> = set_bits(homes).collect();
        cells.sort_by_key(|&cell| symmetry.cell(cell));
        let tiles = cells.into_iter().map(|cell| goal.0.field(cell)).collect();
        Self { tiles, shape, symmetry }
    }
}

/// The small puzzle of bringing one group home, in which other tiles slide for free.
///
/// Its states are the numbers of [`Placements`], so it is its own abstraction.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub(super) placements: Arc<Placements>,
    side: usize,
    pub(super) shape: Shape,
    goal: u32,
}

impl Pattern {
    pub(super) fn new(placements: Arc<Placements>, side: usize, shape: Shape) -> Self {
        let homes: Vec<u8> = set_bits(shape.homes).map(|cell| cell as u8).collect();
        Self { goal: placements.number(&homes, shape.blank), placements, side, shape }
    }

    /// Fit to be part of a file's name.
    pub(super) fn name(&self) -> String {
        let homes: Vec<_> = set_bits(self.shape.homes).map(|cell| cell.to_string()).collect();
        format!("tiles-{0}x{0}-cells-{1}-blank-{2}", self.side, homes.join("-"), self.shape.blank)
    }
}

impl SearchProblem for Pattern {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [self.goal]
    }

    #[inline(always)]
    fn successors(&self, &number: &u32) -> impl IntoIterator<Item = ((), u32)> {
        self.placements.neighbours(number).map(|next| ((), next))
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == self.goal
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = u32, Cost = u32>> {
        Some(self)
    }
}

impl Abstraction<u32> for Pattern {
    fn identity(&self) -> String {
        format!("{}, numbered by layout and order", self.name())
    }

    fn size(&self) -> usize {
        self.placements.size()
    }

    #[inline(always)]
    fn index(&self, &number: &u32) -> usize {
        number as usize
    }

    #[inline(always)]
    fn example(&self, index: usize) -> Option<u32> {
        Some(index as u32)
    }
}
