//! The order and the bounds of the checks on a problem.

use std::fmt::Debug;
use std::hash::Hash;
use std::time::Duration;

use super::erased::{DynCapabilities, DynProblem, Erased};
use super::graph::ShortestPaths;
use super::space::{Halt, Space};
use super::{Fault, Finding, Verdict, cursor, dominance, move_pruning};
use crate::problem::{Cost, SearchProblem};
use crate::search::{Budget, Limits};

/// Checks up to 10,000 states of `problem` against the contract of [`SearchProblem`].
///
/// ```
/// use statewalk::check::{self, Fault};
///
/// let line = statewalk::from_fn(0, |&n: &u32| [(n + 1).min(9)], |&n| n == 9);
/// check::problem(&line).assert_ok();
///
/// let verdict = check::problem(&line.with_heuristic(|&n: &u32| 2 * (9 - n)));
/// assert_eq!(verdict.finding(Fault::Overestimate).unwrap().path, ["8", "9"]);
/// ```
pub fn problem<P: SearchProblem<State: Debug>>(problem: &P) -> Verdict {
    Checker::default().run(problem)
}

/// The check of a [`problem`], with other bounds or other names for the states.
///
/// ```
/// use statewalk::check::Checker;
///
/// let endless = statewalk::from_fn(0, |&n: &u64| [n + 1], |_| false);
/// let verdict = Checker::default().states(50).run_labelled(&endless, |n| format!("#{n}"));
/// assert!(verdict.is_ok() && !verdict.coverage.complete);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    states: usize,
    limits: Limits,
}

impl Default for Checker {
    fn default() -> Self {
        let limits = Limits::default().time(Duration::from_mins(1)).memory(1 << 30);
        Self { states: 10_000, limits }
    }
}

impl Checker {
    /// Stops exploring past this many states, and as many again from the goals if the problem is
    /// `reversed`. The default is 10,000.
    pub fn states(self, states: usize) -> Self {
        Self { states, ..self }
    }

    /// Replaces the default limits of one minute and 1 GiB. A check that reaches one keeps its
    /// findings and names the limit in its coverage.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Checks `problem`, and names its states by `Debug`. A panic of the problem passes through.
    pub fn run<P: SearchProblem<State: Debug>>(&self, problem: &P) -> Verdict {
        self.run_labelled(problem, |state| format!("{state:?}"))
    }

    /// Checks `problem`, and names its states by `label`.
    pub fn run_labelled<P: SearchProblem>(
        &self,
        problem: &P,
        label: impl Fn(&P::State) -> String,
    ) -> Verdict {
        let reversed = problem.reversed();
        let (forward, backward) = (Erased::new(problem), reversed.as_ref().map(Erased::new));
        let backward = backward.as_ref().map(|erased| erased as &dyn DynProblem<_, _>);
        self.run_erased(Space::new(&forward, &label), &forward, backward)
    }

