//! Everything that can be reached, and at what cost.

use super::query::Query;
use crate::engines::best_first::{BestFirst, BestFirstWorkspace, Plan};
use crate::problem::{Error, SearchProblem};
use crate::search::{Interrupt, Monitor, Stats};
use crate::store::{Registry, with_registry};

/// The states that a search reached.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Reached<T> {
    /// All of them, unless the search was interrupted.
    pub states: Vec<T>,
    /// Why the search ended early, if it did.
    pub interrupt: Option<Interrupt>,
    /// What it took.
    pub stats: Stats,
}

impl<P: SearchProblem> Query<'_, P> {
    /// Each reachable state with the least cost of reaching it, nearest first. Goals and the
    /// heuristic play no part. Of the states that share a key, it lists the first that it reaches.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let line = statewalk::from_weighted_fn(0, |&n: &u32| [(n + 1, 10)], |_| false);
    /// assert_eq!(Query::new(&line).max_cost(25).distances().states, [(0, 0), (1, 10), (2, 20)]);
    /// ```
    pub fn distances(&self) -> Reached<(P::State, P::Cost)> {
        let (problem, plan) = (self.problem, Plan::EVERY_STATE);
        let BestFirstWorkspace { tables, frontiers } = &mut BestFirstWorkspace::default();
        self.collect_by(|states, monitor| {
            let backend = tables.open(problem, plan.identity, &mut monitor.budget)?;
            with_registry!(backend, frontiers, |registry, frontier| {
                let mut search = BestFirst { problem, plan, registry: &mut registry, frontier };
                search.start(self.bound(), &mut monitor.budget)?;
                while let batched = search.registry.prefers_batches()
                    && let Some(node) = search.pop(batched, &mut monitor.budget)?
                {
                    let (state, g) = (search.registry.state(&node.handle).clone(), node.g);
                    debug_assert!(
                        states.last().is_none_or(|(_, last)| *last <= g),
                        "costs leave the open list in order"
                    );
                    search.expand(node, batched, monitor)?;
                    monitor.budget.reserve_owned(problem.heap_bytes(&state))?;
                    monitor.budget.push(states, (state, g))?;
                }
                if search.final_bound().hid_overflow() {
                    Err(Error::CostOverflow.into())
                } else {
                    Ok(())
                }
            })
        })
    }

    /// The states of [`distances`](Self::distances), without their costs.
    pub fn reachable(&self) -> Reached<P::State> {
        let Reached { states, interrupt, stats } = self.distances();
        Reached { states: states.into_iter().map(|(state, _)| state).collect(), interrupt, stats }
    }

    pub(super) fn collect_by<T>(
        &self,
        search: impl FnOnce(&mut Vec<T>, &mut Monitor<P>) -> Result<(), Interrupt>,
    ) -> Reached<T> {
        let (mut monitor, mut states) = (Monitor::new(&self.limits), Vec::new());
        let interrupt = monitor.run(self.problem, |monitor| search(&mut states, monitor)).err();
        Reached { states, interrupt, stats: monitor.stats() }
    }
}
