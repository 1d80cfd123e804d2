//! The command line, run as a user would.

mod common;
mod knight_and_graph;
mod mines;
mod outside;
mod tiles_and_grid;
