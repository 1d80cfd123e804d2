//! A constraint problem as a search problem.

use std::sync::Arc;

use super::branching::{Branching, Decision, Phase, Strategy, ValueOrder};
use super::state::{Conflict, Domains, Memory, Store, Var};
use super::walker::{ModelCursor, Rules, Walker};
use crate::problem::{Cursor, SearchProblem};
use crate::search::{Budget, Limits, Stop};

/// Variables and constraints, ready for any engine. Clones share the constraints.
///
/// Its states are [`Domains`] that propagation cannot narrow, its goals are the solutions, and
/// each step is a [`Decision`] that costs one. A propagation that runs very long is cut into
/// several steps, so that limits hold: each is a [`Decision::Resume`], and the states between them
/// can still be narrowed.
///
/// ```
/// use statewalk::csp::{Model, Strength};
/// use statewalk::prelude::*;
///
/// let mut builder = Model::builder();
/// let seats = builder.ints(4, 1..=4);
/// builder.all_different(&seats, Strength::Value);
/// let model = builder.build()?;
///
/// assert_eq!(Solver::new(Backtracking::default()).count(&model).count, 24);
/// let host_first = model.narrowed(|store| store.assign(seats[0], 1));
/// assert_eq!(Solver::new(Bfs::default()).solutions(&host_first).goals().count(), 6);
/// # Ok::<(), statewalk::csp::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Model {
    pub(super) rules: Arc<Rules>,
    /// The domains before any propagation.
    pub(super) declared: Domains,
    /// Whether [`narrowed`](Self::narrowed) has left some variable no value.
    pub(super) emptied: bool,
    pub(super) strategy: Strategy,
}

impl Model {
    /// Sets which variable to guess about. The default is [`Branching::FirstFail`].
    #[inline]
    pub fn branching(mut self, branching: Branching) -> Self {
        self.strategy.choose().branching = branching;
        self
    }

    /// Sets which value to try first. The default is [`ValueOrder::Ascending`].
    #[inline]
    pub fn value_order(mut self, order: ValueOrder) -> Self {
        self.strategy.choose().values = order;
        self
    }

    /// Branches on `vars`, in these orders, until all are fixed, and only then on the rest. Each call
    /// adds a phase after the earlier ones.
    ///
    /// # Panics
    /// If a variable belongs to another model.
    #[doc(alias = "seq_search")]
    #[inline]
    pub fn branch_first(mut self, vars: &[Var], branching: Branching, values: ValueOrder) -> Self {
        let is_own = |var: &Var| var.model == self.declared.model;
        assert!(vars.iter().all(is_own), "a variable to branch on is of another model");
        self.strategy.choose().phases.push(Phase { vars: vars.into(), branching, values });
        self
    }

    /// Branches your own way: the search tries what `decide` returns, then its opposite.
    ///
    /// Where it returns `None`, or a decision that is already true or false, the built-in
    /// branching steps in. So it changes the order of the solutions and never which they are.
    pub fn branch_with(
        mut self,
        decide: impl Fn(&Domains) -> Option<Decision> + Send + Sync + 'static,
    ) -> Self {
        self.strategy.choose().custom = Some(Arc::new(decide));
        self
    }

    /// The same rules with the domains that `narrow` leaves, and unsolvable if it fails. This is
    /// cheap, so build a puzzle's rules once and narrow them by each instance's clues.
    pub fn narrowed(&self, narrow: impl FnOnce(&mut Store) -> Result<(), Conflict>) -> Self {
        let mut store = Store::new(self.declared.clone(), Memory::Nothing);
        let emptied = self.emptied || narrow(&mut store).is_err();
        let (rules, strategy) = (Arc::clone(&self.rules), self.strategy.clone());
        Self { rules, declared: store.domains, emptied, strategy }
    }

    /// Every variable, in the order in which they were made.
    #[inline]
    pub fn vars(&self) -> impl ExactSizeIterator<Item = Var> + use<> {
        self.declared.vars()
    }

    /// The domains before any constraint has run.
    #[inline]
    pub fn domains(&self) -> &Domains {
        &self.declared
    }

    /// What the constraints leave without a guess, or `None` if they already conflict. It runs
    /// without limits.
    #[inline]
    pub fn propagated(&self) -> Option<Domains> {
        self.fixpoint(&mut Budget::new(&Limits::default())).ok()?
    }

    /// The same within a budget, where each round after the first is a node.
    #[inline]
    pub(super) fn fixpoint(&self, budget: &mut Budget) -> Result<Option<Domains>, Stop> {
        let Some(mut walker) = self.root(&self.strategy) else { return Ok(None) };
        while walker.is_paused() {
            budget.expand()?;
            if !walker.impose(None) {
                return Ok(None);
            }
        }
        budget.counts.propagations += walker.effort().0;
        Ok(Some(walker.into_state()))
    }

    /// Stands on the declared domains after a round of propagation, unless they conflict.
    #[inline]
    pub(super) fn root<'m>(&'m self, strategy: &'m Strategy) -> Option<Walker<'m>> {
        if self.emptied { None } else { Walker::root(&self.rules, strategy, self.declared.clone()) }
    }

    #[inline]
    fn stand_on(&self, state: Domains) -> Walker<'_> {
        Walker::new(&self.rules, &self.strategy, state)
    }

    /// The state that `decision` leads to from `state`, unless it fails.
    #[inline]
    fn step(&self, state: &Domains, decision: Decision) -> Option<Domains> {
        let mut walker = self.stand_on(state.clone());
        walker.impose(decision.literal()).then(|| walker.into_state())
    }
}

impl SearchProblem for Model {
    type State = Domains;
    type Action = Decision;
    type Cost = u32;

    #[inline]
    fn starts(&self) -> impl IntoIterator<Item = Domains> {
        self.root(&self.strategy).map(Walker::into_state)
    }

    #[inline]
    fn successors(&self, state: &Domains) -> impl IntoIterator<Item = (Decision, Domains)> {
        let sides = if state.is_paused {
            [Some(Decision::Resume(state.var(0))), None]
        } else {
            let guess = self.strategy.decide(state).map(Decision::from);
            [guess, guess.map(|guess| !guess)]
        };
        sides.into_iter().flatten().filter_map(|side| Some((side, self.step(state, side)?)))
    }

    #[inline]
    fn is_goal(&self, state: &Domains) -> bool {
        state.is_solution()
    }

    #[inline]
    fn cursor(&self, start: Domains) -> impl Cursor<Domains, Decision, u32> {
        ModelCursor::from(self.stand_on(start).compacted(&self.rules))
    }

    #[inline]
    fn max_step_cost(&self) -> Option<u32> {
        Some(1)
    }

    #[inline]
    fn is_tree(&self) -> bool {
        true
    }

    #[inline]
    fn heap_bytes(&self, state: &Domains) -> usize {
        state.heap_bytes()
    }

    /// Any decision that splits a domain is legal, since a search with weights picks its own.
    #[inline]
    fn allows(&self, from: &Domains, &decision: &Decision, to: &Domains) -> bool {
        [decision.var().model, from.model] == [self.declared.model; 2]
            && (decision.splits(from) || from.is_paused && decision.literal().is_none())
            && self.step(from, decision).as_ref() == Some(to)
    }
}
