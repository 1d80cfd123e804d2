//! The cheapest way through a graph that a file describes.
//!
//! A [`Network`] is a graph with named nodes, read from an edge list or another common file. A
//! [`Journey`] through it is a search problem, built on the petgraph adapter. Costs are whole
//! multiples of the file's last decimal place, so they add exactly: 0.1 and 0.7 tie with 0.8.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk::puzzles::graph::Reader;
//! use statewalk::text::Source;
//!
//! let file = Source::new("roads.csv", "from,to,km\ninn,ford,1.5\nford,mill,2\ninn,mill,9");
//! let journey = Reader::default().read(&file)?.journey("inn", "mill")?;
//! let cost = Dijkstra::default().solve(&journey).solution().unwrap().cost();
//! assert_eq!(journey.true_cost(cost), 3.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decimal;
mod format;
mod journey;
mod network;
mod numbering;

pub use format::{Reader, Separator};
pub use journey::Journey;
pub use network::{Network, UnknownNode};
