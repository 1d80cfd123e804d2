//! Recording searches, to replay them side by side.
//!
//! An observer in `tree` hears which states an engine expands. From those and the problem's
//! successors it rebuilds the search tree with its frontier, so no engine knows of replays.
//! `deductions` does the like for the steps of `Model::explain`, in the words of a [`Narration`].
//! Both have an `artist` draw each state as it comes, so the search's limits cover the drawing.
//!
//! Afterwards `window` picks the part of a board to show, and `data` turns it all into the JSON
//! that [`Replay`] embeds in one page. The page's scripts are in `page/`.

#[cfg(feature = "html")]
mod artist;
mod cell;
#[cfg(feature = "html")]
mod data;
#[cfg(feature = "html")]
mod deductions;
mod narration;
mod picture;
#[cfg(feature = "html")]
mod replay;
#[cfg(feature = "html")]
mod tree;
#[cfg(feature = "html")]
mod window;

pub use cell::Cell;
pub use narration::{Narration, Remark};
pub use picture::Picture;
#[cfg(feature = "html")]
pub use replay::Replay;
