//! The puzzle as a search problem.

use super::manhattan::Manhattan;
use super::rank::Ranking;
use super::slides::Slides;
use super::{Board, Direction, Goal, Word};
use crate::{Cursor, DenseIndex, SearchProblem};

/// The fewest slides that put a board in order.
///
/// Its heuristic is the Manhattan distance; [`GuidedTiles`](super::GuidedTiles) has stronger ones.
/// A board that cannot reach its goal has no starts, so every engine says so at once.
#[derive(Clone, Debug)]
pub struct Tiles<W: Word = u64> {
    start: Board<W>,
    goal: Board<W>,
    worth_searching: bool,
    pub(super) slides: Slides<W>,
    heuristic: Manhattan<W>,
    ranking: Option<Ranking>,
}

impl<W: Word> Tiles<W> {
    /// The puzzle of leading `start` to `goal`, guided by the Manhattan distance.
    pub fn new(start: Board<W>, goal: Goal) -> Self {
        Self::between(start, goal.board(start.width(), start.height()), start.can_reach(goal))
    }

    fn between(start: Board<W>, goal: Board<W>, worth_searching: bool) -> Self {
        let slides = Slides::new(start);
        let (heuristic, ranking) = (Manhattan::new(goal, &slides), Ranking::new(start, goal));
        Self { start, goal, worth_searching, slides, heuristic, ranking }
    }

    pub(super) fn backward(&self) -> Self {
        Self::between(self.goal, self.start, self.worth_searching)
    }

    /// Leaves it to the engine to find out that a board is unsolvable, by visiting all that it
    /// reaches: 181,440 boards for 3x3, 239,500,800 for 4x3, and too many for 4x4.
    #[must_use]
    pub fn ignoring_parity(self) -> Self {
        Self { worth_searching: true, ..self }
    }

    /// The board to begin with.
    pub fn start(&self) -> Board<W> {
        self.start
    }

    /// The board to end with.
    pub fn goal(&self) -> Board<W> {
        self.goal
    }

    /// The boards one move from `board`. Unlike `successors`, the iterator does not borrow it.
    #[inline(always)]
    pub fn slides(&self, board: Board<W>) -> impl Iterator<Item = Board<W>> {
        self.slides.made_on(board).map(|(_, next)| next)
    }
}

impl<W: Word> SearchProblem for Tiles<W> {
    type State = Board<W>;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board<W>> {
        self.worth_searching.then_some(self.start)
    }

    #[inline(always)]
    fn successors(&self, &board: &Board<W>) -> impl IntoIterator<Item = (Direction, Board<W>)> {
        self.slides.made_on(board)
    }

    #[inline(always)]
    fn is_goal(&self, board: &Board<W>) -> bool {
        *board == self.goal
    }

    #[inline(always)]
    fn heuristic(&self, board: &Board<W>) -> u32 {
        self.heuristic.estimate(*board)
    }

    fn dense_index(&self) -> Option<impl DenseIndex<Board<W>>> {
        self.ranking
    }

    fn cursor(&self, start: Board<W>) -> impl Cursor<Board<W>, Direction, u32> {
        self.heuristic.cursor(start)
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Board<W>, Cost = u32>> {
        Some(self.backward())
    }

    fn max_step_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn is_undirected(&self) -> bool {
        true
    }
}
