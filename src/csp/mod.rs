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

// `domains` and `ranges` hold values, and `store` narrows them and takes that back. `network` runs
// the `propagators` to a fixpoint for any model, and `compact` does the same faster for small ones.
// `trail` and `cursor` join those to `branching`.
// `answers` and `explain` put an engine on top.
mod answers;
mod branching;
mod builder;
mod compact;
mod constraints;
mod cursor;
mod domains;
mod error;
mod explain;
mod model;
mod network;
mod propagators;
mod ranges;
mod store;
mod trail;

pub use answers::{Optimum, Uniqueness};
pub use branching::{Branching, Decision, ValueOrder};
pub use builder::ModelBuilder;
pub use domains::{Domains, Var};
pub use error::ModelError;
pub use explain::{Deduction, Explanation, Step};
pub use model::Model;
pub use network::ConstraintId;
pub use propagators::{Propagator, Strength, Table};
pub use store::{Conflict, Store};
