//! The engines, as lists to run one test on.

use statewalk::TieBreak;
use statewalk::prelude::*;

/// A problem that every engine can take, threads included.
pub(crate) trait Testable:
    SearchProblem<State: Send + Sync + 'static, Action: Send + Sync, Cost: Send + Sync + 'static> + Sync
{
}

impl<P> Testable for P where
    P: SearchProblem<
            State: Send + Sync + 'static,
            Action: Send + Sync,
            Cost: Send + Sync + 'static,
        > + Sync
{
}

/// Every engine on one thread that needs no capability.
pub(crate) fn forward_engines<P>() -> Vec<AnyEngine<P>>
where
    P: SearchProblem<State: 'static, Cost: 'static>,
{
    vec![
        AnyEngine::new(Bfs::default()),
        AnyEngine::new(Dijkstra::default()),
        AnyEngine::new(AStar::default()),
        AnyEngine::new(AStar::default().tie_break(TieBreak::Newest)),
        AnyEngine::new(AStar::default().tie_break(TieBreak::Oldest)),
        AnyEngine::new(WeightedAStar::default()),
        AnyEngine::new(AnytimeAStar::default()),
        AnyEngine::new(Focal::default()),
        AnyEngine::new(Rbfs::default()),
        AnyEngine::new(Greedy::default()),
        AnyEngine::new(IdaStar::default()),
        AnyEngine::new(Iddfs::default()),
        AnyEngine::new(Backtracking::default()),
        AnyEngine::new(BranchAndBound::default()),
        AnyEngine::new(Beam::default()),
        AnyEngine::new(CompleteBeam::default()),
    ]
}

/// Every engine on one thread.
pub(crate) fn all_engines<P: SearchProblem<State: 'static, Cost: 'static>>() -> Vec<AnyEngine<P>> {
    let mut engines = forward_engines();
    engines.push(AnyEngine::new(BidirectionalBfs::default()));
    engines.push(AnyEngine::new(BidirectionalAStar::default()));
    engines.push(AnyEngine::new(BaeStar::default()));
    engines
}

/// Every engine that takes threads, or none without that feature.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
pub(crate) fn threaded_engines<P: Testable>(threads: usize) -> Vec<AnyEngine<P>> {
    vec![
        #[cfg(feature = "parallel")]
        AnyEngine::new(Bfs::default().threads(threads)),
        #[cfg(feature = "parallel")]
        AnyEngine::new(Dijkstra::default().threads(threads)),
        #[cfg(feature = "parallel")]
        AnyEngine::new(CompleteBeam::default().threads(threads)),
        #[cfg(feature = "parallel")]
        AnyEngine::new(AStar::default().threads(threads)),
        #[cfg(feature = "parallel")]
        AnyEngine::new(IdaStar::default().threads(threads)),
        #[cfg(feature = "parallel")]
        AnyEngine::new(Backtracking::default().threads(threads)),
    ]
}

/// Every engine on one thread, and then on several.
pub(crate) fn every_engine<P: Testable>(threads: usize) -> Vec<AnyEngine<P>> {
    [all_engines(), threaded_engines(threads)].concat()
}

/// The engine's name and threads, for a failure's message.
pub(crate) fn title(engine: &impl EngineInfo) -> String {
    format!("{} on {}", engine.name(), engine.thread_count())
}
