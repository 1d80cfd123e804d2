//! The Manhattan distance, and a cursor that keeps it up to date without a branch.

use std::array;
use std::borrow::Borrow;

use super::slides::{ARRIVALS, Slide, Slides};
use super::{Board, Direction, Word};
use crate::Cursor;

/// The sum over the tiles of the rows and columns between each and its place.
#[derive(Clone, Debug)]
pub(super) struct Manhattan<W: Word> {
    goal: Board<W>,
    /// For each two cells in a row, the distance of any two tiles that stand on them.
    pairs: Box<[[u8; 1 << 10]; 13]>,
    /// The slides that may follow each [arrival](Slide::arrival).
    onward: Box<[[Slot<W>; 3]; ARRIVALS]>,
}

/// A slide, or a filler where the blank has fewer than three ways on.
#[derive(Clone, Copy, Debug)]
struct Slot<W> {
    slide: Slide<W>,
    /// What the slide adds to the distance, by the tile that moves.
    change: [i8; 32],
    arrival: u32,
    /// All ones for a filler, which turns its estimate into `MAX`.
    filler: u32,
}

impl<W: Word> Slot<W> {
    fn new(slide: Slide<W>, distances: &Distances) -> Self {
        let (before, after) = (&distances[slide.to as usize], &distances[slide.from as usize]);
        let change = array::from_fn(|tile| after[tile] as i8 - before[tile] as i8);
        Self { slide, change, arrival: slide.arrival().into(), filler: 0 }
    }

    #[inline(always)]
    fn offer(&self, here: Position<W>, offer: &mut impl FnMut(Position<W>, u32, u32)) {
        let (tile, board) = self.slide.make(here.board);
        let estimate = here.estimate.wrapping_add_signed(self.change[tile].into()) | self.filler;
        offer(Position { board, arrival: self.arrival, estimate }, 1, estimate);
    }
}

/// How far each tile is from its place, by cell and tile; zero for the blank and off the board.
pub(super) type Distances = [[u8; 32]; 26];

pub(super) fn distances<W: Word>(goal: Board<W>) -> Distances {
    let (width, cells) = (goal.width(), goal.cells());
    let mut distances = [[0; 32]; 26];
    for (home, tile) in goal.tiles().enumerate().filter(|&(_, tile)| tile != 0) {
        for (cell, by_tile) in distances.iter_mut().enumerate().take(cells) {
            let apart =
                (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width);
            by_tile[usize::from(tile)] = apart as u8;
        }
    }
    distances
}

impl<W: Word> Manhattan<W> {
    pub(super) fn new(goal: Board<W>, slides: &Slides<W>) -> Self {
        let distances = distances(goal);
        let mut pairs = Box::new([[0; 1 << 10]; 13]);
        for (pair, [first, second]) in pairs.iter_mut().zip(distances.as_chunks().0) {
            for (tiles, sum) in pair.iter_mut().enumerate().take(1 << (2 * W::BITS)) {
                *sum = first[tiles % (1 << W::BITS)] + second[tiles >> W::BITS];
            }
        }

        let filler = Slot { filler: u32::MAX, ..Slot::new(slides.from(0)[0], &distances) };
        let mut onward = Box::new([[filler; 3]; ARRIVALS]);
        for (arrival, slots) in (0..4 * goal.cells() as u8).zip(onward.iter_mut()) {
            for (slot, &slide) in slots.iter_mut().zip(slides.after(arrival)) {
                *slot = Slot::new(slide, &distances);
            }
        }
        Self { goal, pairs, onward }
    }

    #[inline(always)]
    pub(super) fn estimate(&self, Board(word): Board<W>) -> u32 {
        let distance = |pair: usize| self.pairs[pair][word.bits(pair * 2 * W::BITS, 2 * W::BITS)];
        (0..W::FIELDS.div_ceil(2)).map(distance).sum::<u8>().into()
    }

    pub(super) fn cursor(&self, board: Board<W>) -> impl Cursor<Board<W>, Direction, u32> {
        let here = Position { board, arrival: 0, estimate: self.estimate(board) };
        ManhattanCursor { goal: self.goal, onward: &self.onward, here }
    }
}

/// All that a cursor knows. A move is the position that it leads to, so nothing needs undoing.
#[derive(Clone, Copy)]
struct Position<W> {
    board: Board<W>,
    arrival: u32,
    estimate: u32,
}

struct ManhattanCursor<'m, W> {
    goal: Board<W>,
    onward: &'m [[Slot<W>; 3]; ARRIVALS],
    here: Position<W>,
}

#[cold]
fn first_slots<W: Word>(board: Board<W>, goal: Board<W>) -> Vec<Slot<W>> {
    let (distances, size) = (distances(goal), [goal.width(), goal.height()]);
    Slide::all_from(board.blank(), size).map(|slide| Slot::new(slide, &distances)).collect()
}

impl<W: Word> Cursor<Board<W>, Direction, u32> for ManhattanCursor<'_, W> {
    type Move = Position<W>;

    fn state(&self) -> impl Borrow<Board<W>> {
        self.here.board
    }

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.here.estimate == 0
    }

    #[inline(always)]
    fn moves(&mut self, last: Option<&Position<W>>, mut offer: impl FnMut(Position<W>, u32, u32)) {
        let here = self.here;
        if last.is_some() {
            let [first, second, third] = &self.onward[here.arrival as usize % ARRIVALS];
            first.offer(here, &mut offer);
            second.offer(here, &mut offer);
            third.offer(here, &mut offer);
        } else {
            for slot in first_slots(here.board, self.goal) {
                slot.offer(here, &mut offer);
            }
        }
    }

    fn action(&self, step: &Position<W>) -> Direction {
        Direction::of_arrival(step.arrival as u8)
    }

    #[inline(always)]
    fn apply(&mut self, step: &mut Position<W>) -> bool {
        // By fields: one wide load of what was just stored in pieces would stall.
        (self.here.board, self.here.arrival) = (step.board, step.arrival);
        self.here.estimate = step.estimate;
        true
    }

    #[inline(always)]
    fn undo(&mut self, _: &mut Position<W>) {}
}
