//! The settings that all questions share.

use crate::engines::Bound;
use crate::engines::best_first::{BestFirstWorkspace, Plan, Priority, Until};
use crate::problem::{Cost, SearchProblem};
use crate::search::{Budget, Limits, Monitor, ReportOf, Stop};
use crate::support::hash::StateSet;

/// Asks a problem for distances, for all its cheapest paths, or for its k cheapest.
///
/// The paths of a query repeat no state and end at the first goal that they reach. Two steps
/// between the same states make two paths. The heuristic must be admissible.
///
/// Questions about several paths are about real ones: a [key](crate::ProblemExt::with_key) or a
/// [dominance](crate::ProblemExt::with_dominance) never changes their number.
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
    pub(super) problem: &'p P,
    pub(super) limits: Limits,
    pub(super) max_cost: P::Cost,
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
        let (mut workspace, plan) = (BestFirstWorkspace::default(), Plan::from(Priority::F));
        Monitor::new(&self.limits).report(self.problem, |monitor| {
            workspace.solve(self.problem, plan, self.bound(), Until::First, monitor)
        })
    }

    pub(super) fn bound(&self) -> Bound<P::Cost> {
        Bound::at(self.max_cost)
    }
}

/// The starts of `problem`, each once.
pub(super) fn distinct_starts<P: SearchProblem>(
    problem: &P,
    budget: &mut Budget,
) -> Result<Vec<P::State>, Stop> {
    let (mut seen, mut starts) = (StateSet::default(), Vec::new());
    for start in problem.starts() {
        budget.tick(16)?;
        if seen.insert(start.clone()) {
            budget.reserve(
                4 * size_of::<P::State>() + 2 * Budget::allocated(problem.heap_bytes(&start)),
            )?;
            budget.push(&mut starts, start)?;
        }
    }
    Ok(starts)
}
