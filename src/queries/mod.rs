//! Questions other than "one path".
//!
//! [`Query`] asks them under limits. `shortest_paths` finds the steps that lie on cheapest paths,
//! which `counting` counts and `listing` lists. `yen` lists paths by rising cost, each by a search of
//! a `spur` problem, and `all_paths` counts them all. [`Stepper`] is A* that runs a little at a time.
//! `layers` sweeps whole state spaces.

#[cfg(feature = "big-counts")]
mod all_paths;
#[cfg(feature = "big-counts")]
mod counting;
mod distances;
pub(crate) mod layers;
mod listing;
mod query;
mod shortest_paths;
mod spur;
mod stepper;
mod yen;

#[cfg(feature = "big-counts")]
pub use counting::PathCount;
pub use distances::Reached;
#[cfg(feature = "disk")]
pub use layers::LayerFolder;
pub use layers::{Layer, Layers, Sweep};
pub use query::Query;
pub use stepper::Stepper;
