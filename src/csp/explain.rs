//! A search told step by step.
//!
//! The search is run apart, with a listener that compares each constraint's variables before and
//! after it runs. So a search that is not explained pays nothing.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::branching::Failures;
use super::network::Listener;
use super::ranges::{Ranges, Run};
use super::trail::TrailWalker;
use super::{Conflict, ConstraintId, Decision, Domains, Model, Store, Var};
use crate::{Backtracking, Cursor, Interrupt, Limits, SearchProblem, Solver, Stop};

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
    /// count toward the memory limit. A branching that learns is explained as first-fail.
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
    pub fn explain(&self, solutions: usize, limits: &Limits) -> Explanation {
        let room = limits.max_memory().unwrap_or(usize::MAX);
        let problem = Narrated { model: self, log: RefCell::new(Log { room, ..Log::default() }) };
        let mut solver = Solver::new(Backtracking::default()).limits(limits.clone());
        for goal in solver.solutions(&problem).goals().take(solutions) {
            let mut log = problem.log.borrow_mut();
            match goal {
                Ok(goal) => log.solved(goal),
                Err(why) => log.told.interrupt = Some(why),
            }
        }
        problem.log.into_inner().finish()
    }
}

#[derive(Default)]
struct Log {
    told: Explanation,
    /// Each guess in force, and how many solutions were known before it.
    guesses: Vec<(Decision, usize)>,
    /// The bytes that may still be kept.
    room: usize,
}

impl Log {
    fn is_full(&self) -> bool {
        self.told.interrupt.is_some()
    }

    /// Whether `bytes` more may be kept. The steps are charged twice, as their vector doubles.
    fn charge(&mut self, bytes: usize) -> bool {
        match self.room.checked_sub(bytes) {
            Some(room) => self.room = room,
            None => self.told.interrupt = Some(Stop::Memory.into()),
        }
        !self.is_full()
    }

    fn tell(&mut self, deduction: Deduction) {
        let owned = match &deduction {
            Deduction::Removed { values, .. } => size_of_val(&values[..]),
            _ => 0,
        };
        if self.charge(2 * size_of::<Step>() + owned) {
            self.told.steps.push(Step { depth: self.guesses.len(), deduction });
        }
    }

    fn solved(&mut self, goal: Domains) {
        if self.charge(goal.heap_bytes()) {
            self.tell(Deduction::Solution(self.told.solutions.len()));
            self.told.solutions.push(goal);
        }
    }

    fn begin_guess(&mut self, guess: Decision) {
        self.tell(Deduction::Guess(guess));
        self.guesses.push((guess, self.told.solutions.len()));
    }

    fn end_guess(&mut self) {
        if let Some((guess, known)) = self.guesses.pop() {
            let succeeded = self.told.solutions.len() > known;
            self.tell(if succeeded {
                Deduction::GuessSucceeded(guess)
            } else {
                Deduction::GuessFailed(guess)
            });
        }
    }

    /// Ends the guesses that the last solution lay under.
    fn finish(mut self) -> Explanation {
        while !self.guesses.is_empty() {
            self.end_guess();
        }
        self.told
    }
}

impl Listener for &RefCell<Log> {
    fn run(
        &mut self,
        by: ConstraintId,
        scope: &[Var],
        cause: Option<Var>,
        store: &mut Store,
        work: impl FnOnce(&mut Store) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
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

        let mut log = self.borrow_mut();
        for (var, runs) in before {
            let values = missing(&runs, store.runs(var));
            match store.value(var) {
                _ if values.is_empty() => {}
                Some(value) if assigned.contains(&var) => {
                    log.tell(Deduction::Placed { var, value, by });
                }
                left => {
                    log.tell(Deduction::Removed { var, values, by, cause });
                    if let Some(value) = left {
                        log.tell(Deduction::OneLeft { var, value });
                    }
                }
            }
        }
        result.inspect_err(|_| log.tell(Deduction::Conflict { by }))
    }
}

/// The values of `before` that are not in `after`.
fn missing(before: &[Run], after: impl Iterator<Item = Run>) -> Vec<RangeInclusive<i64>> {
    let mut gone = Ranges::new(before[0]);
    before[1..].iter().for_each(|&run| gone.restore(run));
    after.for_each(|run| gone.cut(run, |_| {}));
    gone.runs().iter().map(|&(first, last)| first..=last).collect()
}

/// A model whose start and cursor write to a log.
struct Narrated<'m> {
    model: &'m Model,
    log: RefCell<Log>,
}

impl SearchProblem for Narrated<'_> {
    type State = Domains;
    type Action = Decision;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Domains> {
        if self.model.emptied { None } else { TrailWalker::start(self.model, &mut &self.log) }
    }

    fn successors(&self, state: &Domains) -> impl IntoIterator<Item = (Decision, Domains)> {
        self.model.successors(state)
    }

    fn is_goal(&self, state: &Domains) -> bool {
        self.model.is_goal(state)
    }

    fn cursor(&self, start: Domains) -> impl Cursor<Domains, Decision, u32> {
        Narrator(TrailWalker::new(self.model, start, &self.log))
    }

    fn is_tree(&self) -> bool {
        true
    }
}

struct Narrator<'m>(TrailWalker<'m, &'m RefCell<Log>>);

impl Cursor<Domains, Decision, u32> for Narrator<'_> {
    type Move = Decision;

    fn state(&self) -> impl Borrow<Domains> {
        &self.0.store.domains
    }

    fn is_goal(&self) -> bool {
        self.0.is_goal()
    }

    fn moves(&mut self, _: Option<&Decision>, mut offer: impl FnMut(Decision, u32, u32)) {
        let first = self.0.model.strategy.decide(&self.0.store, &Failures::default());
        if let Some(decision) = first.filter(|_| !self.0.listener.borrow_mut().is_full()) {
            offer(decision, 1, 0);
            offer(!decision, 1, 0);
        }
    }

    fn action(&self, decision: &Decision) -> Decision {
        *decision
    }

    fn apply(&mut self, &mut decision: &mut Decision) -> bool {
        if !decision.is_formal() {
            self.0.listener.borrow_mut().begin_guess(decision);
        }
        self.0.apply(decision)
    }

    fn undo(&mut self, decision: &mut Decision) {
        self.0.undo();
        if !decision.is_formal() {
            self.0.listener.borrow_mut().end_guess();
        }
    }
}
