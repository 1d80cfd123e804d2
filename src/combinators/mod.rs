//! Problems made from other problems.
//!
//! Each combinator of [`ProblemExt`] puts one of the `overlays` on a problem. They all share the
//! wrapper in `with`, which forwards whatever the overlay leaves alone. [`Maximize`] changes the
//! types of states and actions, so it is a wrapper of its own.

mod ext;
mod maximize;
mod overlays;
mod stage;
mod with;

pub use ext::ProblemExt;
pub use maximize::Maximize;
pub use stage::Stage;
