//! A constraint problem as a search problem.

use std::sync::Arc;

use super::branching::{Failures, Strategy};
use super::compact::Tables;
use super::cursor::Walker;
use super::network::Network;
use super::store::Memory;
use super::{Branching, Conflict, Decision, Domains, ModelBuilder, Store, ValueOrder, Var};
use crate::problem::{Cursor, SearchProblem};

/// Variables and constraints, ready for any engine. Clones share the constraints.
///
/// Its states are [`Domains`] that propagation cannot narrow, its goals are the solutions, and
/// each step is a [`Decision`] that costs one. A propagation that runs very long is cut into
/// several steps, so that limits hold: each decides only that some variable is at most
/// [`Var::LIMIT`], and the states between them can still be narrowed.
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
    pub(super) network: Arc<Network>,
    /// The domains before any propagation.
    pub(super) declared: Domains,
    /// Whether [`narrowed`](Self::narrowed) has left some variable no value.
    pub(super) emptied: bool,
    pub(super) strategy: Strategy,
}

impl Model {
    /// Begins a description.
    pub fn builder() -> ModelBuilder {
        ModelBuilder::new()
    }

    pub(super) fn new(mut network: Network, declared: Domains) -> Self {
        network.compact = Tables::compile(&network, &declared);
        Self { network: Arc::new(network), declared, emptied: false, strategy: Strategy::default() }
    }

    /// Sets which variable to guess about. The default is [`Branching::FirstFail`].
    pub fn branching(mut self, branching: Branching) -> Self {
        self.strategy.branching = branching;
        self
    }

    /// Sets which value to try first. The default is [`ValueOrder::Ascending`].
    pub fn value_order(mut self, order: ValueOrder) -> Self {
        self.strategy.values = order;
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
        self.strategy.custom = Some(Arc::new(decide));
        self
    }

    /// The same rules with the domains that `narrow` leaves, and unsolvable if it fails. This is
    /// cheap, so build a puzzle's rules once and narrow them by each instance's clues.
    pub fn narrowed(&self, narrow: impl FnOnce(&mut Store) -> Result<(), Conflict>) -> Self {
        let mut store = Store::new(self.declared.clone(), Memory::Nothing);
        let emptied = self.emptied || narrow(&mut store).is_err();
        let (network, strategy) = (Arc::clone(&self.network), self.strategy.clone());
        Self { network, declared: store.domains, emptied, strategy }
    }

    /// Every variable, in the order in which they were made.
    pub fn vars(&self) -> impl ExactSizeIterator<Item = Var> + use<> {
        self.declared.vars()
    }

    /// The domains before any constraint has run.
    pub fn domains(&self) -> &Domains {
        &self.declared
    }

    /// What the constraints leave without a guess, or `None` if they already conflict. It runs
    /// without limits.
    pub fn propagated(&self) -> Option<Domains> {
        let mut state = self.start()?;
        while state.is_paused {
            (_, state) = self.successors(&state).into_iter().next()?;
        }
        Some(state)
    }

    fn start(&self) -> Option<Domains> {
        if self.emptied { None } else { Walker::start(self) }
    }
}

impl SearchProblem for Model {
    type State = Domains;
    type Action = Decision;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Domains> {
        self.start()
    }

    fn successors(&self, state: &Domains) -> impl IntoIterator<Item = (Decision, Domains)> {
        let first = self.strategy.decide(state, &Failures::default());
        let sides = first.into_iter().flat_map(|decision| [decision, !decision]);
        sides.filter_map(|decision| Some((decision, Walker::step(self, state, decision)?)))
    }

    fn is_goal(&self, state: &Domains) -> bool {
        state.open().next().is_none()
    }

    fn cursor(&self, start: Domains) -> impl Cursor<Domains, Decision, u32> {
        Walker::new(self, start)
    }

    fn max_step_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn is_tree(&self) -> bool {
        true
    }

    fn heap_bytes(&self, state: &Domains) -> usize {
        state.heap_bytes()
    }

    /// Any decision that splits a domain is legal, since a cursor that learns picks its own.
    fn allows(&self, from: &Domains, &decision: &Decision, to: &Domains) -> bool {
        let model = self.declared.layout.model;
        [decision.var().model, from.layout.model] == [model; 2]
            && (decision.splits(from) || from.is_paused && decision.is_formal())
            && Walker::step(self, from, decision).as_ref() == Some(to)
    }
}
