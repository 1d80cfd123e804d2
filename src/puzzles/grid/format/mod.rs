//! Maps, mazes and scenarios as text.
//!
//! `heading` reads what stands above a map's rows, `rows` finds their cells, and `legend` says what
//! each symbol means. `scenario` reads routes.

mod heading;
mod legend;
mod reader;
mod rows;
mod scenario;

pub use reader::{Maze, Reader};
pub use scenario::Scenario;
