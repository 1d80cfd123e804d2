//! Recording searches, to replay them side by side.

#[allow(dead_code)]
mod picture;

pub use picture::{Cell, Picture};
