//! A search told step by step.
//!
//! The search is run apart, with a listener that compares each constraint's variables before and
//! after it runs. So a search that is not explained pays nothing.

use std::ops::RangeInclusive;

use super::branching::{Branching, Decision};
use super::descent::Descent;
use super::model::Model;
use super::network::{ConstraintId, Network};
use super::propagation::Listener;
use super::searcher::Progress;
use super::state::{Conflict, Domains, Literal, Ranges, Run, Store, Var};
use super::trail::TrailWalker;
use super::walker::Walker;
use crate::search::{Budget, Interrupt, Limits, Monitor, Stop};

/// Something that a search concluded or tried.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's docs name its fields")]
pub enum Deduction {
    /// Constraint `by` removed `values` from `var`. `cause` is the fixed variable that it was
    /// following up, if it names one, as all-different does.
    Removed { var: Var, values: Vec<RangeInclusive<i64>>, by: ConstraintId, cause: Option<Var> },
    /// The step before left `var` only `value`.
    OneLeft { var: Var, value: i64 },
    /// Constraint `by` needs `var` to be `value`, though it had other values left.
    Placed { var: Var, value: i64, by: ConstraintId },
    /// Constraint `by` cannot hold.
    Conflict { by: ConstraintId },
    /// The search assumes this. What follows from it is one level deeper.
    Guess(Decision),
    /// No solution lies under that guess, at any depth.
    GuessFailed(Decision),
    /// At least one solution lies under that guess.
    GuessSucceeded(Decision),
    /// Every variable is fixed: this is the solution with that index.
    Solution(usize),
}

/// One line of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How many guesses it rests on. A guess and its end have the same depth.
    pub depth: usize,
    /// What happened.
    pub deduction: Deduction,
}

/// What [`Model::explain`] returns.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct Explanation {
    /// The steps in order, starting from [`Model::domains`].
    pub steps: Vec<Step>,
    /// The solutions that they reach.
    pub solutions: Vec<Domains>,
    /// Why the search ended early, if it did. Guesses that were still undecided then have no end.
    pub interrupt: Option<Interrupt>,
}

impl Model {
    /// Searches for up to `solutions` solutions and tells each deduction on the way. The steps
    /// count toward the memory limit. Failure weights are not kept.
    ///
    /// ```
    /// use statewalk::Limits;
    /// use statewalk::csp::{Deduction, Model};
    ///
    /// let mut builder = Model::builder();
    /// let (x, y) = (builder.int(1..=3), builder.int(1..=2));
    /// let order = builder.less(x, y);
    /// let explanation = builder.build()?.explain(usize::MAX, &Limits::default());
    /// assert_eq!(
    ///     explanation.steps[0].deduction,
    ///     Deduction::Removed { var: x, values: vec![2..=3], by: order, cause: None },
    /// );
    /// assert_eq!(explanation.solutions.len(), 1);
    /// # Ok::<(), statewalk::csp::ModelError>(())
    /// ```
    #[inline]
    pub fn explain(&self, solutions: usize, limits: &Limits) -> Explanation {
        let mut monitor = Monitor::new(limits);
        let (network, strategy) = (
            &self.rules.network,
            self.strategy.replacing(Branching::FailureWeighted, Branching::FirstFail),
        );
        let log = Log {
            network,
            told: Explanation::default(),
            guesses: Vec::new(),
            budget: monitor.budget().child(),
        };
        let mut trail = TrailWalker::new(network, &strategy, self.declared.clone(), log, true);
        if solutions == 0 || self.emptied || !trail.begin() {
            return trail.listener.finish();
        }
        let mut descent = Descent::from(self, Some(Walker::Trail(trail)));
        loop {
            // Short turns, so that a full log is noticed at once.
            let progress = descent.run(1, None, &mut monitor);
            let Some(Walker::Trail(TrailWalker { listener: log, store, .. })) = &mut descent.walker
            else {
                unreachable!("a descent keeps its walker")
            };
            match progress {
                Ok(Progress::Solution) => log.solved(store),
                Ok(Progress::Paused | Progress::Exhausted) => {}
                Err(stop) => _ = log.told.interrupt.get_or_insert(stop.into()),
            }
            if progress == Ok(Progress::Exhausted)
                || log.has_ended()
                || log.told.solutions.len() == solutions
            {
                return log.finish();
            }
        }
    }
}

