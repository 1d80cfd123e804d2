//! A player that sees only the position.
//!
//! It opens every cell that counting proves safe. When there is none, it tries in turn:
//!
//! 1. `endgame`: an exact search, of a region that nothing else can shed light on, or of the whole
//!    board once few layouts are left.
//! 2. `swaps`: a 50/50 that no clue will ever settle, since the sooner it is taken, the sooner it
//!    tells something.
//! 3. `lookahead`: the cell with the best chance of surviving this move and the next.

mod endgame;
mod layouts;
mod lookahead;
mod survey;
mod swaps;

use std::fmt;

use super::clues::Clues;
use super::{Cell, Game, Position, Square, Status};
use crate::Stop;
use crate::components::Counter;
use survey::Survey;

/// What to do in a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The hidden cells that are certainly safe, row by row.
    pub safe: Vec<Cell>,
    /// The hidden cells that are certainly mines, row by row.
    pub mines: Vec<Cell>,
    /// The cell to try, if none is safe and some are in doubt.
    pub guess: Option<Guess>,
}

/// A cell that may be a mine, and why it is the one to try.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// The cell.
    pub cell: Cell,
    /// The probability that it is a mine.
    pub risk: f64,
    /// Why it beats the others.
    pub motive: Motive,
}

/// Why a [`Guess`] was chosen. It displays as a phrase.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motive {
    /// With perfect play from here the game is won with this probability, and no move does better.
    Endgame(f64),
    /// Nothing can shed light on the cell's region, which perfect play clears with this probability.
    Region(f64),
    /// No clue will ever tell the cell from another that is at least as risky.
    Unavoidable,
    /// It has the best prospects over two moves.
    Lookahead {
        /// The probability of surviving this move and the next.
        survival: f64,
        /// The probability that it is safe and proves another cell safe.
        progress: f64,
    },
    /// No cell is safer.
    Safest,
}

impl fmt::Display for Motive {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        match *self {
            Self::Endgame(wins) => {
                write!(out, "perfect play from it wins {}, and no move does better", percent(wins))
            }
            Self::Region(wins) => write!(
                out,
                "nothing can shed light on its region, which perfect play from it clears in {} of layouts",
                percent(wins)
            ),
            Self::Unavoidable => {
                out.write_str("no clue will ever settle it, so it is best tried now")
            }
            Self::Lookahead { survival, progress } => write!(
                out,
                "it has the best prospects: {} to survive two moves, {} to prove another cell safe",
                percent(survival),
                percent(progress)
            ),
            Self::Safest => out.write_str("no cell is safer"),
        }
    }
}

/// Chooses moves. It is shown only [`Position`]s, so it cannot cheat, and its choice depends on
/// nothing else.
///
/// ```
/// use statewalk::puzzles::mines::{Cell, Player, Position};
///
/// let position: Position = "3x2x2\n???\n121".parse()?;
/// let advice = Player::default().advise(&position)?.expect("a layout fits");
/// assert_eq!(advice.safe, [Cell::new(1, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Player {
    counter: Counter,
}

impl Player {
    /// A player that thinks with `counter`, within its limits.
    pub fn new(counter: Counter) -> Self {
        Self { counter }
    }

    /// Gives the counter back, with its statistics.
    pub fn into_counter(self) -> Counter {
        self.counter
    }

    /// What to do, or `None` if no layout fits. Flags are taken to be right.
    ///
    /// # Errors
    /// If a limit is reached.
    #[inline]
    pub fn advise(&mut self, position: &Position) -> Result<Option<Advice>, Stop> {
        let Some(mut advice) = Advice::certain(position, &mut self.counter)? else {
            return Ok(None);
        };
        if advice.safe.is_empty() {
            let mut flagged = position.clone();
            advice.mines.iter().for_each(|&mine| flagged[mine] = Square::Flag);
            advice.guess = self.guess(&flagged)?;
        }
        Ok(Some(advice))
    }

    /// Chooses among hidden cells that are all in doubt.
    #[inline]
    fn guess(&mut self, position: &Position) -> Result<Option<Guess>, Stop> {
        let Some(mut survey) = Survey::of(position, &mut self.counter)? else {
            return Ok(None);
        };
        let (variable, motive) = if let Some(choice) = endgame::in_sealed_region(&survey)? {
            choice
        } else {
            let stakes = swaps::stakes(&mut survey)?;
            match stakes.unavoidable {
                Some(variable) => (variable, Motive::Unavoidable),
                None => match endgame::on_whole_board(&survey)? {
                    Some(choice) => choice,
                    None => lookahead::choose(&mut survey, &stakes.lost_anyway)?,
                },
            }
        };
        Ok(Some(Guess { cell: survey.clues.cells[variable], risk: survey.risk(variable), motive }))
    }
}

impl Advice {
    /// The certain part of the advice, or `None` if no layout fits.
    #[inline]
    pub(super) fn certain(
        position: &Position,
        counter: &mut Counter,
    ) -> Result<Option<Self>, Stop> {
        let clues = Clues::of(position);
        Ok(counter.odds(&clues.system)?.map(|odds| {
            let mut advice = Self { safe: Vec::new(), mines: Vec::new(), guess: None };
            for (variable, &cell) in clues.cells.iter().enumerate() {
                match odds.certain(variable) {
                    Some(true) => advice.mines.push(cell),
                    Some(false) => advice.safe.push(cell),
                    None => {}
                }
            }
            advice
        }))
    }
}

impl Game {
    /// Flags the mines and opens the cells that `advice` names.
    #[inline]
    pub fn follow(&mut self, advice: &Advice) {
        advice.mines.iter().for_each(|&mine| self.toggle_flag(mine));
        let guess = advice.guess.map(|guess| guess.cell);
        advice.safe.iter().copied().chain(guess).for_each(|cell| self.open(cell));
    }

    /// Lets `player` play on until the game ends, or until wrong flags leave it without a move.
    ///
    /// # Errors
    /// If the player reaches a limit.
    #[inline]
    pub fn play_out(&mut self, player: &mut Player) -> Result<(), Stop> {
        player.counter.poll()?;
        while self.status() == Status::Playing
            && let Some(advice) = player.advise(self.position())?
            && (advice.guess.is_some() || !advice.safe.is_empty())
        {
            self.follow(&advice);
        }
        Ok(())
    }
}
