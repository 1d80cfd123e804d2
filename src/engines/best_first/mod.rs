//! Engines that always expand the most promising state on the frontier.
//!
//! `search` holds the one loop, over an `agenda` of waiting states; `batches` speeds it up on large
//! tables. The engines in `presets` differ only in their [`Plan`].

mod agenda;
mod batches;
mod presets;
mod search;

pub(crate) use agenda::Agenda;
pub use presets::{AStar, AnytimeAStar, Dijkstra, Greedy, WeightedAStar};
pub(crate) use search::{BestFirst, Node, Step, path_to};

use std::hash::Hash;

use super::Bound;
use crate::problem::{Cost, CostExt, SearchProblem, SolutionOf};
use crate::search::{Interrupt, Monitor, SearchResult, Stop};
use crate::store::{DenseCells, Hashed, Id, Table, TieBreak};

workspace!(BestFirstWorkspace<S, C>((
    (DenseCells<C>, Agenda<S, S, C>),
    (Hashed<S, Node<C>>, Agenda<S, Id, C>)
)));

/// What makes a state promising.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Priority {
    /// The cost so far. The heuristic is never asked.
    Cost,
    /// The cost so far plus the estimate.
    Total,
    /// The cost so far plus this multiple of the estimate.
    Weighted(f64),
    /// The estimate alone. A cheaper path to an expanded state is not followed up.
    Estimate,
}

impl Priority {
    #[inline(always)]
    fn of<C: Cost>(self, cost: C, estimate: C, total: C) -> C {
        match self {
            Self::Cost | Self::Total => total,
            Self::Weighted(weight) => cost.plus(C::from_f64(weight * estimate.to_f64())),
            Self::Estimate => estimate,
        }
    }
}

/// The settings of the loop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    priority: Priority,
    tie_break: TieBreak,
    heeds_goals: bool,
}

impl Plan {
    /// Expands every state in order of cost, goal or not.
    pub(crate) const FLOOD: Self =
        Self { priority: Priority::Cost, tie_break: TieBreak::Newest, heeds_goals: false };
}

impl From<Priority> for Plan {
    fn from(priority: Priority) -> Self {
        Self { priority, tie_break: TieBreak::default(), heeds_goals: true }
    }
}

/// Work to do with a search, whichever table it has.
pub(crate) trait Job<P: SearchProblem> {
    type Output;

    fn run<T: Table<P::State, Node<P::Cost>>>(
        self,
        search: BestFirst<'_, P, T>,
        monitor: &mut Monitor<P>,
    ) -> Result<Self::Output, Interrupt>;
}

impl<S: Clone + Eq + Hash, C: Cost> BestFirstWorkspace<S, C> {
    /// Gives `job` a started search, on the fastest table that the problem allows.
    pub(crate) fn run<P: SearchProblem<State = S, Cost = C>, J: Job<P>>(
        &mut self,
        problem: &P,
        plan: Plan,
        bound: Bound<C>,
        job: J,
        monitor: &mut Monitor<P>,
    ) -> Result<J::Output, Interrupt> {
        let ((cells, states), (hashed, ids)) = &mut self.0;
        if let Some(index) = problem.dense_index()
            && let Some(mut table) = cells.open(index, &mut monitor.budget)
        {
            let search = BestFirst { problem, plan, table: &mut table, agenda: states };
            return job.run(search.started(bound, monitor)?, monitor);
        }
        hashed.reset(problem.is_tree(), &mut monitor.budget)?;
        let search = BestFirst { problem, plan, table: hashed, agenda: ids };
        job.run(search.started(bound, monitor)?, monitor)
    }
}

/// Ends at the first solution, or goes on until no better one is left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Until {
    First,
    Best,
}

impl<P: SearchProblem> Job<P> for Until {
    type Output = Option<SolutionOf<P>>;

    fn run<T: Table<P::State, Node<P::Cost>>>(
        self,
        mut search: BestFirst<'_, P, T>,
        monitor: &mut Monitor<P>,
    ) -> SearchResult<P> {
        while let Some(goal) = search.next_goal(monitor)? {
            let solution = search.path(goal)?;
            if self == Self::First {
                return Ok(Some(solution));
            }
            search.agenda.tighten(Bound { to_beat: solution.cost(), ..search.agenda.bound });
            monitor.improve(solution);
        }
        let bound = search.agenda.bound;
        if bound.limit.is_bounded() && (bound.least_refused.is_bounded() || bound.overflowed) {
            return Err(Stop::Cost.into());
        }
        Ok(bound.verdict(monitor.take_best())?)
    }
}
