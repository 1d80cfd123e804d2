//! Running the best-first loop to an answer.

use std::hash::Hash;

use super::frontier::Frontiers;
use super::plan::Plan;
use super::search::BestFirst;
use crate::engines::bound::Bound;
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Monitor, SearchResult, Stop};
use crate::store::{Registry, Tables, with_registry};

/// The buffers that an engine keeps between searches.
#[derive(Debug)]
pub struct BestFirstWorkspace<S, C> {
    pub(crate) tables: Tables<S, C>,
    pub(crate) frontiers: Frontiers<S, C>,
}

impl<S, C: Cost> Default for BestFirstWorkspace<S, C> {
    fn default() -> Self {
        Self { tables: Tables::default(), frontiers: Default::default() }
    }
}

/// Whether a search ends at its first solution, or goes on until no better one is left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Until {
    First,
    Best,
}

impl<S: Clone + Eq + Hash, C: Cost> BestFirstWorkspace<S, C> {
    pub(crate) fn solve<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        plan: Plan,
        bound: Bound<C>,
        until: Until,
        monitor: &mut Monitor<P>,
    ) -> SearchResult<P> {
        let backend = self.tables.open(problem, plan.identity, &mut monitor.budget)?;
        with_registry!(backend, &mut self.frontiers, |registry, frontier| {
            let mut search = BestFirst { problem, plan, registry: &mut registry, frontier };
            search.start(bound, &mut monitor.budget)?;
            search.solve(until, monitor)
        })
    }
}

impl<P: SearchProblem, R: Registry<P::State, P::Cost>> BestFirst<'_, P, R> {
    fn solve(&mut self, until: Until, monitor: &mut Monitor<P>) -> SearchResult<P> {
        while let Some(goal) = self.next_goal(monitor).inspect_err(|_| self.prove(monitor))? {
            let solution = self.registry.solution(self.problem, goal, &mut monitor.budget)?;
            if until == Until::First {
                return Ok(Some(solution));
            }
            self.frontier.tighten(Bound { incumbent: solution.cost(), ..self.frontier.bound });
            monitor.improve(solution);
            self.prove(monitor);
        }
        let bound = self.final_bound();
        if bound.threshold.is_bounded() && (bound.next_threshold.is_bounded() || bound.overflowed) {
            monitor.prove(bound.next_threshold);
            return Err(Stop::Cost.into());
        }
        Ok(bound.verdict(monitor.take_best())?)
    }

    fn prove(&self, monitor: &mut Monitor<P>) {
        if let Some(bound) = self.lower_bound() {
            monitor.prove(bound);
        }
    }
}
