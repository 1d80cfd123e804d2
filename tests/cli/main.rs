//! The command line, run as a user would.
#![cfg(feature = "cli")]

mod common;
mod comparing;
mod explore;
mod file_options;
mod knight_and_graph;
mod memory;
mod mines;
mod models;
mod outside;
mod runner;
mod signals;
mod tiles_and_grid;
