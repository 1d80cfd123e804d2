//! Constraint problems: variables, their domains, and rules that narrow them.
//!
//! A [`ModelBuilder`] collects variables and constraints, and builds a [`Model`]. A model is a
//! [`SearchProblem`](crate::SearchProblem): its states are [`Domains`] from which no constraint
//! can remove a value, and its steps are the two sides of one [`Decision`]. So every engine solves
//! it, and [`Backtracking`](crate::Backtracking) does so in place. A rule of your own is a
//! [`Propagator`].
//!
//! ```
//! use statewalk::csp::{Model, Strength};
//!
//! // Three different digits, in rising order, that add up to 23.
//! let mut builder = Model::builder();
//! let digits = builder.ints(3, 0..=9);
//! builder.all_different(&digits, Strength::Value);
//! builder.less(digits[0], digits[1]);
//! builder.less(digits[1], digits[2]);
//! builder.sum(&digits, 23..=23);
//! let model = builder.build()?;
//!
//! let solution = model.solve().unwrap();
//! assert_eq!(solution.values_of(&digits), Some(vec![6, 8, 9]));
//! # Ok::<(), statewalk::csp::ModelError>(())
//! ```

// From the bottom up: `state` holds and narrows values, and `propagators` are the constraints, which a
// `network` wires to their variables. `propagation` runs them to a fixpoint for any model, and `compact`
// does the same faster for small ones. A `walker` joins those to `branching`, and is a `model`'s cursor.
// `descent` (backtracking) and `learning` are the two kinds of `searcher`, which the `driver` runs.
// `builder` and `constraints` describe a model; `explain`, `session` and `clash` ask more of one.
//
// Nearly every function here is generic or `#[inline]`, so that a program compiles only the
// constraints and the kinds of search that it uses.
mod branching;
mod builder;
mod clash;
mod compact;
mod constraints;
mod descent;
mod driver;
mod error;
mod explain;
mod learning;
mod model;
mod network;
mod propagation;
mod propagator;
mod propagators;
mod searcher;
mod session;
mod state;
mod trail;
mod walker;

pub use branching::{Branching, Decision, ValueOrder};
pub use builder::ModelBuilder;
pub use driver::{Answer, Automatic, Learning, Method, Optimum, Search, Uniqueness};
pub use error::ModelError;
pub use explain::{Deduction, Explanation, Step};
pub(crate) use learning::audit;
pub use model::Model;
pub use network::ConstraintId;
pub use propagator::{Priority, Propagator};
pub use propagators::{Automaton, Strength, Table};
pub use session::Session;
pub use state::{Conflict, Domains, Event, Literal, Reason, Store, Var};
