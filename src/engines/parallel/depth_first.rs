//! IDA* and backtracking on several threads, each taking the next subproblem of a split tree.

use std::ops::ControlFlow::Break;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::engine::{Parallel, SharedProblem};
use super::split_tree::SplitTree;
use crate::engines::bound::Bound;
use crate::engines::depth_first::{
    Backtracking, ByCost, DepthFirstWorkspace, IdaStar, Order, Pause, Policy, deepen, iterate,
    new_search,
};
use crate::problem::{Cost, CostExt, SearchProblem, SolutionOf};
use crate::search::{
    Budget, Engine, Enumerate, Enumeration, Interrupt, Monitor, SearchResult, workers,
};
use crate::store::is_tree;

/// One iteration, for the threads to share.
#[derive(Clone, Copy)]
struct Task<C> {
    threshold: C,
    order: Order,
    policy: Policy,
    /// Count every goal, rather than end at the first.
    counts: bool,
}

impl<C: Cost> Task<C> {
    fn whole_tree(counts: bool) -> Self {
        Self { threshold: C::MAX, order: Order::BestFirst, policy: Policy::Ignore, counts }
    }
}

/// What an iteration, or one thread's share of it, came to.
struct Findings<P: SearchProblem> {
    solution: Option<SolutionOf<P>>,
    goals: u64,
    bound: Bound<P::Cost>,
    /// It repeats so much work that it needs a transposition table, and so one thread.
    abandoned: bool,
}

impl<P: SearchProblem> Findings<P> {
    fn new(bound: Bound<P::Cost>) -> Self {
        Self { solution: None, goals: 0, bound, abandoned: false }
    }

    fn note_pruned(&mut self, other: &Bound<P::Cost>) {
        self.bound.next_threshold = self.bound.next_threshold.least(other.next_threshold);
        self.bound.overflowed |= other.overflowed;
    }

    fn merge(mut self, other: Self) -> Self {
        self.note_pruned(&other.bound);
        self.solution = self.solution.or(other.solution);
        self.goals += other.goals;
        self.abandoned |= other.abandoned;
        self
    }
}

/// Runs `task` below the leaves of `tree`. The error is void once a thread has a solution, or has
/// abandoned the iteration.
fn share<P: SharedProblem>(
    (problem, tree): (&P, &SplitTree<P>),
    task: Task<P::Cost>,
    threads: usize,
    budget: &mut Budget,
) -> (Findings<P>, Result<(), Interrupt>) {
    let mut shares: Vec<_> = (0..threads).map(|_| Findings::new(tree.bound)).collect();
    let turns = AtomicUsize::new(0);
    let result = workers::run(budget, shares.iter_mut(), |findings, budget, worker| {
        Monitor::around(budget, |monitor| work((problem, tree), task, &turns, findings, monitor))?;
        if findings.solution.is_some() || findings.abandoned {
            worker.halt();
        }
        Ok(())
    });
    (shares.into_iter().fold(Findings::new(tree.bound), Findings::merge), result)
}

fn work<P: SearchProblem>(
    (problem, tree): (&P, &SplitTree<P>),
    task: Task<P::Cost>,
    turns: &AtomicUsize,
    findings: &mut Findings<P>,
    monitor: &mut Monitor<P>,
) -> Result<(), Interrupt> {
    let mut workspace = DepthFirstWorkspace::default();
    let mut search = new_search::<P, ByCost>(problem, &mut workspace.buffers, task.order);
    search.adopt(task.policy, &mut monitor.budget)?;
    let claim = || {
        let turn = turns.fetch_add(1, Ordering::Relaxed);
        // Where a choice is "this value or any other", the last subtrees are the largest.
        // A count must search them all, and ends soonest if it starts with those.
        let number = if task.counts { tree.subproblems().checked_sub(turn + 1)? } else { turn };
        tree.subproblem(problem, number)
    };
    while let Some((place, root)) = claim() {
        let mut bound = Bound::at(task.threshold);
        if bound.admit(root.g, problem.heuristic(&root.state)).is_none() {
            findings.note_pruned(&bound);
            continue;
        }
        search.begin_at(Some(root), task.threshold);
        loop {
            match search.next_goal(monitor)? {
                Pause::Goal if task.counts => findings.goals += 1,
                Pause::Goal => {
                    let rest = search.charged_solution(&mut monitor.budget)?;
                    findings.solution = Some(tree.path(problem, place, Some(rest))?);
                    return Ok(());
                }
                Pause::Abandoned => {
                    findings.abandoned = true;
                    return Ok(());
                }
                Pause::Exhausted => break,
            }
        }
        findings.note_pruned(&search.bound);
    }
    Ok(())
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
        let mut schedule = self.engine.schedule(&monitor.budget);
        let mut search = new_search::<P, ByCost>(problem, &mut workspace.buffers, order);
        search.adopt(policy, &mut monitor.budget)?;
        while self.is_alone(monitor)
            || schedule.last_work() < monitor.budget.thresholds().worth_threads
            || schedule.is_leaping()
            || search.uses_table()
            || search.bound.incumbent.is_bounded()
        {
            if let Break(answer) = iterate(&mut search, &mut schedule, monitor)? {
                return Ok(answer);
            }
        }
        let tree = SplitTree::grow(problem, self.threads, monitor)?;
        let leaves_lead_to_every_goal = tree.goals(problem).next().is_none();
        while leaves_lead_to_every_goal && !schedule.is_leaping() {
            monitor.prove(schedule.proven());
            let before = monitor.budget.expanded();
            let task = Task { threshold: schedule.threshold(), order, policy, counts: false };
            let (findings, result) =
                share((problem, &tree), task, self.threads, &mut monitor.budget);
            let Findings { solution, bound, abandoned, .. } = findings;
            if solution.is_some() {
                return Ok(solution);
            } else if abandoned || bound.overflowed {
                break;
            }
            result?;
            if !bound.next_threshold.is_bounded() {
                return Ok(None);
            }
            schedule.raise(bound.next_threshold, monitor.budget.expanded() - before);
        }
        deepen(&mut search, schedule, monitor)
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

impl<P: SharedProblem> Engine<P> for Parallel<Backtracking> {
    type Workspace = DepthFirstWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        if self.is_alone(monitor) || !is_tree(problem) {
            return self.engine.search(problem, workspace, monitor);
        }
        let tree = SplitTree::grow(problem, self.threads, monitor)?;
        if let Some(goal) = tree.goals(problem).next() {
            return Ok(Some(tree.path(problem, goal, None)?));
        }
        let (findings, result) =
            share((problem, &tree), Task::whole_tree(false), self.threads, &mut monitor.budget);
        if findings.solution.is_none() {
            result?;
        }
        Ok(findings.bound.verdict(findings.solution)?)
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
        if self.is_alone(monitor) || !is_tree(problem) {
            return self.engine.count_goals(problem, workspace, monitor, count);
        }
        let tree = SplitTree::grow(problem, self.threads, monitor)?;
        let (findings, result) =
            share((problem, &tree), Task::whole_tree(true), self.threads, &mut monitor.budget);
        *count += tree.goals(problem).count() as u64 + findings.goals;
        result?;
        findings.bound.verdict(None::<()>)?;
        Ok(())
    }
}
