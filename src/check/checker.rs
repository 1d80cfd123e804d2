//! The order and the bounds of the checks on a problem.

use std::fmt::Debug;
use std::hash::Hash;
use std::mem;
use std::time::Duration;

use super::graph::Routes;
use super::rules::Rules;
use super::space::Space;
use super::{Finding, Verdict, cursor};
use crate::problem::{Cost, SearchProblem};
use crate::search::{Budget, Limits, Stop};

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

/// Walks the problem's cursor: the one part of the check that must know the problem's type.
type CursorCheck<'c, S, C> =
    &'c dyn Fn(&Space<S, C>, &Routes<C>, &Budget) -> Result<Option<Finding>, Stop>;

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
        let label: &dyn Fn(&P::State) -> String = &label;
        let reversed = problem.reversed();
        let reversed = reversed.as_ref().map(|rules| rules as &dyn Rules<_, _>);
        let walk: CursorCheck<_, _> =
            &|space, routes, budget| cursor::check(problem, space, routes, budget);
        let mut space = Space::new(problem, label);
        let budget = &mut Budget::new(&self.limits);
        let stop = self.check_all(&mut space, reversed, walk, budget).err();
        let mut verdict = mem::take(&mut space.verdict);
        verdict.coverage.stop = verdict.coverage.stop.or(stop);
        verdict.coverage.complete = space.graph.is_complete();
        verdict
    }

    fn check_all<'p, S: Clone + Eq + Hash, C: Cost>(
        &self,
        space: &mut Space<'p, S, C>,
        reversed: Option<&'p dyn Rules<S, C>>,
        walk: CursorCheck<S, C>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let routes = self.survey(space, budget)?;
        if !space.is_reliable() {
            return Ok(());
        }
        let finding = walk(space, &routes, budget)?;
        space.verdict.findings.extend(finding);
        space.verdict.coverage.checked.push("cursor");
        if let Some(rules) = reversed {
            let mut backward = Space::new(rules, space.label);
            let result = self.check_reversed(space, &mut backward, budget);
            let Verdict { findings, coverage } = backward.verdict;
            space.verdict.coverage.stop = space.verdict.coverage.stop.or(coverage.stop);
            for Finding { fault, message, path } in findings {
                space.verdict.note(fault, || (format!("from the goals, {message}"), path));
            }
            result?;
            space.verdict.coverage.checked.push("reversed");
        }
        Ok(())
    }

    fn check_reversed<'p, S: Clone + Eq + Hash, C: Cost>(
        &self,
        forward: &mut Space<'p, S, C>,
        backward: &mut Space<'p, S, C>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.survey(backward, budget)?;
        if backward.is_reliable() {
            forward.check_mirror(backward, ["the problem", "`reversed`"], budget)?;
            backward.check_mirror(forward, ["`reversed`", "the problem"], budget)?;
        }
        Ok(())
    }

    /// Explores one direction and checks its heuristic. What was explored before a limit can
    /// still be judged.
    fn survey<S: Clone + Eq + Hash, C: Cost>(
        &self,
        space: &mut Space<S, C>,
        budget: &mut Budget,
    ) -> Result<Routes<C>, Stop> {
        space.verdict.coverage.stop = space.explore(self.states, budget).err();
        let claims = [
            ("costs", true),
            ("repeatable answers", true),
            ("Hash and Eq", true),
            ("dense_index", space.rules.numbering().is_some()),
            ("max_step_cost", space.rules.dearest_step().is_some()),
            ("is_tree", space.rules.claims_tree()),
        ];
        let made = claims.into_iter().filter_map(|(claim, is_made)| is_made.then_some(claim));
        space.verdict.coverage.checked.extend(made);
        budget.poll()?;
        let routes = space.graph.routes(budget)?;
        space.check_estimates(&routes);
        space.verdict.coverage.checked.push("heuristic");
        Ok(routes)
    }
}
