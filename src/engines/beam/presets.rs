//! The beam engines.

use super::search::{BeamSearch, Candidates};
use crate::engines::bound::Bound;
use crate::problem::{Cost, CostExt, Error, SearchProblem};
use crate::search::{Engine, EngineInfo, Guarantee, Interrupt, Monitor, SearchResult, Stop};
use crate::store::{Id, Identity, Registry, Tables, with_registry};

const DEFAULT_WIDTH: usize = 1000;
/// A complete beam goes this many layers deep for each state of its width. Without such a limit, a
/// narrow beam could follow an endless path and never widen.
const DEPTH_PER_WIDTH: usize = 1024;

/// Beam search: breadth first, but each layer keeps only its most promising states.
///
/// It may miss every solution, so when it runs dry it stops with [`Stop::GaveUp`].
///
/// ```
/// use statewalk::prelude::*;
///
/// let line = statewalk::from_fn(0, |&n: &i32| [n - 1, n + 1], |&n| n == 50)
///     .with_heuristic(|&n| n.abs_diff(50));
/// assert_eq!(Beam::new(1).solve(&line).stats.expanded, 50);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    width: usize,
}

impl Beam {
    /// Keeps the `width` states of least cost plus estimate in each layer. The default is 1000;
    /// zero fails the search.
    pub fn new(width: usize) -> Self {
        Self { width }
    }
}

impl Default for Beam {
    fn default() -> Self {
        Self::new(DEFAULT_WIDTH)
    }
}

/// Complete anytime beam search: beams of doubling width find better and better solutions, until
/// one drops nothing that could beat the best, which proves it cheapest.
///
/// At a limit the best so far is in [`Report::best`](crate::Report::best).
///
/// ```
/// use statewalk::prelude::*;
///
/// let fares = statewalk::from_weighted_fn(0, |&n: &u32| [(n + 1, 3), (n + 3, 7)], |&n| n == 6);
/// assert_eq!(CompleteBeam::default().solve(&fares).solution().unwrap().cost(), 14);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "CABS")]
#[non_exhaustive]
pub struct CompleteBeam;

/// The buffers that an engine keeps between searches.
#[derive(Debug)]
pub struct BeamWorkspace<S, C> {
    tables: Tables<S, C>,
    candidates: Candidates<S, C>,
    layers: (Vec<Id>, Vec<(Id, S)>),
}

impl<S, C: Cost> Default for BeamWorkspace<S, C> {
    fn default() -> Self {
        let (tables, candidates, layers) = Default::default();
        Self { tables, candidates, layers }
    }
}

/// Runs one beam, and gives the monitor each better solution. An inexact one ends at its first.
/// Returns its bound, and the least f that an exact one dropped.
fn sweep<P: SearchProblem>(
    problem: &P,
    BeamWorkspace { tables, candidates, layers }: &mut BeamWorkspace<P::State, P::Cost>,
    (width, is_exact, bound): (usize, bool, Bound<P::Cost>),
    monitor: &mut Monitor<P>,
) -> Result<(Bound<P::Cost>, P::Cost), Interrupt> {
    let backend = tables.open(problem, Identity::Key, &mut monitor.budget)?;
    with_registry!(backend, layers, |registry, layer| {
        let least_dropped = P::Cost::MAX;
        let mut beam = BeamSearch {
            problem,
            registry,
            candidates,
            layer,
            width,
            is_exact,
            bound,
            least_dropped,
        };
        let mut depth = 0;
        beam.start(&mut monitor.budget)?;
        while beam.select(&mut monitor.budget)? {
            while let Some(goal) = beam.next_goal() {
                let solution = beam.registry.solution(problem, goal, &mut monitor.budget)?;
                beam.bound.incumbent = beam.bound.incumbent.least(solution.cost());
                monitor.improve(solution);
                if !is_exact {
                    return Ok((beam.bound, beam.least_dropped));
                }
            }
            beam.expand(monitor)?;
            depth += 1;
            if is_exact && depth / DEPTH_PER_WIDTH >= width {
                beam.width = 0;
            }
        }
        Ok((beam.final_bound(), beam.least_dropped))
    })
}

impl EngineInfo for Beam {
    fn name(&self) -> String {
        if self.width == DEFAULT_WIDTH { "beam".into() } else { format!("beam:{}", self.width) }
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::AnySolution
    }
}

impl<P: SearchProblem> Engine<P> for Beam {
    type Workspace = BeamWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        if self.width == 0 {
            return Err(Error::Invalid("the width of a beam must be at least 1".into()).into());
        }
        let (bound, _) = sweep(problem, workspace, (self.width, false, Bound::NONE), monitor)?;
        Ok(Some(bound.verdict(monitor.take_best())?.ok_or(Stop::GaveUp)?))
    }
}

impl EngineInfo for CompleteBeam {
    fn name(&self) -> String {
        "complete-beam".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::LeastCost
    }
}

impl<P: SearchProblem> Engine<P> for CompleteBeam {
    type Workspace = BeamWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let (mut width, mut incumbent, held) = (1_usize, P::Cost::MAX, monitor.budget.held());
        loop {
            let settings = (width, true, Bound { incumbent, ..Bound::NONE });
            let (bound, least_dropped) = sweep(problem, workspace, settings, monitor)?;
            if !least_dropped.beats(bound.incumbent) {
                return Ok(bound.verdict(monitor.take_best())?);
            }
            monitor.prove(least_dropped);
            monitor.restart();
            // The next beam charges for the workspace afresh.
            monitor.release(monitor.budget.held() - held);
            (width, incumbent) = (width.saturating_mul(2), bound.incumbent);
        }
    }
}
