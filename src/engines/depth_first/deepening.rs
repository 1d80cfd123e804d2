//! The engines that make depth-first passes under a rising bound.

use super::DepthFirstWorkspace;
use super::pass::{Pass, new_pass};
use super::revisits::Policy;
use super::schedule::Schedule;
use super::walk::{Order, Pause};
use crate::engines::measure::{ByCost, BySteps, Measure};
use crate::problem::{CostExt, Cursor, Error, SearchProblem, SolutionOf};
use crate::search::{
    Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt, Monitor, SearchResult,
};
use crate::store::Hashed;

/// Iterative-deepening A*: a cheapest path, in memory that does not grow with the search.
///
/// The default copes where the textbook's form does not. When it finds that it mostly repeats
/// itself it starts a table of about 64 MiB, which lets it prove a small space unsolvable; only
/// states reached by steps of zero cost can take it past that size. When passes barely grow, as
/// with real-valued costs, it raises its bound faster. The answer is a cheapest path either way.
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
    pub(super) textbook: bool,
}

impl IdaStar {
    /// Korf's form: no table, and each bound the least that the last pass refused. It only avoids
    /// stepping straight back, so it never ends on an unsolvable space with cycles.
    pub fn textbook() -> Self {
        Self { textbook: true }
    }

    pub(super) fn policy(self) -> Policy {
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
        let mut pass = new_pass::<P, ByCost>(problem, &mut workspace.0, Order::Any);
        pass.reset(self.policy(), &mut monitor.budget)?;
        deepen(&mut pass, Schedule::new(!self.textbook), monitor)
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
        let mut pass = new_pass::<P, BySteps>(problem, &mut workspace.0, Order::Any);
        pass.reset(Policy::Sample, &mut monitor.budget)?;
        deepen(&mut pass, Schedule::new(true), monitor)
    }
}

pub(super) fn deepen<P, M, K>(
    pass: &mut Pass<P, M, K>,
    mut schedule: Schedule<M::Unit>,
    monitor: &mut Monitor<P>,
) -> SearchResult<P>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    loop {
        if let Some(answer) = deepen_once(pass, &mut schedule, monitor)? {
            return Ok(answer);
        }
    }
}

/// Makes the schedule's next pass, and returns the search's answer if that settles it.
#[allow(clippy::option_option)]
pub(super) fn deepen_once<P, M, K>(
    pass: &mut Pass<P, M, K>,
    schedule: &mut Schedule<M::Unit>,
    monitor: &mut Monitor<P>,
) -> Result<Option<Option<SolutionOf<P>>>, Interrupt>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    let (before, to_beat) = (monitor.budget.expanded(), pass.bound.to_beat);
    pass.begin(schedule.limit(), schedule.budget(), monitor)?;
    pass.bound.to_beat = to_beat;
    match pass.improve(schedule.proven(), monitor)? {
        Pause::Abandoned => schedule.fall_back(),
        Pause::Exhausted if pass.bound.least_refused.beats(pass.bound.to_beat) => {
            schedule.raise(pass.bound.least_refused, monitor.budget.expanded() - before);
        }
        Pause::Exhausted | Pause::Goal => {
            return Ok(Some(pass.bound.verdict(monitor.take_best())?));
        }
    }
    if monitor.budget.expanded() > before {
        monitor.restart();
    }
    Ok(None)
}

impl<P: SearchProblem> Enumerate<P> for IdaStar {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        let pass = new_pass(problem, &mut workspace.0, Order::Any);
        Goals { pass, first_policy: Some(self.policy()), met: Hashed::default() }
    }
}

/// Never leaps, so that each goal is first met by a cheapest path.
struct Goals<'a, P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> {
    pass: Pass<'a, P, ByCost, K>,
    /// Taken when the search begins.
    first_policy: Option<Policy>,
    /// Every pass meets the goals of the passes before it again.
    met: Hashed<P::State, ()>,
}

impl<P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> Enumeration<P> for Goals<'_, P, K> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        let Self { pass, met, .. } = self;
        if let Some(policy) = self.first_policy.take() {
            met.reset(false, &mut monitor.budget)?;
            pass.reset(policy, &mut monitor.budget)?;
            pass.begin(crate::Cost::ZERO, u64::MAX, monitor)?;
        }
        loop {
            let limit = match pass.next_goal(monitor)? {
                Pause::Goal => {
                    let goal = pass.goal();
                    let Err(vacancy) = met.look_up(&goal) else { continue };
                    met.insert(pass.problem, vacancy, goal, (), &mut monitor.budget)?;
                    return Ok(true);
                }
                Pause::Abandoned => pass.bound.limit,
                Pause::Exhausted if pass.bound.least_refused.is_bounded() => {
                    pass.bound.least_refused
                }
                Pause::Exhausted => return Ok(pass.bound.verdict(None::<()>)?.is_some()),
            };
            monitor.restart();
            pass.begin(limit, u64::MAX, monitor)?;
        }
    }

    fn goal(&self) -> P::State {
        self.pass.goal()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        self.pass.solution()
    }
}
