//! The beam engines.

use super::search::{BeamSearch, Candidates, Layers, Pass};
use crate::engines::bound::Bound;
use crate::problem::{Cost, CostExt, Error, SearchProblem};
use crate::search::{Engine, EngineInfo, Guarantee, Interrupt, Monitor, SearchResult, Stop};
use crate::store::{Identity, Registry, Tables, with_registry};

const DEFAULT_WIDTH: usize = 1000;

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
    layers: Layers<S>,
}

impl<S, C: Cost> Default for BeamWorkspace<S, C> {
    fn default() -> Self {
        let (tables, candidates, layers) = Default::default();
        Self { tables, candidates, layers }
    }
}

/// Runs one beam, and gives the monitor each better solution. An inexact one ends at its first.
pub(crate) fn pass<P: SearchProblem>(
    problem: &P,
    BeamWorkspace { tables, candidates, layers }: &mut BeamWorkspace<P::State, P::Cost>,
    plan: Pass<P::Cost>,
    monitor: &mut Monitor<P>,
) -> Result<Pass<P::Cost>, Interrupt> {
    let backend = tables.open(problem, Identity::Key, &mut monitor.budget)?;
    with_registry!(backend, layers, |registry, layer| {
        let budget = &mut monitor.budget;
        let mut beam = BeamSearch::new((problem, registry), candidates, layer, plan, budget)?;
        beam.start(budget)?;
        while beam.select(&mut monitor.budget)? {
            if let Some(goal) = beam.better_goal() {
                let solution = beam.registry.solution(problem, goal, &mut monitor.budget)?;
                monitor.improve(solution);
                if !plan.is_exact {
                    return Ok(beam.pass);
                }
            }
            beam.expand(monitor)?;
        }
        Ok(beam.finish())
    })
}

/// Has `pass` run exact beams of doubling width, until one drops nothing that could beat the best.
pub(crate) fn widen<P: SearchProblem>(
    monitor: &mut Monitor<P>,
    mut pass: impl FnMut(Pass<P::Cost>, &mut Monitor<P>) -> Result<Pass<P::Cost>, Interrupt>,
) -> SearchResult<P> {
    let (mut width, mut incumbent, held) = (1_usize, P::Cost::MAX, monitor.budget.held());
    loop {
        let bound = Bound { incumbent, ..Bound::NONE };
        let plan = Pass { is_exact: true, bound, ..Pass::inexact(width) };
        let Pass { bound, least_dropped, .. } = pass(plan, monitor)?;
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
        let Pass { bound, .. } = pass(problem, workspace, Pass::inexact(self.width), monitor)?;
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
        widen(monitor, |plan, monitor| pass(problem, workspace, plan, monitor))
    }
}
