//! The rules of play.

use super::{Cell, Field, Position, Square};
use crate::{Bfs, Solver, from_fn};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There are safe cells left to open.
    Playing,
    /// Every safe cell is open.
    Won,
    /// This mine was opened.
    Lost(Cell),
}

/// A field and what has been seen of it. Moves do nothing off the board or after the end.
///
/// ```
/// use statewalk::puzzles::mines::{Cell, Field, Game, Size, Status};
///
/// let mut game = Game::new(Field::new(Size::new(4, 2)?, [Cell::new(3, 0)]));
/// game.open(Cell::new(0, 0));
/// game.toggle_flag(Cell::new(3, 0));
/// assert_eq!(game.position().to_string(), "001F\n001?");
/// game.chord(Cell::new(2, 0));
/// assert_eq!(game.status(), Status::Won);
/// # Ok::<(), statewalk::puzzles::mines::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    field: Field,
    position: Position,
    safe_left: usize,
    exploded: Option<Cell>,
}

impl Game {
    /// A game with nothing revealed.
    #[inline]
    pub fn new(field: Field) -> Self {
        let (size, mines) = (field.size(), field.mines().count());
        let position = Position::hidden(size).with_mines(Some(mines));
        Self { field, position, safe_left: size.area() - mines, exploded: None }
    }

    /// What the player sees, wrong flags and all.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Where the mines are.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Whether the game goes on.
    pub fn status(&self) -> Status {
        match self.exploded {
            Some(cell) => Status::Lost(cell),
            None if self.safe_left == 0 => Status::Won,
            None => Status::Playing,
        }
    }

    /// Opens a hidden cell. A zero opens its neighbours too, but for those with flags.
    #[inline]
    pub fn open(&mut self, cell: Cell) {
        if self.playable(cell) != Some(Square::Hidden) {
            return;
        }
        match self.field.number(cell) {
            None => self.exploded = Some(cell),
            Some(0) => self.opening(cell).into_iter().for_each(|cell| self.reveal(cell)),
            Some(_) => self.reveal(cell),
        }
    }

    /// Puts a flag on a hidden cell, or takes it off.
    pub fn toggle_flag(&mut self, cell: Cell) {
        match self.playable(cell) {
            Some(Square::Hidden) => self.position[cell] = Square::Flag,
            Some(Square::Flag) => self.position[cell] = Square::Hidden,
            _ => {}
        }
    }

    /// Opens the other neighbours of a clue that has as many flags around it as it says.
    #[inline]
    pub fn chord(&mut self, cell: Cell) {
        if let Some(Square::Clue(mines)) = self.playable(cell)
            && self.position.around(cell, Square::Flag).count() == usize::from(mines)
        {
            self.field.size().neighbours(cell).for_each(|neighbour| self.open(neighbour));
        }
    }

    fn playable(&self, cell: Cell) -> Option<Square> {
        let is_live = self.status() == Status::Playing && self.field.size().contains(cell);
        is_live.then(|| self.position[cell])
    }

    /// The hidden cells that a chain of zeros leads to: the goals of a search in which all are goals.
    #[inline]
    fn opening(&self, zero: Cell) -> Vec<Cell> {
        let spread = |&cell: &Cell| {
            let is_zero = self.field.number(cell) == Some(0);
            self.position.around(cell, Square::Hidden).take(if is_zero { 8 } else { 0 })
        };
        let opening = from_fn(zero, spread, |_| true);
        Solver::new(Bfs::default()).solutions(&opening).goals().map_while(Result::ok).collect()
    }

    fn reveal(&mut self, cell: Cell) {
        if let Some(mines) = self.field.number(cell) {
            self.position[cell] = Square::Clue(mines);
            self.safe_left -= 1;
        }
    }
}
