//! Comparing engines.

#[cfg(feature = "html")]
mod html;
mod trace;

#[cfg(feature = "html")]
pub use trace::Replay;
pub use trace::{Cell, Picture};
