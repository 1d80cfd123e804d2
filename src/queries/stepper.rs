//! A* in instalments.

use std::fmt;

use crate::engines::Bound;
use crate::engines::best_first::{Agenda, BestFirst, Node, Priority, Step, path_to};
use crate::problem::{SearchProblem, SolutionOf};
use crate::search::{Budget, Interrupt, Limits, Monitor, Outcome, Stats};
use crate::store::{Hashed, Id};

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
    nodes: Hashed<P::State, Node<P::Cost>>,
    agenda: Agenda<P::State, Id, P::Cost>,
    limits: Limits,
    /// What has been spent, once the search has begun.
    budget: Option<Budget>,
    stats: Stats,
    outcome: Option<OutcomeOf<P>>,
}

impl<P: SearchProblem> Stepper<P> {
    /// A search that has not yet begun.
    pub fn new(problem: P) -> Self {
        let (nodes, agenda, limits) = Default::default();
        Self {
            problem,
            nodes,
            agenda,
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
            let is_new = self.budget.is_none();
            let mut budget = self.budget.take().unwrap_or_else(|| Budget::new(&self.limits));
            budget.resume(&self.stats);
            let mut monitor = Monitor::spending(budget);
            self.outcome =
                self.run(is_new, expansions, &mut monitor).unwrap_or_else(|why| Some(why.into()));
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
    /// no goal can be reached. It asks the heuristic of every state reached so far.
    pub fn closest(&self) -> Option<SolutionOf<P>> {
        let merits = self.nodes.entries().iter().map(|(state, (cost, _))| {
            (!self.problem.is_goal(state), self.problem.heuristic(state), *cost)
        });
        let (id, _) =
            (0..).zip(merits).reduce(|best, next| if next.1 < best.1 { next } else { best })?;
        path_to(&self.problem, &self.nodes, id).ok()
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn run(
        &mut self,
        is_new: bool,
        expansions: u64,
        monitor: &mut Monitor<P>,
    ) -> Result<Option<OutcomeOf<P>>, Interrupt> {
        let Self { problem, nodes: table, agenda, .. } = self;
        let mut search = BestFirst { problem, plan: Priority::Total.into(), table, agenda };
        if is_new {
            search.table.reset(search.problem.is_tree(), &mut monitor.budget)?;
            search.start(Bound::NONE, monitor)?;
        }
        for _ in 0..expansions {
            match search.step(monitor)? {
                Step::Expanded { .. } => {}
                Step::Goal(goal) => return Ok(Some(Outcome::Solved(search.path(goal)?))),
                Step::Exhausted => {
                    search.agenda.bound.verdict(None::<()>)?;
                    return Ok(Some(Outcome::Unsolvable));
                }
            }
        }
        Ok(None)
    }
}

impl<P: SearchProblem> fmt::Debug for Stepper<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
