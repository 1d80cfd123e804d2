//! The engines and queries against brute force and `pathfinding`, and under limits.

mod at_size;
mod brute_force;
mod combinators;
mod costs;
#[cfg(feature = "big-counts")]
mod counting;
mod depth;
mod graph;
mod guarantees;
mod hills;
mod keys;
mod label;
mod limits;
mod lineup;
mod maximizing;
mod network;
#[cfg(feature = "parallel")]
mod parallel;
mod pruning;
mod queries;
mod shapes;
mod truth;

use proptest::test_runner::{Config, RngSeed};

use lineup::{all_engines, forward_engines};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
