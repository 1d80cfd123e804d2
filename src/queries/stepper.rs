//! A* in instalments.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::engines::Bound;
use crate::engines::best_first::{BestFirst, BestFirstWorkspace, Priority};
use crate::problem::{SearchProblem, SolutionOf};
use crate::search::{Budget, Interrupt, Limits, Monitor, Outcome, Stats};
use crate::store::{Id, Identity, Registry, with_registry};

/// Sorts a goal first, then by estimate, then by cost.
type Distance<C> = (bool, C, C);

type OutcomeOf<P> =
    Outcome<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

/// An A* search that advances a few expansions at a time, as in each frame of a game, and can
/// tell how close it has come. It owns its problem, which may be a reference.
///
/// ```
/// use statewalk::prelude::*;
///
/// let line = statewalk::from_fn(0, |&n: &i32| [n - 1, n + 1], |&n| n == 50)
///     .with_heuristic(|&n| n.abs_diff(50));
/// let mut search = Stepper::new(line);
/// assert!(search.advance(20).is_none());
/// assert_eq!(search.closest().unwrap().goal(), &20);
/// assert!(matches!(search.finish(), Outcome::Solved(path) if path.cost() == 50));
/// ```
#[must_use]
pub struct Stepper<P: SearchProblem> {
    problem: P,
    /// Locked only so that [`closest`](Self::closest) can open the registry through `&self`.
    workspace: Mutex<BestFirstWorkspace<P::State, P::Cost>>,
    closest_closed: Option<(Distance<P::Cost>, Id)>,
    has_begun: bool,
    limits: Limits,
    /// What has been spent, once the search has begun.
    budget: Option<Budget>,
    stats: Stats,
    outcome: Option<OutcomeOf<P>>,
}

impl<P: SearchProblem> Stepper<P> {
    /// A search that has not yet begun.
    pub fn new(problem: P) -> Self {
        let (workspace, limits) = Default::default();
        Self {
            problem,
            workspace,
            closest_closed: None,
            has_begun: false,
            limits,
            budget: None,
            stats: Stats::default(),
            outcome: None,
        }
    }

    /// Sets limits on the whole search. Only time spent inside it counts.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Expands up to `expansions` states, and returns the outcome once there is one.
    pub fn advance(&mut self, expansions: u64) -> Option<&OutcomeOf<P>> {
        if self.outcome.is_none() {
            let mut budget = self.budget.take().unwrap_or_else(|| Budget::new(&self.limits));
            budget.resume(&self.stats);
            let mut monitor = Monitor::spending(budget);
            let result = self.run(expansions, &mut monitor);
            let result = self.problem.failure().map_or(result, |failure| Err(failure.into()));
            self.outcome = result.unwrap_or_else(|why| Some(why.into()));
            (self.stats, self.budget) = (monitor.stats(), Some(monitor.budget));
        }
        self.outcome.as_ref()
    }

    /// Runs the search to its end.
    pub fn finish(&mut self) -> &OutcomeOf<P> {
        loop {
            match self.outcome {
                Some(ref outcome) => return outcome,
                None => drop(self.advance(u64::MAX)),
            }
        }
    }

    /// The cheapest known path to the reached state of least estimate, even after a limit or when
    /// no goal can be reached. It asks the heuristic of every open state.
    pub fn closest(&self) -> Option<SolutionOf<P>> {
        let mut workspace = self.workspace.lock().unwrap_or_else(PoisonError::into_inner);
        let (BestFirstWorkspace { tables, frontiers }, problem) = (&mut *workspace, &self.problem);
        with_registry!(tables.reopen(problem), frontiers, |registry, frontier| {
            let open = frontier.handles().map(|handle| rate(problem, &registry, handle));
            let (_, id) = self.closest_closed.into_iter().chain(open).reduce(closer)?;
            registry.path(problem, id).ok()
        })
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn run(
        &mut self,
        expansions: u64,
        monitor: &mut Monitor<P>,
    ) -> Result<Option<OutcomeOf<P>>, Interrupt> {
        let workspace = self.workspace.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (BestFirstWorkspace { tables, frontiers }, problem) = (workspace, &self.problem);
        problem.failure().map_or(Ok(()), Err)?;
        let is_new = !std::mem::replace(&mut self.has_begun, true);
        if is_new {
            tables.open(problem, Identity::Key, &mut monitor.budget)?;
        }
        with_registry!(tables.reopen(problem), frontiers, |registry, frontier| {
            let mut search =
                BestFirst { problem, plan: Priority::F.into(), registry: &mut registry, frontier };
            if is_new {
                search.start(Bound::NONE, &mut monitor.budget)?;
            }
            for _ in 0..expansions {
                let batched = search.registry.prefers_batches();
                let Some(node) = search.pop(batched, &mut monitor.budget)? else {
                    search.final_bound().verdict(None::<()>)?;
                    return Ok(Some(Outcome::Unsolvable));
                };
                let rated @ ((is_no_goal, ..), _) = rate(problem, search.registry, &node.handle);
                self.closest_closed =
                    Some(self.closest_closed.map_or(rated, |best| closer(best, rated)));
                if !is_no_goal {
                    return Ok(Some(Outcome::Solved(search.registry.solution(
                        problem,
                        node.id,
                        &mut monitor.budget,
                    )?)));
                }
                search.expand(node, batched, monitor)?;
            }
            search.relax_pending(&mut monitor.budget)?;
            Ok(None)
        })
    }
}

fn rate<P: SearchProblem, R: Registry<P::State, P::Cost>>(
    problem: &P,
    registry: &R,
    handle: &R::Handle,
) -> (Distance<P::Cost>, Id) {
    let (state, id) = (registry.state(handle), registry.id(handle));
    ((!problem.is_goal(state), problem.heuristic(state), registry.node(id).g), id)
}

fn closer<D: PartialOrd>(best: (D, Id), next: (D, Id)) -> (D, Id) {
    if next.0 < best.0 { next } else { best }
}

impl<P: SearchProblem> fmt::Debug for Stepper<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
