//! The report of a comparison as one self-contained page, and its plots as SVG files.
//!
//! `report` lays the page out, in the frame that `page` shares with replays. `bars`, `curves` and
//! `scatter` make the plots from a `lineup` of the engines. They draw on a `chart` with two of
//! `axis`, and give each engine its `pen`. The SVG is written here and not by a plotting crate,
//! because every point must carry its name and every colour and font must yield to the style sheet.

mod axis;
mod bars;
mod chart;
mod curves;
mod lineup;
mod page;
mod pen;
mod report;
mod scatter;

pub(super) use page::{Data, Page};
