//! Limits hold in every engine and query, whatever the problem does.
//!
//! This is a program of its own because it measures memory with its own `allocator`.

mod allocator;
mod endless;
mod failures;
mod hashing;
mod jobs;
#[path = "../engines/label.rs"]
mod label;
#[path = "../engines/lineup.rs"]
mod lineup;
mod memory;
mod script;
mod spending;
#[cfg(feature = "parallel")]
mod threads;
