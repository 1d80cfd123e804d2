//! The checker of problems, cursors and engines.

mod engine;
mod problem;
mod tree_cursor;
