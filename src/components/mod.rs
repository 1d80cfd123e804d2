//! Counting the solutions of "exactly *k* of these" constraints without listing them.
//!
//! A [`System`] has yes-or-no variables, constraints on how many of some are true, and perhaps a
//! total over all of them. A [`Counter`] tells how many solutions it has, how likely each variable
//! is to be true, one solution, or which constraints clash. It works in four steps:
//!
//! 1. `reduce` settles what single constraints decide, and merges the variables that stand in the
//!    same constraints into groups.
//! 2. `plan` splits the groups into independent components, and orders each so that few constraints
//!    are half decided at any time.
//! 3. `diagram` sweeps each component in that order, merging partial solutions that leave the same
//!    needs behind.
//! 4. `tables` counts the diagram's paths by the number of true variables, and convolves the
//!    components with each other and with the variables that no constraint names.
//!
//! The work is exponential only in the *width* of the widest component, so chains and trees of
//! thousands of constraints take milliseconds. Dense meshes can be hopeless; [`Limits`](crate::Limits)
//! apply. To find one solution of such a mesh, `search` takes over.
//!
//! ```
//! use statewalk::components::{Counter, System};
//!
//! // Three of six lamps are lit: one of the first two, and one of the second and third.
//! let mut lamps = System::new(6);
//! lamps.exactly(1, [0, 1]);
//! lamps.exactly(1, [1, 2]);
//! lamps.set_total(Some(3));
//!
//! let odds = Counter::default().odds(&lamps)?.expect("it has solutions");
//! assert_eq!(odds.count().round(), 6.0);
//! assert_eq!(odds.probabilities(), [0.5; 6]);
//! # Ok::<(), statewalk::Stop>(())
//! ```

mod conflict;
mod counter;
mod diagram;
mod plan;
mod reduce;
mod search;
mod system;
mod tables;
mod weight;

pub use conflict::Conflict;
pub use counter::{Counter, Odds};
pub use system::System;

/// Sets a reused buffer to `len` copies of `value`.
fn refill<T: Clone>(buffer: &mut Vec<T>, len: usize, value: T) {
    buffer.clear();
    buffer.resize(len, value);
}
