//! Minesweeper: numbering fields, analysing positions, and playing.
//!
//! A [`Field`] is where the mines are, a [`Position`] is what a player sees, and a [`Game`] holds
//! both. A position's clues are a system for a [`Counter`](crate::components::Counter), which gives
//! its [`Chances`] and [`Deduction`]s, and a constraint problem for any engine, [`Layouts`]. The
//! [`Player`] chooses moves. With the `generators` feature, `Deal` makes seeded fields and `Autoplay`
//! measures the player on them.
//!
//! ```
//! use statewalk::components::Counter;
//! use statewalk::puzzles::mines::{Cell, Position};
//!
//! let position: Position = "4x2x2\n????\n112?".parse()?;
//! let chances = position.chances(&mut Counter::default())?.expect("a layout fits");
//! assert_eq!(chances.of(Cell::new(2, 0)), Some(0.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "generators")]
mod autoplay;
mod chances;
mod clues;
#[cfg(feature = "generators")]
mod deal;
mod deductions;
mod error;
mod field;
mod game;
mod model;
#[cfg(feature = "generators")]
mod no_guess;
mod numbering;
mod player;
mod position;
mod size;
mod text;

#[cfg(feature = "generators")]
pub use autoplay::{Autoplay, Score};
pub use chances::{Chances, Clash};
#[cfg(feature = "generators")]
pub use deal::{Deal, Rule};
pub use deductions::{Deduction, Proof};
pub use error::BoardError;
pub use field::Field;
pub use game::{Game, Status};
pub use model::Layouts;
pub use numbering::Numbering;
pub use player::{Advice, Guess, Motive, Player};
pub use position::{Position, Square};
pub use size::{Cell, Size};
pub use text::{FieldRows, Format, Row, Style, Symbols};
