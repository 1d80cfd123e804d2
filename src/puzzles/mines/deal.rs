//! Seeded random fields. A seed gives the same field in every version.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{BoardError, Cell, Field, Size};
use crate::support::random::Dice;

/// What the first click is promised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// It is not a mine.
    Classic,
    /// It is a zero.
    Opening,
}

impl Rule {
    /// A good first click: a corner, which is likeliest to be a zero, or a little way in when a zero
    /// is certain.
    pub fn best_start(self, size: Size) -> Cell {
        let inset = |side: usize| (side / 4).min(3);
        match self {
            Self::Classic => Cell::new(0, 0),
            Self::Opening => Cell::new(inset(size.width()), inset(size.height())),
        }
    }
}

/// A kind of random field: a board, a number of mines, and perhaps a start that is kept clear.
///
/// ```
/// use statewalk::puzzles::mines::{Cell, Deal, Rule, Size};
///
/// let start = Cell::new(3, 3);
/// let field = Deal::starting(Size::EXPERT, 99, start, Rule::Opening)?.field(7);
/// assert_eq!((field.mines().count(), field.number(start)), (99, Some(0)));
/// # Ok::<(), statewalk::puzzles::mines::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub(super) size: Size,
    pub(super) mines: usize,
    pub(super) start: Option<Cell>,
    /// The cells that may hold a mine.
    pub(super) room: Vec<Cell>,
}

impl Deal {
    /// Fields on which a mine may lie anywhere.
    ///
    /// # Errors
    /// If the mines do not fit.
    pub fn new(size: Size, mines: usize) -> Result<Self, BoardError> {
        Self { size, mines, start: None, room: size.cells().collect() }.checked()
    }

    /// Fields that keep the promise of `rule` to a first click on `start`.
    ///
    /// # Errors
    /// If `start` is not on the board, or the mines do not fit around it.
    pub fn starting(size: Size, mines: usize, start: Cell, rule: Rule) -> Result<Self, BoardError> {
        if !size.contains(start) {
            return Err(BoardError::OffBoard(start, size));
        }
        let may_hold = |&cell: &Cell| match rule {
            Rule::Classic => cell != start,
            Rule::Opening => !cell.is_near(start),
        };
        let room = size.cells().filter(may_hold).collect();
        Self { size, mines, start: Some(start), room }.checked()
    }

    fn checked(self) -> Result<Self, BoardError> {
        let (mines, room) = (self.mines, self.room.len());
        if mines <= room { Ok(self) } else { Err(BoardError::TooManyMines { mines, room }) }
    }

    /// The field of this seed. All fields of the kind are equally likely.
    pub fn field(&self, seed: u64) -> Field {
        self.draw(&mut sequence(seed, 0))
    }

    pub(super) fn draw(&self, dice: &mut Dice<Pcg64>) -> Field {
        let mut cells = self.room.clone();
        for drawn in 0..self.mines {
            let pick = drawn + dice.index(cells.len() - drawn);
            cells.swap(drawn, pick);
        }
        Field::new(self.size, cells[..self.mines].iter().copied())
    }
}

/// One of the independent sequences of a seed.
pub(super) fn sequence(seed: u64, number: u64) -> Dice<Pcg64> {
    let mut seeds = Pcg64::seed_from_u64(seed);
    seeds.advance(u128::from(number));
    Dice(Pcg64::seed_from_u64(seeds.next_u64()))
}
