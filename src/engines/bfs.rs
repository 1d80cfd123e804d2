//! Breadth-first search.

use std::ops::ControlFlow::{self, Break, Continue};

use super::measure::for_each_step;
use crate::problem::{Error, SearchProblem, SolutionOf};
use crate::search::{
    Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt, Monitor, SearchResult,
};
use crate::store::{Branching, DenseBuffers, DenseWave, Halt, HashedWave, Id, NO_PARENT, Wave};

/// Breadth-first search: a path of the fewest steps, whatever they cost.
///
/// It stores every state that it reaches, and ignores the heuristic. Like every engine, it is made
/// with `default()`, so that it can gain settings.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 100);
/// assert_eq!(Bfs::default().solve(&problem).solution().unwrap().actions().len(), 8);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Bfs;

workspace!(BfsWorkspace<S>((DenseBuffers<S>, HashedWave<S>)));

impl EngineInfo for Bfs {
    fn name(&self) -> String {
        "bfs".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::FewestSteps
    }
}

impl<P: SearchProblem> Engine<P> for Bfs {
    type Workspace = BfsWorkspace<P::State>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let (dense, hashed) = &mut workspace.0;
        if let Some(index) = problem.dense_index()
            && let Some(mut wave) = DenseWave::open(index, dense, &mut monitor.budget)
        {
            return first_solution(problem, &mut wave, monitor);
        }
        hashed.reset(problem.is_tree(), &mut monitor.budget)?;
        first_solution(problem, hashed, monitor)
    }
}

#[inline]
fn first_solution<P: SearchProblem>(
    problem: &P,
    wave: &mut impl Wave<P>,
    monitor: &mut Monitor<P>,
) -> SearchResult<P> {
    start(problem, wave, monitor)?;
    Ok(next_goal(problem, wave, monitor)?.map(|goal| wave.path(problem, goal)).transpose()?)
}

#[inline]
fn start<P: SearchProblem>(
    problem: &P,
    wave: &mut impl Wave<P>,
    monitor: &mut Monitor<P>,
) -> Result<(), Halt> {
    let mut starts = problem.starts().into_iter();
    starts.try_for_each(|start| wave.reach(problem, start, NO_PARENT, &mut monitor.budget))
}

#[inline]
fn next_goal<P: SearchProblem>(
    problem: &P,
    wave: &mut impl Wave<P>,
    monitor: &mut Monitor<P>,
) -> Result<Option<Id>, Halt> {
    let unbatched = monitor.budget.thresholds().unbatched_expansions;
    if let Break(goal) = sweep::<_, false>(problem, wave, unbatched, monitor)? {
        return Ok(goal);
    }
    let end = if wave.prepare_to_defer(problem, Branching::of(monitor), &mut monitor.budget) {
        sweep::<_, true>(problem, wave, u64::MAX, monitor)?
    } else {
        sweep::<_, false>(problem, wave, u64::MAX, monitor)?
    };
    Ok(end.break_value().flatten())
}

/// Expands states in order, until it reaches a goal, runs out, or has made `expansions`.
// As a function of its own, it may assume that its arguments don't overlap.
#[inline(never)]
fn sweep<P: SearchProblem, const DEFERS: bool>(
    problem: &P,
    wave: &mut impl Wave<P>,
    expansions: u64,
    monitor: &mut Monitor<P>,
) -> Result<ControlFlow<Option<Id>>, Halt> {
    for _ in 0..expansions {
        if let Some(goal) = wave.take_goal() {
            return Ok(Break(Some(goal)));
        }
        let Some((id, state)) = wave.pop() else {
            return Ok(Break(None));
        };
        monitor.expand(&state)?;
        for_each_step(
            problem,
            &state,
            monitor,
            #[inline(always)]
            |next, _, Monitor { budget, .. }| {
                if DEFERS {
                    wave.defer(next, id, budget)
                } else {
                    wave.reach(problem, next, id, budget)
                }
            },
        )?;
        if DEFERS {
            wave.catch_up(problem, &mut monitor.budget)?;
        }
    }
    Ok(Continue(()))
}

impl<P: SearchProblem> Enumerate<P> for Bfs {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        Goals { problem, wave: &mut workspace.0.1, latest: None }
    }
}

struct Goals<'a, P: SearchProblem> {
    problem: &'a P,
    wave: &'a mut HashedWave<P::State>,
    latest: Option<Id>,
}

impl<P: SearchProblem> Enumeration<P> for Goals<'_, P> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        if self.latest.is_none() {
            self.wave.reset(self.problem.is_tree(), &mut monitor.budget)?;
            start(self.problem, self.wave, monitor)?;
        }
        self.latest = next_goal(self.problem, self.wave, monitor)?;
        Ok(self.latest.is_some())
    }

    fn goal(&self) -> P::State {
        self.wave.state(self.latest.unwrap_or_default()).clone()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        self.wave.path(self.problem, self.latest.unwrap_or_default())
    }
}
