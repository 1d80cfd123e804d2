//! Recording searches, to replay them side by side.
//!
//! An observer in `tree` hears which states an engine expands. From those and the problem's
//! successors it rebuilds the search tree with its frontier, so no engine knows of replays.
//! `scene` then turns states into what the puzzle's [`Picture`] shows of them, and [`Replay`]
//! embeds it all as JSON in one page, whose scripts are in `page/`.

mod picture;
#[cfg(feature = "html")]
mod replay;
#[cfg(feature = "html")]
mod scene;
#[cfg(feature = "html")]
mod tree;

pub use picture::{Cell, Picture};
#[cfg(feature = "html")]
pub use replay::Replay;
