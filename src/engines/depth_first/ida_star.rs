//! Iterative deepening.
//!
//! ```text
//! threshold = 0
//! repeat
//!     search depth first, and prune every state whose f is above the threshold
//!     if that found a goal, return it; if it pruned nothing, there is no solution
//!     threshold = the least f that was pruned
//! ```
//!
//! Invariant: no solution costs less than the textbook's threshold. An iteration that has leapt
//! above it goes on as branch and bound, so its answer is a cheapest path too.

use std::borrow::Cow;
use std::ops::ControlFlow::{self, Break, Continue};

use super::descent::Pause;
use super::measure::{ByCost, BySteps, Measure};
use super::schedule::Schedule;
use super::search::{DepthFirst, new_search};
use super::stack::Order;
use super::transposition::{DepthFirstWorkspace, Policy};
use crate::problem::{Cost, CostExt, Cursor, Error, SearchProblem, SolutionOf};
use crate::search::{
    Budget, Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt, Monitor, SearchResult,
};
use crate::store::{Entry, Halt, Identity, Registry, SearchNode, Tables, with_registry};

/// Iterative-deepening A*: a cheapest path, in memory that does not grow with the search.
///
/// The default copes where the textbook's form does not. When it finds that it mostly repeats
/// itself it starts a transposition table of about 64 MiB, which lets it prove a small space unsolvable; only
/// states reached by steps of zero cost can take it past that size. When iterations barely grow, as
/// with real-valued costs, it raises its threshold faster. The answer is a cheapest path either way.
///
/// ```
/// use statewalk::prelude::*;
///
/// let clock = |goal| statewalk::from_fn(0, |&n: &u32| [(n + 3) % 12, (n + 6) % 12], move |&n| n == goal);
/// assert_eq!(IdaStar::default().solve(&clock(9)).solution().unwrap().cost(), 2);
/// assert_eq!(IdaStar::default().solve(&clock(10)).outcome, Outcome::Unsolvable);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar {
    textbook: bool,
}

impl IdaStar {
    /// Korf's form: no table, and each threshold the least f that was pruned. It only avoids
    /// stepping straight back, so it never ends on an unsolvable space with cycles.
    pub fn textbook() -> Self {
        Self { textbook: true }
    }

    pub(crate) fn schedule<U: Cost>(self, budget: &Budget) -> Schedule<U> {
        Schedule::new(!self.textbook, budget.thresholds())
    }

    pub(crate) fn policy(self) -> Policy {
        if self.textbook { Policy::Ignore } else { Policy::Sample }
    }
}

/// Iterative-deepening depth-first search: a path of the fewest steps, in bounded memory.
///
/// It is [`IdaStar`] with every step counted as one, and asks the heuristic only for dead ends.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 100);
/// assert_eq!(Iddfs::default().solve(&problem).solution().unwrap().actions().len(), 8);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Iddfs;

impl EngineInfo for IdaStar {
    fn name(&self) -> String {
        if self.textbook { "ida-star:textbook" } else { "ida-star" }.into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::LeastCost
    }
}

impl EngineInfo for Iddfs {
    fn name(&self) -> String {
        "iddfs".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::FewestSteps
    }
}

impl<P: SearchProblem> Engine<P> for IdaStar {
    type Workspace = DepthFirstWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let mut search = new_search::<P, ByCost>(problem, &mut workspace.buffers, Order::Any);
        search.adopt(self.policy(), &mut monitor.budget)?;
        deepen(&mut search, self.schedule(&monitor.budget), monitor)
    }
}

impl<P: SearchProblem> Engine<P> for Iddfs {
    type Workspace = DepthFirstWorkspace<P::State, u32>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let mut search = new_search::<P, BySteps>(problem, &mut workspace.buffers, Order::Any);
        search.adopt(Policy::Sample, &mut monitor.budget)?;
        deepen(&mut search, IdaStar::default().schedule(&monitor.budget), monitor)
    }
}

pub(crate) fn deepen<P, M, K>(
    search: &mut DepthFirst<P, M, K>,
    mut schedule: Schedule<M::Unit>,
    monitor: &mut Monitor<P>,
) -> SearchResult<P>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    loop {
        if let Break(answer) = iterate(search, &mut schedule, monitor)? {
            return Ok(answer);
        }
    }
}

