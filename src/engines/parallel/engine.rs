//! The wrapper that gives an engine threads.

use crate::engines::beam::CompleteBeam;
use crate::engines::best_first::{AStar, Dijkstra};
use crate::engines::breadth_first::Bfs;
use crate::engines::depth_first::{Backtracking, IdaStar};
use crate::problem::SearchProblem;
use crate::search::{EngineInfo, Guarantee, Monitor};

const MOST_THREADS: usize = 1024;

/// A problem that threads can share.
pub trait SharedProblem:
    SearchProblem<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync> + Sync
{
}

impl<P> SharedProblem for P where
    P: SearchProblem<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync> + Sync
{
}

/// An engine on several threads, under one shared limit. Least costs and counts are the same as on
/// one thread; which solution is found may differ.
///
/// [`Bfs`], [`Dijkstra`], [`AStar`] and the wider beams of [`CompleteBeam`] share out the states, and
/// gain most when successors are dear. [`IdaStar`] and [`Backtracking`] share out the subtrees of the
/// first levels.
///
/// It falls back to one thread where threads would only repeat each other's work: for
/// backtracking on a problem that is no [tree](SearchProblem::is_tree), and once IDA* needs its
/// table or its leaps. It also does so for lazy enumeration, and under an observer of expansions.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u64| [2 * n, 2 * n + 1], |&n| n == 100_000);
/// assert_eq!(IdaStar::default().threads(2).solve(&problem).solution().unwrap().cost(), 16);
/// assert_eq!(Bfs::default().threads(2).solve(&problem).solution().unwrap().cost(), 16);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Parallel<E> {
    pub(super) engine: E,
    pub(super) threads: usize,
}

impl<E> Parallel<E> {
    pub(super) fn is_alone(&self, monitor: &Monitor<impl SearchProblem>) -> bool {
        self.threads == 1 || monitor.reports_expansions()
    }
}

macro_rules! with_threads {
    ($($engine:ty),*) => {$(
        impl $engine {
            /// The same engine on this many threads; zero means one for each core.
            pub fn threads(self, threads: usize) -> Parallel<Self> {
                Parallel { engine: self, threads: thread_count(threads) }
            }
        }
    )*};
}

with_threads!(Bfs, Dijkstra, AStar, CompleteBeam, IdaStar, Backtracking);

pub(crate) fn thread_count(asked: usize) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    if asked == 0 { cores() } else { asked.min(MOST_THREADS) }
}

impl<E: EngineInfo> EngineInfo for Parallel<E> {
    fn name(&self) -> String {
        self.engine.name()
    }

    fn guarantee(&self) -> Guarantee {
        self.engine.guarantee()
    }

    fn thread_count(&self) -> usize {
        self.threads
    }
}
