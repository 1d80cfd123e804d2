//! IDA* and backtracking on several threads.

use super::deepening::{deepen, deepen_once};
use super::pass::new_pass;
use super::revisits::Policy;
use super::schedule::Schedule;
use super::team::{Errand, SharedProblem, Team};
use super::walk::Order;
use super::{Backtracking, DepthFirstWorkspace, IdaStar};
use crate::engines::measure::ByCost;
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{
    Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt, Monitor, SearchResult,
};

/// A pass of fewer expansions than this does not repay starting threads.
const WORTH_SHARING: u64 = 20_000;
const MOST_THREADS: usize = 1024;

/// [`IdaStar`] or [`Backtracking`] on several threads, which share out the subtrees of the first
/// levels. Least costs and counts are the same as on one thread; which solution is found may differ.
///
/// It falls back to one thread where threads would only repeat each other's work: for
/// backtracking on a problem that is no [tree](SearchProblem::is_tree), and once IDA* needs its
/// table or its leaps. It also does so under an observer and for lazy enumeration.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u64| [2 * n, 2 * n + 1], |&n| n == 100_000);
/// assert_eq!(IdaStar::default().threads(2).solve(&problem).solution().unwrap().cost(), 16);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Parallel<E> {
    engine: E,
    threads: usize,
}

impl<E> Parallel<E> {
    fn new(engine: E, threads: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { engine, threads: if threads == 0 { cores() } else { threads.min(MOST_THREADS) } }
    }

    fn is_alone(&self, monitor: &Monitor<impl SearchProblem>) -> bool {
        self.threads == 1 || monitor.reports_expansions()
    }
}

impl IdaStar {
    /// The same engine on this many threads; zero means one for each core.
    pub fn threads(self, threads: usize) -> Parallel<Self> {
        Parallel::new(self, threads)
    }
}

impl Backtracking {
    /// The same engine on this many threads; zero means one for each core.
    pub fn threads(self, threads: usize) -> Parallel<Self> {
        Parallel::new(self, threads)
    }
}

impl<E: EngineInfo> EngineInfo for Parallel<E> {
    fn name(&self) -> String {
        self.engine.name()
    }

    fn guarantee(&self) -> Guarantee {
        self.engine.guarantee()
    }

    fn thread_count(&self) -> usize {
        self.threads
    }
}

impl<P: SharedProblem> Engine<P> for Parallel<IdaStar> {
    type Workspace = DepthFirstWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let (policy, order) = (self.engine.policy(), Order::Any);
        let mut schedule = Schedule::new(!self.engine.textbook);
        let mut pass = new_pass::<P, ByCost>(problem, &mut workspace.0, order);
        pass.reset(policy, &mut monitor.budget)?;
        while self.is_alone(monitor)
            || schedule.last_work() < WORTH_SHARING
            || schedule.is_leaping()
            || pass.revisits.uses_table()
            || pass.bound.to_beat.is_bounded()
        {
            if let Some(answer) = deepen_once(&mut pass, &mut schedule, monitor)? {
                return Ok(answer);
            }
        }
        let team = Team::gather(problem, self.threads, monitor)?;
        let tips_lead_to_every_goal = team.crown.goals(problem).next().is_none();
        while tips_lead_to_every_goal && !schedule.is_leaping() {
            let before = monitor.budget.expanded();
            let errand = Errand { limit: schedule.limit(), order, policy, counts: false };
            let findings = team.run(errand, monitor);
            match (findings.solution, findings.interrupt) {
                (Some(solution), _) => return Ok(Some(solution)),
                _ if findings.abandoned => break,
                (None, Some(interrupt)) => return Err(interrupt),
                _ if !findings.bound.least_refused.is_bounded() => {
                    return Ok(findings.bound.verdict(None)?);
                }
                _ => {
                    schedule.raise(findings.bound.least_refused, monitor.budget.expanded() - before)
                }
            }
        }
        deepen(&mut pass, schedule, monitor)
    }
}

impl<P: SharedProblem> Enumerate<P> for Parallel<IdaStar> {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        self.engine.enumerate(problem, workspace)
    }
}

fn whole_tree<C: Cost>(counts: bool) -> Errand<C> {
    Errand { limit: C::MAX, order: Order::BestFirst, policy: Policy::Ignore, counts }
}

impl<P: SharedProblem> Engine<P> for Parallel<Backtracking> {
    type Workspace = DepthFirstWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        if self.is_alone(monitor) || !problem.is_tree() {
            return self.engine.search(problem, workspace, monitor);
        }
        let team = Team::gather(problem, self.threads, monitor)?;
        if let Some(goal) = team.crown.goals(problem).next() {
            return Ok(Some(team.crown.path(problem, goal, None)?));
        }
        let findings = team.run(whole_tree(false), monitor);
        match (findings.solution, findings.interrupt) {
            (None, Some(interrupt)) => Err(interrupt),
            (solution, _) => Ok(findings.bound.verdict(solution)?),
        }
    }
}

impl<P: SharedProblem> Enumerate<P> for Parallel<Backtracking> {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        self.engine.enumerate(problem, workspace)
    }

    fn count_goals(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
        count: &mut u64,
    ) -> Result<(), Interrupt> {
        if self.is_alone(monitor) || !problem.is_tree() {
            return self.engine.count_goals(problem, workspace, monitor, count);
        }
        let team = Team::gather(problem, self.threads, monitor)?;
        let findings = team.run(whole_tree(true), monitor);
        *count += team.crown.goals(problem).count() as u64 + findings.goals;
        findings.interrupt.map_or(Ok(()), Err)?;
        findings.bound.verdict(None::<()>)?;
        Ok(())
    }
}
