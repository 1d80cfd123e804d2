//! Dijkstra's algorithm and A* in rounds.
//!
//! A thread expands its own best states, which need not be the best of all. So a state may be
//! reopened even under a consistent heuristic, and the first goal need not be the cheapest.

use std::sync::atomic::{AtomicBool, Ordering};

use super::engine::{Parallel, SharedProblem};
use super::rounds::{self, Ending};
use super::shard::{Shard, Status};
use crate::engines::best_first::{
    AStar, BestFirst, BestFirstWorkspace, Dijkstra, Frontiers, OpenNode, Plan, Priority,
};
use crate::engines::bound::Bound;
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Budget, Engine, Monitor, SearchResult};
use crate::store::{Halt, Id, Registry, Successor, with_registry};

struct Part<'a, P: SearchProblem, R: Registry<P::State, P::Cost>> {
    search: BestFirst<'a, P, R>,
    goal: Option<(P::Cost, Id)>,
}

impl<P: SearchProblem, R: Registry<P::State, P::Cost>> Shard<P, P::Cost, P::Cost>
    for Part<'_, P, R>
{
    type Registry = R;

    const USES_DOMINANCE: bool = true;
    const ROOT: P::Cost = P::Cost::ZERO;

    #[inline(always)]
    fn registry(&self) -> &R {
        self.search.registry
    }

    #[inline(always)]
    fn extend(g: P::Cost, cost: P::Cost) -> P::Cost {
        g.plus(cost)
    }

    #[inline(always)]
    fn receive(
        &mut self,
        successor: Successor<'_, P::State, P::Cost>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.search.relax(successor, budget)
    }

    fn status(&mut self) -> Status<P::Cost> {
        Status { least: self.search.least_priority(), goal: self.goal }
    }

    fn begin_round(&mut self, all: &Status<P::Cost>, budget: &Budget) -> usize {
        if let Some((cost, _)) = all.goal {
            self.search.frontier.bound.incumbent = cost;
        }
        self.search.breadth(budget)
    }

    #[inline(always)]
    fn pop(&mut self, budget: &mut Budget) -> Result<Option<(R::Handle, P::Cost)>, Halt> {
        let search = &mut self.search;
        let incumbent = search.frontier.bound.incumbent;
        if incumbent.is_bounded()
            && search.least_priority().is_none_or(|least| !least.beats(incumbent))
        {
            return Ok(None);
        }
        let Some(OpenNode { handle, id, g }) = search.pop(true, budget)? else { return Ok(None) };
        if !search.problem.is_goal(search.registry.state(&handle)) {
            return Ok(Some((handle, g)));
        }
        if g.beats(incumbent) {
            (self.goal, search.frontier.bound.incumbent) = (Some((g, id)), g);
        }
        Ok(None)
    }
}

fn search<P: SharedProblem>(
    problem: &P,
    plan: Plan,
    threads: usize,
    monitor: &mut Monitor<P>,
) -> SearchResult<P> {
    let overflowed = AtomicBool::new(false);
    let Ending { best, least, result } =
        rounds::search(problem, threads, &mut monitor.budget, |tables, seat, budget| {
            with_registry!(
                tables.reopen(problem),
                &mut Frontiers::default(),
                |registry, frontier| {
                    let search = BestFirst { problem, plan, registry: &mut registry, frontier };
                    let mut part = Part { search, goal: None };
                    part.search.reset(Bound::NONE, budget)?;
                    seat.run(&mut part, budget)?;
                    overflowed.fetch_or(part.search.final_bound().overflowed, Ordering::Relaxed);
                    Ok(())
                }
            )
        })?;
    if let Some(solution) = best {
        monitor.improve(solution);
    }
    result.inspect_err(|_| monitor.prove(least.unwrap_or(P::Cost::ZERO)))?;
    let bound = Bound { overflowed: overflowed.into_inner(), ..Bound::<P::Cost>::NONE };
    Ok(bound.verdict(monitor.take_best())?)
}

impl<P: SharedProblem> Engine<P> for Parallel<Dijkstra> {
    type Workspace = BestFirstWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        if self.is_alone(monitor) {
            return self.engine.search(problem, workspace, monitor);
        }
        search(problem, Priority::G.into(), self.threads, monitor)
    }
}

impl<P: SharedProblem> Engine<P> for Parallel<AStar> {
    type Workspace = BestFirstWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        if self.is_alone(monitor) {
            return self.engine.search(problem, workspace, monitor);
        }
        search(problem, self.engine.plan(), self.threads, monitor)
    }
}
