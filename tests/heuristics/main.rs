//! Heuristics that the library builds.

mod landmarks;
mod pattern_databases;
