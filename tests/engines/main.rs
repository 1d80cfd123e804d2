//! The engines and queries against brute force and `pathfinding`, and under limits.

mod costs;
mod depth;
mod guarantees;
mod limits;
mod network;
#[cfg(feature = "parallel")]
mod parallel;
mod queries;

use proptest::test_runner::{Config, RngSeed};
use statewalk::prelude::*;
use statewalk::{Cost, TieBreak};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Every engine that needs no capability.
fn forward_engines<P: SearchProblem<State: 'static, Cost: Cost + 'static>>() -> Vec<AnyEngine<P>> {
    vec![
        AnyEngine::new(Bfs::default()),
        AnyEngine::new(Dijkstra::default()),
        AnyEngine::new(AStar::default()),
        AnyEngine::new(AStar::default().tie_break(TieBreak::Newest)),
        AnyEngine::new(AStar::default().tie_break(TieBreak::Oldest)),
        AnyEngine::new(WeightedAStar::default()),
        AnyEngine::new(AnytimeAStar::default()),
        AnyEngine::new(Greedy::default()),
        AnyEngine::new(IdaStar::default()),
        AnyEngine::new(Iddfs::default()),
        AnyEngine::new(Backtracking::default()),
        AnyEngine::new(BranchAndBound::default()),
        AnyEngine::new(Beam::default()),
    ]
}

fn all_engines<P: SearchProblem<State: 'static, Cost: Cost + 'static>>() -> Vec<AnyEngine<P>> {
    let mut engines = forward_engines();
    engines.push(AnyEngine::new(BidirectionalBfs::default()));
    engines.push(AnyEngine::new(BidirectionalAStar::default()));
    engines
}
