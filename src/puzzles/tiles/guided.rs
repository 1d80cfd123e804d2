//! The puzzle under a heuristic that knows how tiles get in each other's way.

use std::borrow::Borrow;

use super::conflicts::Conflicts;
use super::databases::Readers;
use super::incremental::{Incremental, Notes};
use super::slides::{Slide, Slides};
use super::{Board, Databases, Direction, Tiles, Word};
use crate::{Cursor, DenseIndex, SearchProblem};

/// [`Tiles`] with another heuristic: each step takes longer, and far fewer are needed.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::puzzles::tiles::{Board, Goal, GuidedTiles, Tiles};
///
/// let board: Board = Board::new(&[3, 2, 1, 5, 4, 6, 7, 8, 0])?;
/// let tiles = Tiles::new(board, Goal::BlankLast);
/// assert_eq!(tiles.heuristic(&board), 6);
/// assert_eq!(GuidedTiles::linear_conflict(tiles).heuristic(&board), 12);
/// # Ok::<(), statewalk::puzzles::tiles::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GuidedTiles<W: Word = u64> {
    tiles: Tiles<W>,
    guide: Guide<Box<Conflicts<W>>, Databases>,
}

#[derive(Clone, Debug)]
enum Guide<C, D> {
    Conflicts(C),
    Databases(D),
}

impl<W: Word> GuidedTiles<W> {
    /// Keeps the Manhattan distance, so that one type can serve for every heuristic.
    pub fn manhattan(tiles: Tiles<W>) -> Self {
        Self { guide: Guide::Conflicts(Box::new(Conflicts::ignored(tiles.goal()))), tiles }
    }

    /// Adds two slides to the Manhattan distance for each tile that must leave its own row or
    /// column to let others of that line pass.
    pub fn linear_conflict(tiles: Tiles<W>) -> Self {
        Self { guide: Guide::Conflicts(Box::new(Conflicts::new(tiles.goal()))), tiles }
    }

    /// Looks the estimate up in `databases`, which it shares, unless they are for another size or
    /// another goal.
    pub fn databases(tiles: Tiles<W>, databases: &Databases) -> Option<Self> {
        let side = databases.side();
        let fits = databases.goal().board::<u128>(side, side).repack() == Some(tiles.goal());
        fits.then(|| Self { guide: Guide::Databases(databases.clone()), tiles })
    }

    /// The puzzle itself.
    pub fn tiles(&self) -> &Tiles<W> {
        &self.tiles
    }

    fn notes(&self, board: Board<W>) -> Notes<W> {
        match &self.guide {
            Guide::Conflicts(conflicts) => conflicts.notes(board),
            Guide::Databases(databases) => databases.notes(board),
        }
    }
}

impl<W: Word> SearchProblem for GuidedTiles<W> {
    type State = Board<W>;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board<W>> {
        self.tiles.starts()
    }

    #[inline(always)]
    fn successors(&self, board: &Board<W>) -> impl IntoIterator<Item = (Direction, Board<W>)> {
        self.tiles.successors(board)
    }

    #[inline(always)]
    fn is_goal(&self, board: &Board<W>) -> bool {
        self.tiles.is_goal(board)
    }

    fn heuristic(&self, board: &Board<W>) -> u32 {
        self.notes(*board).estimate()
    }

    fn dense_index(&self) -> Option<impl DenseIndex<Board<W>>> {
        self.tiles.dense_index()
    }

    fn cursor(&self, board: Board<W>) -> impl Cursor<Board<W>, Direction, u32> {
        let guide = match &self.guide {
            Guide::Conflicts(conflicts) => Guide::Conflicts(&**conflicts),
            Guide::Databases(databases) => Guide::Databases(databases.readers()),
        };
        let here = Position { board, notes: self.notes(board), arrival: 0 };
        GuidedCursor { slides: &self.tiles.slides, goal: self.tiles.goal(), guide, here }
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Board<W>, Cost = u32>> {
        // Databases know the way to their own goal only.
        let plain = matches!(&self.guide, Guide::Conflicts(conflicts) if conflicts.are_ignored());
        let guide = if plain { Self::manhattan } else { Self::linear_conflict };
        Some(guide(self.tiles.backward()))
    }

    fn max_step_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

/// All that a cursor knows. A move is the position that it leads to, so nothing needs undoing.
#[derive(Clone, Copy)]
struct Position<W> {
    board: Board<W>,
    notes: Notes<W>,
    arrival: u8,
}

impl<W: Word> Position<W> {
    #[inline(always)]
    fn offer_each(
        self,
        slides: &[Slide<W>],
        heuristic: &impl Incremental<W>,
        mut offer: impl FnMut(Self, u32, u32),
    ) {
        for slide in slides {
            let (tile, board) = slide.make(self.board);
            let notes = heuristic.after(self.notes, slide, tile);
            offer(Self { board, notes, arrival: slide.arrival() }, 1, notes.estimate());
        }
    }
}

struct GuidedCursor<'p, W> {
    slides: &'p Slides<W>,
    goal: Board<W>,
    guide: Guide<&'p Conflicts<W>, Readers<'p>>,
    here: Position<W>,
}

impl<W: Word> Cursor<Board<W>, Direction, u32> for GuidedCursor<'_, W> {
    type Move = Position<W>;

    fn state(&self) -> impl Borrow<Board<W>> {
        self.here.board
    }

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.here.board == self.goal
    }

    #[inline(always)]
    fn moves(&mut self, last: Option<&Position<W>>, offer: impl FnMut(Position<W>, u32, u32)) {
        let slides = match last {
            Some(_) => self.slides.after(self.here.arrival),
            None => self.slides.from(self.here.board.blank()),
        };
        match &self.guide {
            Guide::Conflicts(conflicts) => self.here.offer_each(slides, *conflicts, offer),
            Guide::Databases(readers) => self.here.offer_each(slides, readers, offer),
        }
    }

    fn action(&self, step: &Position<W>) -> Direction {
        Direction::of_arrival(step.arrival)
    }

    #[inline(always)]
    fn apply(&mut self, step: &mut Position<W>) -> bool {
        self.here = *step;
        true
    }

    #[inline(always)]
    fn undo(&mut self, _: &mut Position<W>) {}
}
