//! Fields that can be cleared by deduction alone.

use rand_pcg::Pcg64;

use super::deal::sequence;
use super::{Advice, Cell, Deal, Field, Game, Square, Status};
use crate::Stop;
use crate::components::Counter;
use crate::support::random::Dice;

/// The mines that may be moved before giving up, beyond one for every four cells.
const PATIENCE: usize = 5000;

impl Deal {
    /// A field that deduction clears from the start, or from the top left if the deal has none.
    ///
    /// It plays a random field and moves a mine wherever it would have to guess, until a whole game
    /// from the start has been won without a move. The same seed gives the same field.
    ///
    /// ```
    /// use statewalk::components::Counter;
    /// use statewalk::puzzles::mines::{Cell, Deal, Rule, Size};
    ///
    /// let deal = Deal::starting(Size::new(9, 9)?, 10, Cell::new(4, 4), Rule::Opening)?;
    /// assert_eq!(deal.field_without_guesses(1, &mut Counter::default())?.mines().count(), 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the counter reaches a limit, or with [`Stop::GaveUp`] if no such field turns up.
    #[inline]
    pub fn field_without_guesses(&self, seed: u64, counter: &mut Counter) -> Result<Field, Stop> {
        let mut dice = sequence(seed, 0);
        let mut game = self.begin(self.draw(&mut dice));
        let mut is_untouched = true;
        for _ in 0..PATIENCE + self.size.area() / 4 {
            deduce(&mut game, counter)?;
            (game, is_untouched) = match game.status() {
                Status::Won if is_untouched => return Ok(game.field().clone()),
                // Moving a mine changed numbers that earlier deductions used.
                Status::Won => (self.begin(game.field().clone()), true),
                _ => match self.loosen(&game, &mut dice) {
                    Some(field) => (resume(&game, self.begin(field)), false),
                    None => (self.begin(self.draw(&mut dice)), true),
                },
            };
        }
        Err(Stop::GaveUp)
    }

    #[inline]
    fn begin(&self, field: Field) -> Game {
        let mut game = Game::new(field);
        game.open(self.start.unwrap_or_default());
        game
    }

    /// Moves a mine from where the game is stuck to where it has not yet looked, if there is room.
    #[inline]
    fn loosen(&self, game: &Game, dice: &mut Dice<Pcg64>) -> Option<Field> {
        let (field, position) = (game.field(), game.position());
        let is_hidden = |cell: Cell| position[cell] == Square::Hidden;
        let is_seen =
            |cell| self.size.neighbours(cell).any(|c| matches!(position[c], Square::Clue(_)));
        let mut pick = |cells: &[Cell], preferred: &dyn Fn(Cell) -> bool| {
            let best: Vec<Cell> = cells.iter().copied().filter(|&cell| preferred(cell)).collect();
            let cells = if best.is_empty() { cells } else { &best };
            cells.get(dice.index(cells.len())).copied()
        };
        let is_in_the_way = |&mine: &Cell| {
            is_seen(mine) && (is_hidden(mine) || self.size.neighbours(mine).any(is_hidden))
        };
        let from = pick(&field.mines().filter(is_in_the_way).collect::<Vec<_>>(), &is_hidden)?;
        let empty: Vec<Cell> =
            self.room.iter().copied().filter(|&c| field.number(c).is_some()).collect();
        let to = pick(&empty, &|cell| is_hidden(cell) && !is_seen(cell))?;
        Some(Field::new(self.size, field.mines().filter(|&mine| mine != from).chain([to])))
    }
}

/// Plays every move that is certain.
#[inline]
fn deduce(game: &mut Game, counter: &mut Counter) -> Result<(), Stop> {
    counter.poll()?;
    while game.status() == Status::Playing
        && let Some(advice) = Advice::certain(game.position(), counter)?
    {
        game.follow(&advice);
        if advice.safe.is_empty() {
            break;
        }
    }
    Ok(())
}

/// Opens in a new game the cells that an old one had opened, unless they are mines now.
#[inline]
fn resume(old: &Game, mut new: Game) -> Game {
    for cell in old.field().size().cells() {
        if matches!(old.position()[cell], Square::Clue(_)) && new.field().number(cell).is_some() {
            new.open(cell);
        }
    }
    new
}
