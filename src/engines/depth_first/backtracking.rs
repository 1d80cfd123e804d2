//! The engines that make one depth-first pass.

use super::DepthFirstWorkspace;
use super::pass::{Pass, new_pass};
use super::revisits::Policy;
use super::walk::{Order, Pause};
use crate::engines::measure::ByCost;
use crate::problem::{Cost, Cursor, Error, SearchProblem, SolutionOf};
use crate::search::{
    Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt, Monitor, SearchResult,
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
        let pass = new_pass(problem, &mut workspace.0, Order::BestFirst);
        let mut goals = Goals { pass, has_begun: false };
        goals
            .advance(monitor)?
            .then(|| goals.pass.charged_solution(&mut monitor.budget))
            .transpose()
    }
}

impl<P: SearchProblem> Enumerate<P> for Backtracking {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        Goals { pass: new_pass(problem, &mut workspace.0, Order::BestFirst), has_begun: false }
    }
}

struct Goals<'a, P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> {
    pass: Pass<'a, P, ByCost, K>,
    has_begun: bool,
}

impl<P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> Enumeration<P> for Goals<'_, P, K> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        if !self.has_begun {
            self.has_begun = true;
            self.pass.reset(Policy::First, &mut monitor.budget)?;
            self.pass.begin(P::Cost::MAX, u64::MAX, monitor)?;
        }
        let goal = (self.pass.next_goal(monitor)? == Pause::Goal).then_some(());
        Ok(self.pass.bound.verdict(goal)?.is_some())
    }

    fn goal(&self) -> P::State {
        self.pass.goal()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        self.pass.solution()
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
        let mut pass = new_pass::<P, ByCost>(problem, &mut workspace.0, Order::BestFirst);
        pass.reset(Policy::Cheapest, &mut monitor.budget)?;
        pass.begin(P::Cost::MAX, u64::MAX, monitor)?;
        pass.improve(P::Cost::ZERO, monitor)?;
        Ok(pass.bound.verdict(monitor.take_best())?)
    }
}
