//! Heuristics that the library builds.

mod pattern_databases;
