//! Heuristics that are looked up in a table: pattern databases for puzzles with one set of goals,
//! and [`Landmarks`] for many searches between the states of one graph.
//!
//! An [`Abstraction`] overlooks part of each state, which leaves a puzzle small enough to solve in
//! full. A [`Builder`] does that, backward from the goals, and the [`PatternDatabase`] keeps every
//! distance. No real solution is cheaper than its abstract one, so the distances are a heuristic.
//!
//! ```
//! use statewalk::heuristics::{Abstraction, Builder};
//! use statewalk::prelude::*;
//!
//! /// Turn three dials of ten digits to 000, one notch at a time.
//! struct Lock {
//!     start: [u8; 3],
//!     goal: [u8; 3],
//! }
//!
//! impl SearchProblem for Lock {
//!     type State = [u8; 3];
//!     type Action = ();
//!     type Cost = u32;
//!
//!     fn starts(&self) -> impl IntoIterator<Item = [u8; 3]> {
//!         [self.start]
//!     }
//!     fn successors(&self, &dials: &[u8; 3]) -> impl IntoIterator<Item = ((), [u8; 3])> {
//!         [(0, 1), (0, 9), (1, 1), (1, 9), (2, 1), (2, 9)].map(|(dial, notches)| {
//!             let mut next = dials;
//!             next[dial] = (next[dial] + notches) % 10;
//!             ((), next)
//!         })
//!     }
//!     fn is_goal(&self, dials: &[u8; 3]) -> bool {
//!         *dials == self.goal
//!     }
//!     fn reversed(&self) -> Option<impl SearchProblem<State = [u8; 3], Cost = u32>> {
//!         // Each step can be taken back, so only the ends change places.
//!         Some(Lock { start: self.goal, goal: self.start })
//!     }
//! }
//!
//! struct FirstTwoDials;
//!
//! impl Abstraction<[u8; 3]> for FirstTwoDials {
//!     fn identity(&self) -> String {
//!         "lock, dials 0 and 1".into()
//!     }
//!     fn size(&self) -> usize {
//!         100
//!     }
//!     fn index(&self, dials: &[u8; 3]) -> usize {
//!         usize::from(dials[0] * 10 + dials[1])
//!     }
//! }
//!
//! let lock = Lock { start: [3, 8, 5], goal: [0; 3] };
//! let database = Builder::new().build(&lock, FirstTwoDials)?;
//! let estimate: u32 = database.estimate(&lock.start);
//! assert_eq!(estimate, 3 + 2);
//! # Ok::<(), statewalk::Interrupt>(())
//! ```

mod abstraction;
mod builder;
mod database;
mod file;
mod flood;
mod landmarks;
mod numbered;
mod relaxation;

pub use abstraction::Abstraction;
pub use builder::Builder;
pub use database::PatternDatabase;
pub use file::LoadError;
pub use landmarks::Landmarks;