/// Runs the schedule's next iteration, and breaks with the answer if that settles it.
pub(crate) fn iterate<P, M, K>(
    search: &mut DepthFirst<P, M, K>,
    schedule: &mut Schedule<M::Unit>,
    monitor: &mut Monitor<P>,
) -> Result<ControlFlow<Option<SolutionOf<P>>>, Interrupt>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    if let Some(proven) = M::as_cost(schedule.proven()) {
        monitor.prove(proven);
    }
    let (before, incumbent) = (monitor.budget.expanded(), search.bound.incumbent);
    search.begin(schedule.threshold(), schedule.most_expansions(), &mut monitor.budget)?;
    search.bound.incumbent = incumbent;
    match search.improve(schedule.proven(), monitor)? {
        Pause::Abandoned => schedule.fall_back(),
        Pause::Exhausted if search.bound.next_threshold.beats(search.bound.incumbent) => {
            schedule.raise(search.bound.next_threshold, monitor.budget.expanded() - before);
        }
        Pause::Exhausted | Pause::Goal => {
            let has_solution = search.bound.incumbent.is_bounded();
            if has_solution || search.table.settle(&mut search.bound, &mut monitor.budget)? {
                return Ok(Break(search.bound.verdict(monitor.take_best())?));
            }
        }
    }
    if monitor.budget.expanded() > before {
        monitor.restart();
    }
    Ok(Continue(()))
}

impl<P: SearchProblem> Enumerate<P> for IdaStar {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        let search = new_search(problem, &mut workspace.buffers, Order::Any);
        Goals { search, first_policy: Some(self.policy()), met: Tables::default() }
    }
}

/// Never leaps, so that each goal is first met by a cheapest path.
struct Goals<'a, P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> {
    search: DepthFirst<'a, P, ByCost, K>,
    /// Taken when the search begins.
    first_policy: Option<Policy>,
    /// Every iteration meets the goals of those before it again.
    met: Tables<P::State, ()>,
}

impl<P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> Goals<'_, P, K> {
    /// Records the goal that the search has paused at, and says whether it is new.
    fn is_new(&mut self, budget: &mut Budget) -> Result<bool, Halt> {
        let (goal, key) = (self.search.goal(), &mut Vec::new());
        with_registry!(self.met.reopen(self.search.problem), |met| {
            let probe = met.probe(&goal, key);
            let entry @ Entry::Vacant(_) = met.look_up(probe, &goal)? else { return Ok(false) };
            let handle =
                met.intern(entry, probe, Cow::Owned(goal), SearchNode::root(()), budget)?;
            met.release(&handle, budget);
            Ok(true)
        })
    }
}

impl<P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> Enumeration<P> for Goals<'_, P, K> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        if let Some(policy) = self.first_policy.take() {
            let problem = self.search.problem;
            let identity =
                if problem.state_key().is_some() { Identity::Key } else { Identity::State };
            self.met.open_within(problem, identity, 0, &mut monitor.budget)?;
            self.search.adopt(policy, &mut monitor.budget)?;
            self.search.begin(P::Cost::ZERO, u64::MAX, &mut monitor.budget)?;
        }
        loop {
            let pause = self.search.next_goal(monitor)?;
            if pause == Pause::Goal {
                if self.is_new(&mut monitor.budget)? {
                    return Ok(true);
                }
                continue;
            }
            let DepthFirst { bound, table, .. } = &mut self.search;
            let mut threshold = bound.threshold;
            if pause == Pause::Exhausted && bound.next_threshold.is_bounded() {
                threshold = bound.next_threshold;
            } else if pause == Pause::Exhausted && table.settle(bound, &mut monitor.budget)? {
                return Ok(bound.verdict(None::<()>)?.is_some());
            }
            monitor.restart();
            self.search.begin(threshold, u64::MAX, &mut monitor.budget)?;
        }
    }

    fn goal(&self) -> P::State {
        self.search.goal()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        self.search.solution()
    }
}
