//! The report of a comparison as one self-contained page.
//!
//! `report` lays the page out, with sortable tables and the inline SVG that `plots` draws. `page`
//! is the frame that it shares with replays.

mod page;
mod plots;
mod report;

pub(super) use page::{Data, Page};
