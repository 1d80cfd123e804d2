//! Constraint models.

mod globals;
mod harness;
mod learning;
mod models;
mod propagators;
mod random;
mod released_orders;
mod search;