    fn run_erased<'p, S: Clone + Eq + Hash, C: Cost>(
        &self,
        mut space: Space<'p, S, C>,
        capabilities: &dyn DynCapabilities<S, C>,
        reversed: Option<&'p dyn DynProblem<S, C>>,
    ) -> Verdict {
        let budget = &mut Budget::new(&self.limits);
        let result = self.explore(&mut space, budget).and_then(|to_goal| {
            if !space.is_reliable() {
                return Ok(());
            }
            check_capabilities(&mut space, capabilities, &to_goal, budget)?;
            let Some(reversed) = reversed else { return Ok(()) };
            self.check_reversed(&mut space, &to_goal, reversed, budget)
        });
        if let Err(Halt::Stopped(stop)) = result {
            space.verdict.coverage.stop.get_or_insert(stop);
        }
        space.verdict.coverage.complete = space.graph.is_complete();
        space.verdict
    }

    /// Explores one direction, checks its heuristic, and returns the cheapest paths to its goals.
    fn explore<S: Clone + Eq + Hash, C: Cost>(
        &self,
        space: &mut Space<S, C>,
        budget: &mut Budget,
    ) -> Result<ShortestPaths<C>, Halt> {
        let result = space.explore(self.states, budget);
        let declared = space.problem.declared();
        for (name, is_present) in [
            ("costs", true),
            ("repeatable answers", true),
            ("Hash and Eq", true),
            ("dense_index", space.problem.dense_index().is_some()),
            ("max_step_cost", declared.max_step_cost.is_some()),
            ("is_tree", declared.is_tree),
            ("maximizing", space.graph.is_maximizing),
        ] {
            space.verdict.list_if(is_present, name);
        }
        match result {
            // What was explored before a limit can still be checked.
            Err(Halt::Stopped(stop)) => space.verdict.coverage.stop = Some(stop),
            other => other?,
        }
        budget.poll()?;
        let to_goal = space.graph.paths_to_goals(budget)?;
        space.check_heuristic(&to_goal);
        Ok(to_goal)
    }

    fn check_reversed<'p, S: Clone + Eq + Hash, C: Cost>(
        &self,
        forward: &mut Space<'p, S, C>,
        to_goal: &ShortestPaths<C>,
        reversed: &'p dyn DynProblem<S, C>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let mut backward = Space::new(reversed, forward.label);
        let result = self.explore(&mut backward, budget).and_then(|to_start| {
            if backward.is_reliable() {
                let (ahead, back) = ("the problem", "`reversed`");
                forward.check_reversal(&backward, to_goal, [ahead, back], budget)?;
                backward.check_reversal(forward, &to_start, [back, ahead], budget)?;
            }
            Ok(())
        });
        let Verdict { findings, coverage } = backward.verdict;
        forward.verdict.coverage.stop = forward.verdict.coverage.stop.or(coverage.stop);
        for Finding { fault, message, path } in findings {
            forward.verdict.note(fault, || (format!("from the goals, {message}"), path));
        }
        forward.verdict.list_if(result.is_ok(), "reversed");
        result
    }
}

/// The capabilities that engines use only in the forward direction.
fn check_capabilities<S: Clone + Eq + Hash, C: Cost>(
    space: &mut Space<S, C>,
    problem: &dyn DynCapabilities<S, C>,
    to_goal: &ShortestPaths<C>,
    budget: &Budget,
) -> Result<(), Halt> {
    space.check_heap_bytes(budget)?;
    space.check_heuristic_within(problem, to_goal, budget)?;

    let trusts_heuristic = [Fault::Overestimate, Fault::GoalEstimate]
        .into_iter()
        .all(|fault| space.verdict.finding(fault).is_none());
    if problem.has_key() || problem.has_dominance() {
        let cost_to_go = space.graph.cost_to_go(to_goal, trusts_heuristic, budget)?;
        if problem.has_key() {
            space.check_key(problem, &cost_to_go, budget)?;
            space.verdict.list_if(true, "state_key");
        }
        if problem.has_dominance() {
            let states = &space.states;
            let rule = dominance::Rule {
                group: &|id| problem.group_hash(&states[id]),
                dominates: &|a, b| problem.dominates(&states[a], &states[b]),
                spent: &|id, g| problem.spent(&states[id], g),
                name: &|id| space.name(id),
            };
            let loss = dominance::find_loss(&space.graph, &rule, &cost_to_go, budget)?;
            if let Some((path, message)) = loss {
                space.note_along(Fault::Dominance, &path, message);
            }
            space.verdict.list_if(true, "dominance");
        }
    }

    if space.problem.declared().is_undirected {
        space.check_undirected(problem, budget)?;
    }

    let may_follow = &|last, next| problem.may_follow(last, next);
    if move_pruning::forbids_any(&space.graph, may_follow, budget)? {
        if let Some(loss) = move_pruning::check_rule(&space.graph, may_follow, budget)? {
            let message = loss.describe("`may_follow`", &|id| space.name(id));
            space.note_along(Fault::MovePruning, &loss.path, message);
        }
        space.verdict.list_if(true, "may_follow");
    }

    if space.states.first().is_some_and(|start| problem.own_cursor(start).is_some()) {
        let finding = cursor::check(problem, space, to_goal, budget)?;
        // A problem that has failed may answer anything.
        space.check_failure(None)?;
        space.verdict.findings.extend(finding);
        space.verdict.list_if(true, "cursor");
    }
    space.check_failure(None)
}
