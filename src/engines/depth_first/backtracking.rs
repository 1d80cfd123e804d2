//! The engines that search depth first, once.

use super::descent::Pause;
use super::measure::ByCost;
use super::search::{DepthFirst, new_search};
use super::stack::Order;
use super::transposition::{DepthFirstWorkspace, Policy};
use crate::problem::{Cost, Cursor, Error, SearchProblem, SolutionOf};
use crate::search::{
    Budget, Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt, Monitor, SearchResult,
};

/// Depth-first search: any solution. This is the engine for constraint models.
///
/// It tries moves by least cost plus estimate, then in the order offered. On a tree it keeps only
/// its path; otherwise it remembers each state that it has entered. In an infinite space it may
/// descend for ever.
///
/// ```
/// use statewalk::prelude::*;
///
/// let evens = statewalk::from_fn(0, |&n: &u32| [(n + 1) % 10], |n| n % 2 == 0);
/// assert_eq!(Solver::new(Backtracking::default()).count(&evens).count, 5);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "DFS")]
#[non_exhaustive]
pub struct Backtracking;

/// Depth-first branch and bound: better and better solutions, until one is proved cheapest.
///
/// It suits spaces of bounded depth with many solutions. At a limit the best so far is in
/// [`Report::best`](crate::Report::best). Except on a tree, it remembers each state's least cost.
///
/// ```
/// use statewalk::prelude::*;
///
/// let onward = |&n: &u32| [(n + 1, 3), (n + 3, 7)].into_iter().filter(|&(to, _)| to <= 6);
/// let fares = statewalk::from_weighted_fn(0, onward, |&n| n == 6);
/// assert_eq!(BranchAndBound::default().solve(&fares).solution().unwrap().cost(), 14);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "DFBnB")]
#[non_exhaustive]
pub struct BranchAndBound;

impl EngineInfo for Backtracking {
    fn name(&self) -> String {
        "backtracking".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::AnySolution
    }
}

impl<P: SearchProblem> Engine<P> for Backtracking {
    type Workspace = DepthFirstWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let search = new_search(problem, &mut workspace.buffers, Order::BestFirst);
        let mut goals = Goals { search, has_begun: false };
        goals
            .advance(monitor)?
            .then(|| goals.search.charged_solution(&mut monitor.budget))
            .transpose()
    }
}

impl<P: SearchProblem> Enumerate<P> for Backtracking {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        Goals {
            search: new_search(problem, &mut workspace.buffers, Order::BestFirst),
            has_begun: false,
        }
    }
}

struct Goals<'a, P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> {
    search: DepthFirst<'a, P, ByCost, K>,
    has_begun: bool,
}

impl<P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> Enumeration<P> for Goals<'_, P, K> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        if !self.has_begun {
            self.has_begun = true;
            self.search.adopt(Policy::First, &mut monitor.budget)?;
            self.search.begin(P::Cost::MAX, u64::MAX, &mut monitor.budget)?;
        }
        if self.search.next_goal(monitor)? == Pause::Goal {
            return Ok(true);
        }
        self.search.table.settle(&mut self.search.bound, &mut monitor.budget)?;
        Ok(self.search.bound.verdict(None::<()>)?.is_some())
    }

    fn goal(&self) -> P::State {
        self.search.goal()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        self.search.solution()
    }
}

impl EngineInfo for BranchAndBound {
    fn name(&self) -> String {
        "branch-and-bound".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::LeastCost
    }
}

impl<P: SearchProblem> Engine<P> for BranchAndBound {
    type Workspace = DepthFirstWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let (DepthFirstWorkspace { buffers, fronts }, rule) = (workspace, problem.dominance());
        let mut is_dominated = None;
        if let Some(rule) = &rule {
            fronts.reset(&mut monitor.budget)?;
            is_dominated = Some(move |state: &P::State, g, budget: &mut Budget| {
                let Some(place) = fronts.place(rule, state, g) else { return Ok(true) };
                fronts
                    .insert((problem, rule), place, (state.clone(), None), budget, |_, _, _| ())
                    .map(|()| false)
            });
        }
        let mut search = new_search::<P, ByCost>(problem, buffers, Order::BestFirst);
        search.table.is_dominated = is_dominated.as_mut().map(|test| test as _);
        search.adopt(Policy::Cheapest, &mut monitor.budget)?;
        search.begin(P::Cost::MAX, u64::MAX, &mut monitor.budget)?;
        search
            .improve(P::Cost::ZERO, monitor)
            .inspect_err(|_| monitor.prove(search.least_open()))?;
        search.table.settle(&mut search.bound, &mut monitor.budget)?;
        Ok(search.bound.verdict(monitor.take_best())?)
    }
}
