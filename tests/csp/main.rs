//! Constraint models.

mod models;
mod propagators;
