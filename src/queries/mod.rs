//! Questions other than "one path".
//!
//! [`Query`] asks them under limits. `shortest_paths` finds the steps that lie on cheapest paths,
//! which `counting` counts and `listing` lists. `yen` lists paths by rising cost, each by a search of
//! a `spur` problem, and `all_paths` counts them all. [`Stepper`] is A* that runs a little at a time.

#[cfg(feature = "big-counts")]
mod all_paths;
#[cfg(feature = "big-counts")]
mod counting;
mod distances;
mod listing;
mod query;
mod shortest_paths;
mod spur;
mod stepper;
mod yen;

#[cfg(feature = "big-counts")]
pub use counting::PathCount;
pub use distances::Reached;
pub use query::Query;
pub use stepper::Stepper;
