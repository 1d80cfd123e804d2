//! The checker passes every built-in engine, and finds each mistake in an engine that makes it.

use std::collections::VecDeque;

use statewalk::check::{self, Fault, Sample};
use statewalk::prelude::*;
use statewalk::{Dominance, Guarantee, Monitor, SearchResult, Stop};

#[test]
fn built_in_engines_pass() {
    let engines: Vec<AnyEngine<Sample>> = vec![
        AnyEngine::new(Bfs::default()),
        AnyEngine::new(IdaStar::default()),
        AnyEngine::new(Backtracking::default()),
        AnyEngine::new(Dijkstra::default()),
        AnyEngine::new(AStar::default()),
        AnyEngine::new(WeightedAStar::new(1.5)),
        AnyEngine::new(AnytimeAStar::new(3.0)),
        AnyEngine::new(Greedy::default()),
        AnyEngine::new(Beam::new(2)),
        AnyEngine::new(Iddfs::default()),
        AnyEngine::new(BranchAndBound::default()),
        AnyEngine::new(BidirectionalBfs::default()),
        AnyEngine::new(BidirectionalAStar::default()),
        AnyEngine::new(BaeStar::default()),
        AnyEngine::new(Focal::new(1.5)),
        AnyEngine::new(Rbfs::default()),
    ];
    for engine in engines {
        let verdict = check::engine(&engine);
        assert!(verdict.is_ok(), "{}:\n{verdict}", engine.name());
    }
}

#[cfg(feature = "parallel")]
#[test]
fn parallel_engines_pass() {
    check::engine(&IdaStar::default().threads(2)).assert_ok();
    check::engine(&Backtracking::default().threads(2)).assert_ok();
}

#[cfg(all(feature = "compare", feature = "pathfinding"))]
#[test]
fn peers_pass() {
    for peer in ["bfs", "dijkstra", "a-star", "ida-star", "fringe"] {
        let engines = statewalk::compare::engines(&format!("pathfinding-{peer}")).unwrap();
        let verdict = check::engine(&engines[0]);
        assert!(verdict.is_ok(), "{peer}:\n{verdict}");
    }
}

/// Breadth-first search with one mistake.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Flawed {
    Not,
    ClaimsLeastCost,
    ClaimsWithinFactor,
    SearchesDepthFirst,
    DropsTheStart,
    TriesOneStart,
    TakesALimitForProof,
    IgnoresTheMonitor,
    ReservesNothing,
    KeepsOldStates,
    Panics,
    GivesUp,
    Spins,
    TakesStepsForCost,
    InvertsDominance,
}

impl EngineInfo for Flawed {
    fn name(&self) -> String {
        format!("{self:?}")
    }

    fn guarantee(&self) -> Guarantee {
        match self {
            Self::ClaimsLeastCost => Guarantee::LeastCost,
            Self::ClaimsWithinFactor => Guarantee::WithinFactor(2.0),
            _ => Guarantee::FewestSteps,
        }
    }
}

impl Engine<Sample> for Flawed {
    type Workspace = Vec<u32>;

    fn search(
        &self,
        problem: &Sample,
        seen: &mut Vec<u32>,
        monitor: &mut Monitor<Sample>,
    ) -> SearchResult<Sample> {
        match self {
            Self::Panics => panic!("as planned"),
            Self::GivesUp => return Err(Stop::GaveUp.into()),
            Self::Spins => loop {
                drop(problem.successors(&0));
            },
            Self::KeepsOldStates => {}
            _ => seen.clear(),
        }
        let starts =
            problem.starts().into_iter().take(if *self == Self::TriesOneStart { 1 } else { 9 });
        let mut paths: VecDeque<_> = starts.map(|start| vec![start]).collect();
        while let Some(mut path) = paths.pop_front() {
            let state = path[path.len() - 1];
            if problem.is_goal(&state) {
                path.drain(..usize::from(*self == Self::DropsTheStart && path.len() > 1));
                return Ok(Some(Solution::through(problem, path)?));
            }
            if seen.contains(&state) {
                continue;
            }
            let rule = problem.dominance().filter(|_| *self == Self::InvertsDominance);
            if rule.is_some_and(|rule| seen.iter().any(|old| rule.dominates(&state, old))) {
                continue;
            }
            seen.push(state);
            if *self == Self::TakesStepsForCost {
                monitor.prove(path.len() as u32);
            }
            monitor.reserve(if *self == Self::ReservesNothing { 0 } else { 4 })?;
            match monitor.expand(&state) {
                Err(_) if *self == Self::TakesALimitForProof => break,
                Err(_) if *self == Self::IgnoresTheMonitor => {}
                allowed => allowed?,
            }
            for (_, next) in problem.successors(&state) {
                let place = if *self == Self::SearchesDepthFirst { 0 } else { paths.len() };
                paths.insert(place, [&path[..], &[next]].concat());
            }
        }
        Ok(None)
    }
}

#[test]
fn each_mistake_is_found_and_explained() {
    check::engine(&Flawed::Not).assert_ok();
    for (engine, fault, words) in [
        (Flawed::ClaimsLeastCost, Fault::BrokenGuarantee, "promises least cost"),
        (Flawed::ClaimsWithinFactor, Fault::BrokenGuarantee, "within 2x"),
        (Flawed::SearchesDepthFirst, Fault::BrokenGuarantee, "fewest steps"),
        (Flawed::DropsTheStart, Fault::InvalidPath, "does not begin at a start"),
        (Flawed::TriesOneStart, Fault::FalseUnsolvable, "on: starts ["),
        (Flawed::TakesALimitForProof, Fault::FalseUnsolvable, "limited to"),
        (Flawed::IgnoresTheMonitor, Fault::IgnoredLimit, "10 nodes"),
        (Flawed::ReservesNothing, Fault::IgnoredLimit, "`Monitor::reserve`"),
        (Flawed::KeepsOldStates, Fault::StaleWorkspace, "used workspace"),
        (Flawed::Panics, Fault::NoAnswer, "panics"),
        (Flawed::GivesUp, Fault::NoAnswer, "solved no sample"),
        (Flawed::Spins, Fault::NoAnswer, "no limit ends"),
        (Flawed::TakesStepsForCost, Fault::FalseLowerBound, "but a solution costs"),
        (Flawed::InvertsDominance, Fault::FalseUnsolvable, "dominance (winner, loser)"),
    ] {
        let verdict = check::engine(&engine);
        let message = verdict.finding(fault).map_or("", |finding| &finding.message);
        assert!(message.contains(words), "{engine:?}:\n{verdict}");
    }
}
