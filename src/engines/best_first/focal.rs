//! Focal search: the A*ε of Pearl and Kim.
//!
//! ```text
//! relax each start with g = 0
//! while a state is open
//!     the focal list = the open states whose f is at most w times the least f
//!     n = pop the least h of the focal list, and close it
//!     if n is a goal, return it
//!     relax each successor, as A* does
//! ```
//!
//! Invariant: as in A*, the least f of an open state is a lower bound. So a goal on the focal list
//! costs at most w times the least.

use super::plan::{Plan, Priority};
use super::presets::{DEFAULT_WEIGHT, checked_weight, named};
use super::search::{BestFirst, OpenNode};
use super::solve::BestFirstWorkspace;
use crate::engines::bound::Bound;
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Budget, Engine, EngineInfo, Guarantee, Monitor, SearchResult};
use crate::store::{Halt, Heap, Id, Registry, tie_by_estimate, with_registry};

/// Focal search: of the open states whose cost plus estimate is within a factor of the least, it
/// expands the one that looks nearest to a goal.
///
/// ```
/// use statewalk::prelude::*;
///
/// // A toll road leads straight to town 2, and a cheaper way leads through town 1.
/// let roads = |&town: &u32| if town == 0 { vec![(1, 5), (2, 11)] } else { vec![(2, 5)] };
/// let trip = statewalk::from_weighted_fn(0, roads, |&town| town == 2)
///     .with_heuristic(|&town| 10 - 5 * town);
/// assert_eq!(Focal::new(1.2).solve(&trip).solution().unwrap().cost(), 11);
/// assert_eq!(Focal::new(1.0).solve(&trip).solution().unwrap().cost(), 10);
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias = "A*ε", alias = "A*epsilon")]
pub struct Focal {
    weight: f64,
}

impl Focal {
    /// Finds a path within `weight` times the least cost. The default is 1.5; a weight that is
    /// below one or not finite fails the search.
    pub fn new(weight: f64) -> Self {
        Self { weight }
    }
}

impl Default for Focal {
    fn default() -> Self {
        Self::new(DEFAULT_WEIGHT)
    }
}

/// The buffers that an engine keeps between searches.
#[derive(Debug)]
pub struct FocalWorkspace<S, C> {
    best_first: BestFirstWorkspace<S, C>,
    by_h: (Heap<Id, C>, Heap<(Id, S), C>),
    by_f: Heap<(), C>,
}

impl<S, C: Cost> Default for FocalWorkspace<S, C> {
    fn default() -> Self {
        let (best_first, by_h, by_f) = Default::default();
        Self { best_first, by_h, by_f }
    }
}

impl EngineInfo for Focal {
    fn name(&self) -> String {
        named("focal", self.weight, DEFAULT_WEIGHT)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::WithinFactor(self.weight)
    }
}

impl<P: SearchProblem> Engine<P> for Focal {
    type Workspace = FocalWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        FocalWorkspace { best_first, by_h, by_f }: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let (weight, plan) = (checked_weight(self.weight)?, Plan::from(Priority::F));
        let BestFirstWorkspace { tables, frontiers } = best_first;
        let backend = tables.open(problem, plan.identity, &mut monitor.budget)?;
        let buffers = ((&mut frontiers.0, &mut by_h.0), (&mut frontiers.1, &mut by_h.1));
        with_registry!(backend, buffers, |registry, buffers| {
            let (frontier, by_h) = buffers;
            by_h.reset(&mut monitor.budget);
            by_f.reset(&mut monitor.budget);
            let mut a_star = BestFirst { problem, plan, registry: &mut registry, frontier };
            a_star.start(Bound::NONE, &mut monitor.budget)?;
            let mut search = FocalSearch { a_star, weight, by_h, by_f, least_f: P::Cost::ZERO };
            match search.next_goal(monitor).inspect_err(|_| monitor.prove(search.least_f))? {
                Some(goal) => registry.solution(problem, goal, &mut monitor.budget).map(Some),
                None => Ok(search.a_star.final_bound().verdict(None)?),
            }
        })
    }
}

struct FocalSearch<'a, P: SearchProblem, R: Registry<P::State, P::Cost>> {
    /// Its open list holds the states whose f is still too high for the focal list.
    a_star: BestFirst<'a, P, R>,
    weight: f64,
    /// The focal list, in two orders. In `by_f` an entry's tie is its state's id.
    by_h: &'a mut Heap<R::Handle, P::Cost>,
    by_f: &'a mut Heap<(), P::Cost>,
    /// The greatest lower bound so far.
    least_f: P::Cost,
}

impl<P: SearchProblem, R: Registry<P::State, P::Cost>> FocalSearch<'_, P, R> {
    fn next_goal(&mut self, monitor: &mut Monitor<P>) -> Result<Option<Id>, Halt> {
        loop {
            self.refill(&mut monitor.budget)?;
            let Some(handle) = self.by_h.pop() else { return Ok(None) };
            let (problem, registry) = (self.a_star.problem, &mut *self.a_star.registry);
            registry.release(&handle, &mut monitor.budget);
            let id = registry.id(&handle);
            let node = registry.node(id);
            if node.is_closed() {
                monitor.budget.tick(64)?;
                continue;
            }
            registry.set_node(id, node.closed());
            if problem.is_goal(registry.state(&handle)) {
                return Ok(Some(id));
            }
            let batched = registry.prefers_batches();
            self.a_star.expand(OpenNode { handle, id, g: node.g }, batched, monitor)?;
            if batched {
                self.a_star.relax_pending(&mut monitor.budget)?;
            }
        }
    }

    /// Raises `least_f`, and moves to the focal list every state that it then admits.
    fn refill(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        let (registry, open) = (&*self.a_star.registry, &mut self.a_star.frontier.open);
        while self.by_f.peek().is_some_and(|(_, id)| registry.node(id).is_closed()) {
            self.by_f.pop();
        }
        let heads = self.by_f.peek().map(|(f, _)| f).into_iter().chain(open.least_priority());
        self.least_f =
            heads.reduce(CostExt::least).map_or(self.least_f, |f| self.least_f.greatest(f));
        let slack = P::Cost::from_f64((self.weight - 1.0) * self.least_f.to_f64());
        while let Some(f) = open.least_priority().filter(|&f| f <= self.least_f.plus(slack))
            && let Some(handle) = open.pop()
        {
            let id = registry.id(&handle);
            // It only orders the list, so it need not be exact.
            let h = P::Cost::from_f64((f.to_f64() - registry.node(id).g.to_f64()).max(0.0));
            self.by_h.push(h, tie_by_estimate(f), handle, budget)?;
            self.by_f.push(f, id, (), budget)?;
            budget.tick(64)?;
        }
        Ok(())
    }
}
