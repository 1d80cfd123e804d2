//! The knight and other leapers on a board of any size.
//!
//! A [`Board`] says where a [`Leaper`] may stand. On it, a [`Route`] is the shortest way between
//! two [`Square`]s, and a [`Treasure`] hunt the shortest way over several, which a [`Diagram`] can
//! describe. A [`Tour`] visits every square once; on a small board, [`TourSearch`] counts them.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk::puzzles::knight::{Board, Route};
//!
//! let route = Route::new(&Board::default(), "g2".parse()?, "a8".parse()?)?;
//! assert_eq!(Bfs::default().solve(&route).solution().unwrap().cost(), 4);
//! # Ok::<(), statewalk::puzzles::knight::BoardError>(())
//! ```

mod board;
mod diagram;
mod error;
mod leaper;
mod route;
mod square;
mod tour;
mod treasure;

pub use board::Board;
pub use diagram::Diagram;
pub use error::BoardError;
pub use leaper::Leaper;
pub use route::Route;
pub use square::Square;
pub use tour::{Tour, TourReport, TourSearch, Trail};
pub use treasure::{Hunt, Treasure};
