//! Questions other than "one path", all answered by the best-first loop.
//!
//! [`Query`] asks them under limits. `tight` finds the steps that lie on cheapest paths, which
//! `counting` counts and `listing` lists; `ranking` lists paths by rising cost. [`Stepper`] is A*
//! that runs a little at a time.

#[cfg(feature = "big-counts")]
mod counting;
mod distances;
mod listing;
mod ranking;
mod rest;
mod stepper;
mod tight;

#[cfg(feature = "big-counts")]
pub use counting::PathCount;
pub use distances::Reached;
pub use stepper::Stepper;

use crate::engines::Bound;
use crate::engines::best_first::{BestFirstWorkspace, Plan, Priority, Until};
use crate::problem::{Cost, SearchProblem};
use crate::search::{Enumeration, Limits, Monitor, ReportOf, Solutions};

/// Asks a problem for distances, for all its cheapest paths, or for its k cheapest.
///
/// The paths of a query repeat no state and end at the first goal that they reach. Two steps
/// between the same states make two paths. The heuristic must never overestimate.
///
/// ```
/// use statewalk::prelude::*;
///
/// let stairs = statewalk::from_fn(0, |&n: &u32| [n + 1, n + 2], |&n| n == 5);
/// let query = Query::new(&stairs);
/// assert_eq!(query.all_cheapest().count(), 3);
/// let costs: Vec<u32> = query.by_cost().take(4).map(|path| path.unwrap().cost()).collect();
/// assert_eq!(costs, [3, 3, 3, 4]);
/// ```
#[derive(Debug)]
#[must_use]
pub struct Query<'p, P: SearchProblem> {
    problem: &'p P,
    limits: Limits,
    max_cost: P::Cost,
}

impl<'p, P: SearchProblem> Query<'p, P> {
    /// A query without limits or a cost bound.
    pub fn new(problem: &'p P) -> Self {
        Self { problem, limits: Limits::default(), max_cost: P::Cost::MAX }
    }

    /// Sets the limits, which apply to each question afresh.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Leaves out every path that costs more than `max_cost`.
    pub fn max_cost(self, max_cost: P::Cost) -> Self {
        Self { max_cost, ..self }
    }

    /// A cheapest solution, by A*. If the cost bound cut the search short and nothing lies within
    /// it, the search stops with [`Stop::Cost`](crate::Stop::Cost).
    pub fn cheapest(&self) -> ReportOf<P> {
        let (mut workspace, plan) = (BestFirstWorkspace::default(), Plan::from(Priority::Total));
        Monitor::new(&self.limits).report(self.problem, |monitor| {
            workspace.run(self.problem, plan, self.bound(), Until::First, monitor)
        })
    }

    /// Every cheapest solution, one at a time.
    pub fn all_cheapest(&self) -> Solutions<'p, P, impl Enumeration<P> + use<'p, P>> {
        Solutions::new(
            self.problem,
            listing::Listing::new(self.problem, self.bound()),
            Monitor::new(&self.limits),
        )
    }

    /// Every solution, cheapest first, one at a time; `take(k)` gives the k cheapest.
    ///
    /// Each costs up to one A* search for each step of the one before. In an infinite space, asking
    /// for more paths than there are ends only at a limit or the cost bound.
    pub fn by_cost(&self) -> Solutions<'p, P, impl Enumeration<P> + use<'p, P>> {
        Solutions::new(
            self.problem,
            ranking::Ranking::new(self.problem, self.bound()),
            Monitor::new(&self.limits),
        )
    }

    fn bound(&self) -> Bound<P::Cost> {
        Bound::at(self.max_cost)
    }
}