struct Log<'m> {
    network: &'m Network,
    told: Explanation,
    /// Each guess in force, and how many solutions were known before it.
    guesses: Vec<(Decision, usize)>,
    /// What the steps and solutions are charged to.
    budget: Budget,
}

impl Log<'_> {
    #[inline]
    fn has_ended(&self) -> bool {
        self.told.interrupt.is_some()
    }

    /// Whether `bytes` more may be kept. The steps are charged twice, as their vector doubles.
    #[inline]
    fn charge(&mut self, bytes: usize) -> bool {
        let spend = |budget: &mut Budget| -> Result<(), Stop> {
            budget.reserve(bytes)?;
            budget.tick(bytes)
        };
        if !self.has_ended() {
            self.told.interrupt = spend(&mut self.budget).err().map(Interrupt::from);
        }
        !self.has_ended()
    }

    #[inline]
    fn tell(&mut self, deduction: Deduction) {
        let owned = match &deduction {
            Deduction::Removed { values, .. } => size_of_val(&values[..]),
            _ => 0,
        };
        if self.charge(2 * size_of::<Step>() + owned) {
            self.told.steps.push(Step { depth: self.guesses.len(), deduction });
        }
    }

    #[inline]
    fn solved(&mut self, goal: &Domains) {
        if self.charge(goal.heap_bytes()) {
            self.tell(Deduction::Solution(self.told.solutions.len()));
            self.told.solutions.push(goal.clone());
        }
    }

    /// Ends the guesses that the last solution lay under.
    #[inline]
    fn finish(&mut self) -> Explanation {
        while !self.guesses.is_empty() {
            self.retract();
        }
        std::mem::take(&mut self.told)
    }
}

impl Listener for Log<'_> {
    #[inline]
    fn guess(&mut self, guess: Literal) {
        self.tell(Deduction::Guess(guess.into()));
        self.guesses.push((guess.into(), self.told.solutions.len()));
    }

    #[inline]
    fn retract(&mut self) {
        if let Some((guess, known)) = self.guesses.pop() {
            let succeeded = self.told.solutions.len() > known;
            self.tell(if succeeded {
                Deduction::GuessSucceeded(guess)
            } else {
                Deduction::GuessFailed(guess)
            });
        }
    }

    fn run(
        &mut self,
        number: usize,
        cause: Option<Var>,
        store: &mut Store,
        work: impl FnOnce(&mut Store) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        if self.has_ended() {
            return work(store);
        }
        let constraint = &self.network.constraints[number];
        let (by, scope) = (constraint.id, self.network.scope(constraint));
        let mut before: Vec<(Var, Vec<Run>)> = scope
            .iter()
            .filter(|&&var| !store.is_fixed(var))
            .map(|&var| (var, store.runs(var).collect()))
            .collect();
        before.sort_unstable();
        before.dedup();
        store.assigned = Some(Vec::new());
        let result = work(store);
        let assigned = store.assigned.take().unwrap_or_default();

        for (var, runs) in before {
            let values = missing(&runs, store.runs(var));
            match store.value(var) {
                _ if values.is_empty() => {}
                Some(value) if assigned.contains(&var) => {
                    self.tell(Deduction::Placed { var, value, by });
                }
                left => {
                    self.tell(Deduction::Removed { var, values, by, cause });
                    if let Some(value) = left {
                        self.tell(Deduction::OneLeft { var, value });
                    }
                }
            }
        }
        result.inspect_err(|_| self.tell(Deduction::Conflict { by }))
    }
}

/// The values of `before` that are not in `after`.
fn missing(before: &[Run], after: impl Iterator<Item = Run>) -> Vec<RangeInclusive<i64>> {
    let mut gone = Ranges::new(before[0]);
    before[1..].iter().for_each(|&run| gone.restore(run));
    after.for_each(|run| gone.cut(run, |_| {}));
    gone.runs().iter().map(|&(first, last)| first..=last).collect()
}
