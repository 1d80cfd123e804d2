//! Other crates' graphs and searches, as problems and engines.

mod pathfinding;
mod petgraph;
