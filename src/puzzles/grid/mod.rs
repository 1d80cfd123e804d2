//! Shortest paths on tile maps, by the rules of the `MovingAI` benchmarks.
//!
//! A [`Map`] holds the terrain, and a [`Route`] is the problem of crossing it step by step. A
//! [`JumpRoute`] is the same problem with longer steps, which a [`JumpTable`] works out once for a
//! map. In a [`WeightedRoute`] each cell has its own cost. A [`Reader`] reads maps and mazes from
//! text, and a [`Scenario`] is a route from a file.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk::puzzles::grid::{Cell, Map, Route, length};
//! use statewalk::text::Source;
//!
//! let map = Map::parse(&Source::new("maze", ".#.\n...\n"))?;
//! let route = Route::new(&map, Cell::new(0, 0), Cell::new(2, 0))?;
//! let report = AStar::default().solve(&route);
//! assert_eq!(length(report.solution().unwrap().states()), 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod format;
mod jump_route;
mod jump_table;
mod map;
mod metric;
mod route;
mod weighted;

pub use cell::{Cell, Direction, length};
pub use format::{Maze, Reader, Scenario};
pub use jump_route::{JumpPoint, JumpRoute};
pub use jump_table::JumpTable;
pub use map::{Map, MapError, Neighbours, Terrain};
pub use route::Route;
pub use weighted::WeightedRoute;
