//! A game with a safe first click, hints and an overlay of chances.

use std::time::Duration;

use crate::cli::Failure;
use crate::cli::puzzles::mines::board::Glyph;
use crate::cli::puzzles::mines::{analyze, generate};
use crate::components::Counter;
use crate::puzzles::mines::{
    Cell, Chances, Deal, Game, Player, Position, Rule, Size, Square, Status,
};
use crate::{Limits, Stop};

/// What the player can do.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// Opens a hidden cell, or chords a revealed one.
    Open(Cell),
    Flag(Cell),
    Chord(Cell),
    Hint,
    Overlay,
    NewGame,
}

pub(super) struct Session {
    blank: Position,
    mines: usize,
    rule: Rule,
    no_guess: bool,
    seed: u64,
    /// The field is dealt at the first click.
    game: Option<Game>,
    wants_overlay: bool,
    overlay: Option<Chances>,
    /// The cell of the last move or hint.
    pub(super) cursor: Cell,
    /// What the last move had to say.
    pub(super) message: String,
}

impl Session {
    pub(super) fn new(
        size: Size,
        mines: usize,
        rule: Rule,
        no_guess: bool,
        seed: u64,
    ) -> Result<Self, Failure> {
        if no_guess && rule == Rule::Classic {
            return Err(
                "--no-guess needs a zero to start from, so it cannot go with --rule classic".into(),
            );
        }
        Deal::starting(size, mines, Cell::new(0, 0), Rule::Classic)?;
        Ok(Self {
            blank: Position::hidden(size).with_mines(Some(mines)),
            mines,
            rule,
            no_guess,
            seed,
            game: None,
            wants_overlay: false,
            overlay: None,
            cursor: rule.best_start(size),
            message: String::new(),
        })
    }

    pub(super) fn position(&self) -> &Position {
        self.game.as_ref().map_or(&self.blank, Game::position)
    }

    pub(super) fn status(&self) -> Status {
        self.game.as_ref().map_or(Status::Playing, Game::status)
    }

    pub(super) fn overlay(&self) -> Option<&Chances> {
        self.overlay.as_ref()
    }

    pub(super) fn headline(&self) -> String {
        let flags =
            self.position().squares().iter().filter(|&&square| square == Square::Flag).count();
        let standing = match self.status() {
            Status::Playing => format!("Mines left: {}", self.mines as isize - flags as isize),
            Status::Won => "You won!".into(),
            Status::Lost(cell) => format!("You lost: {cell} was a mine."),
        };
        format!("{standing} (seed {})", self.seed)
    }

    /// What a cell shows. The end of the game shows the mines, and `!` for a wrong flag.
    pub(super) fn glyph(&self, cell: Cell) -> Glyph {
        let square = self.position()[cell];
        let ended = self.game.as_ref().filter(|game| game.status() != Status::Playing);
        match (square, ended.map(|game| game.field().number(cell))) {
            (Square::Hidden, Some(None)) if self.status() == Status::Won => {
                Glyph::of(Square::Flag, None)
            }
            (Square::Hidden, Some(None)) => Glyph::mine(),
            (Square::Flag, Some(Some(_))) => Glyph { text: "!".into(), ..Glyph::of(square, None) },
            _ => Glyph::of(square, self.overlay.as_ref().and_then(|chances| chances.of(cell))),
        }
    }

    #[inline]
    pub(super) fn make(&mut self, step: Move) {
        self.message.clear();
        if let Err(failure) = self.apply(step).and_then(|()| self.refresh_overlay()) {
            self.message = format!("Sorry: {failure}.");
        }
    }

    #[inline]
    fn apply(&mut self, step: Move) -> Result<(), Failure> {
        if let Move::Open(cell) | Move::Flag(cell) | Move::Chord(cell) = step {
            self.cursor = cell;
        }
        match (step, &mut self.game) {
            (Move::Open(cell), None) => self.deal(cell)?.open(cell),
            (Move::Open(cell), Some(game)) if game.position()[cell] == Square::Hidden => {
                game.open(cell);
            }
            (Move::Open(cell) | Move::Chord(cell), Some(game)) => game.chord(cell),
            (Move::Flag(cell), Some(game)) => game.toggle_flag(cell),
            (Move::Flag(_) | Move::Chord(_) | Move::Hint, None) => {
                self.message = "Open any cell: the first one is safe.".into();
            }
            (Move::Hint, Some(game)) if game.status() != Status::Playing => {}
            (Move::Hint, Some(_)) => self.hint()?,
            (Move::Overlay, _) => self.wants_overlay = !self.wants_overlay,
            (Move::NewGame, _) => (self.game, self.seed) = (None, self.seed.wrapping_add(1)),
        }
        Ok(())
    }

    /// On a board too full for a zero, the first click is only safe.
    #[inline]
    fn deal(&mut self, start: Cell) -> Result<&mut Game, Failure> {
        let deal = |rule| Deal::starting(self.blank.size(), self.mines, start, rule);
        let deal = deal(self.rule).or_else(|_| deal(Rule::Classic))?;
        let field = if self.no_guess {
            generate::without_guesses(&deal, self.seed, patient_counter())?
        } else {
            deal.field(self.seed)
        };
        Ok(self.game.insert(Game::new(field)))
    }

    /// The player's flags may be wrong, so no help relies on them.
    fn unflagged(&self) -> Position {
        let mut position = self.position().clone();
        for cell in position.size().cells().filter(|&cell| self.position()[cell] == Square::Flag) {
            position[cell] = Square::Hidden;
        }
        position
    }

    #[inline]
    fn hint(&mut self) -> Result<(), Stop> {
        let (position, mut counter) = (self.unflagged(), patient_counter());
        let deductions = position.deductions(&mut counter)?.unwrap_or_default();
        if let Some(safe) = deductions.iter().find(|deduction| !deduction.is_mine) {
            self.cursor = safe.cell;
            self.message = format!("{} is safe: {}.", safe.cell, analyze::reason(&position, safe));
        } else if let Some(guess) =
            Player::new(counter).advise(&position)?.and_then(|advice| advice.guess)
        {
            let (cell, risk) = (guess.cell, 100.0 * guess.risk);
            self.cursor = cell;
            self.message =
                format!("Nothing is safe. Try {cell}, at a risk of {risk:.1}%: {}.", guess.motive);
        }
        Ok(())
    }

    #[inline]
    fn refresh_overlay(&mut self) -> Result<(), Failure> {
        self.overlay = None;
        if self.wants_overlay && self.game.is_some() && self.status() == Status::Playing {
            self.overlay = self.unflagged().chances(&mut patient_counter())?;
        }
        Ok(())
    }
}

/// A counter that works for as long as a person will wait.
fn patient_counter() -> Counter {
    Counter::new(Limits::default().time(Duration::from_secs(5)).memory(1 << 30))
}
