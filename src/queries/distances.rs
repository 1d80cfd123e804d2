//! Everything that can be reached, and at what cost.

use super::Query;
use crate::engines::best_first::{BestFirst, BestFirstWorkspace, Job, Node, Plan, Step};
use crate::problem::{Error, SearchProblem};
use crate::search::{Interrupt, Monitor, Stats};
use crate::store::Table;

/// The states that a search reached, nearest first.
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
    /// Each reachable state with the least cost of reaching it. Goals and the heuristic play no part.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let line = statewalk::from_weighted_fn(0, |&n: &u32| [(n + 1, 10)], |_| false);
    /// assert_eq!(Query::new(&line).max_cost(25).distances().states, [(0, 0), (1, 10), (2, 20)]);
    /// ```
    pub fn distances(&self) -> Reached<(P::State, P::Cost)> {
        let (mut monitor, mut states) = (Monitor::new(&self.limits), Vec::new());
        let (mut workspace, job) = (BestFirstWorkspace::default(), Settle(&mut states));
        let result = workspace.run(self.problem, Plan::FLOOD, self.bound(), job, &mut monitor);
        Reached { states, interrupt: result.err(), stats: monitor.stats() }
    }

    /// The states of [`distances`](Self::distances), without their costs.
    pub fn reachable(&self) -> Reached<P::State> {
        let Reached { states, interrupt, stats } = self.distances();
        Reached { states: states.into_iter().map(|(state, _)| state).collect(), interrupt, stats }
    }
}

struct Settle<'a, S, C>(&'a mut Vec<(S, C)>);

impl<P: SearchProblem> Job<P> for Settle<'_, P::State, P::Cost> {
    type Output = ();

    fn run<T: Table<P::State, Node<P::Cost>>>(
        self,
        mut search: BestFirst<'_, P, T>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Interrupt> {
        while let Step::Expanded { state, cost, .. } = search.step(monitor)? {
            monitor.budget.reserve_owned(search.problem.heap_bytes(&state))?;
            monitor.budget.push(self.0, (state, cost))?;
        }
        if search.agenda.bound.hid_overflow() { Err(Error::CostOverflow.into()) } else { Ok(()) }
    }
}
