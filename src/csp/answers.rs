//! The usual questions about a model, each put to the `Backtracking` engine.

use std::borrow::Borrow;
use std::cell::Cell;

use super::cursor::Walker;
use super::{Decision, Domains, Model, Var};
use crate::{Backtracking, Cursor, Error, Interrupt, Limits, SearchProblem, Solver, Stats};

/// Whether a model has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// It has none.
    Unsolvable,
    /// It has this one and no other.
    Unique(Domains),
    /// It has these two, and perhaps more.
    Several(Domains, Domains),
}

/// The outcome of [`Model::minimize`] or [`Model::maximize`].
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Optimum {
    /// The best solution found. Without an `interrupt`, none is better, and `None` means that the
    /// model is unsolvable.
    pub best: Option<Domains>,
    /// Why the search ended early, if it did.
    pub interrupt: Option<Interrupt>,
    /// What it took.
    pub stats: Stats,
}

impl Model {
    /// The first solution, or `None` if there is none. For limits, other engines, every solution
    /// or their number, give the model to a [`Solver`].
    ///
    /// # Panics
    /// If the system runs out of memory.
    pub fn solve(&self) -> Option<Domains> {
        let mut solver = Solver::new(Backtracking::default());
        let first = solver.solutions(self).goals().next();
        first.map(|goal| goal.expect("only lack of memory stops a search without limits"))
    }

    /// Looks for a solution and then for a second.
    ///
    /// # Errors
    /// If `limits` stop the search first.
    pub fn uniqueness(&self, limits: &Limits) -> Result<Uniqueness, Interrupt> {
        let mut solver = Solver::new(Backtracking::default()).limits(limits.clone());
        let mut solutions = solver.solutions(self);
        let mut goals = solutions.goals();
        Ok(match (goals.next().transpose()?, goals.next().transpose()?) {
            (Some(first), Some(second)) => Uniqueness::Several(first, second),
            (Some(only), None) => Uniqueness::Unique(only),
            (None, _) => Uniqueness::Unsolvable,
        })
    }

    /// The solution with the least value of `objective`, or the best so far if `limits` stop the
    /// search. Each solution found bounds the rest of it.
    ///
    /// ```
    /// use statewalk::Limits;
    /// use statewalk::csp::Model;
    ///
    /// // The fewest coins of 1, 7 and 10 that pay 24.
    /// let mut builder = Model::builder();
    /// let [ones, sevens, tens, coins] = [(); 4].map(|()| builder.int(0..=24));
    /// builder.linear([(1, ones), (7, sevens), (10, tens)], 24..=24);
    /// builder.linear([(1, ones), (1, sevens), (1, tens), (-1, coins)], 0..=0);
    /// let optimum = builder.build()?.minimize(coins, &Limits::default());
    /// assert_eq!(optimum.best.unwrap().value(coins), Some(3));
    /// # Ok::<(), statewalk::csp::ModelError>(())
    /// ```
    pub fn minimize(&self, objective: Var, limits: &Limits) -> Optimum {
        self.optimize(objective, limits, |value| Decision::AtMost(objective, value - 1))
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    pub fn maximize(&self, objective: Var, limits: &Limits) -> Optimum {
        self.optimize(objective, limits, |value| Decision::Above(objective, value))
    }

    fn optimize(
        &self,
        objective: Var,
        limits: &Limits,
        tighten: impl Fn(i64) -> Decision,
    ) -> Optimum {
        if objective.model != self.declared.layout.model {
            let error = Error::Invalid("the objective is a variable of another model".into());
            return Optimum { best: None, interrupt: Some(error.into()), stats: Stats::default() };
        }
        let problem = Improving { model: self, bound: Cell::new(None) };
        let mut solver = Solver::new(Backtracking::default()).limits(limits.clone());
        let mut solutions = solver.solutions(&problem);
        let (mut best, mut interrupt) = (None, None);
        for goal in solutions.goals() {
            match goal {
                Ok(goal) => {
                    problem.bound.set(Some(tighten(goal.min(objective))));
                    best = Some(goal);
                }
                Err(why) => interrupt = Some(why),
            }
        }
        Optimum { best, interrupt, stats: solutions.stats() }
    }
}

/// A model whose cursor also imposes a bound, which tightens while it is searched.
struct Improving<'m> {
    model: &'m Model,
    bound: Cell<Option<Decision>>,
}

impl SearchProblem for Improving<'_> {
    type State = Domains;
    type Action = Decision;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Domains> {
        self.model.starts()
    }

    fn successors(&self, state: &Domains) -> impl IntoIterator<Item = (Decision, Domains)> {
        self.model.successors(state)
    }

    fn is_goal(&self, state: &Domains) -> bool {
        self.model.is_goal(state)
    }

    fn cursor(&self, start: Domains) -> impl Cursor<Domains, Decision, u32> {
        Bounded { walker: Walker::new(self.model, start), bound: &self.bound }
    }

    fn is_tree(&self) -> bool {
        true
    }
}

struct Bounded<'m> {
    walker: Walker<'m>,
    bound: &'m Cell<Option<Decision>>,
}

impl Cursor<Domains, Decision, u32> for Bounded<'_> {
    type Move = Decision;

    fn state(&self) -> impl Borrow<Domains> {
        self.walker.state()
    }

    fn is_goal(&self) -> bool {
        self.walker.is_goal()
    }

    fn moves(&mut self, last: Option<&Decision>, offer: impl FnMut(Decision, u32, u32)) {
        self.walker.moves(last, offer);
    }

    fn action(&self, decision: &Decision) -> Decision {
        *decision
    }

    fn apply(&mut self, decision: &mut Decision) -> bool {
        self.walker.apply(decision)
            && self.bound.get().is_none_or(|bound| self.walker.impose(bound))
    }

    fn undo(&mut self, decision: &mut Decision) {
        self.walker.undo(decision);
    }
}
