//! Guessing and taking guesses back in place, on a trail.

use std::borrow::Borrow;

use super::branching::Failures;
use super::store::{Mark, Memory, Queue};
use super::{Decision, Domains, Model, Store};
use crate::problem::Cursor;

/// A position in a model's tree of decisions.
pub(super) struct Walker<'m> {
    model: &'m Model,
    store: Store,
    agenda: Queue,
    marks: Vec<Mark>,
    failures: Failures,
}

impl<'m> Walker<'m> {
    pub(super) fn new(model: &'m Model, state: Domains) -> Self {
        Self {
            model,
            failures: Failures::new(model.strategy.branching, state.len()),
            store: Store::new(state, Memory::Trail),
            agenda: Queue::default(),
            marks: Vec::new(),
        }
    }

    /// Propagates domains that no constraint has yet seen.
    pub(super) fn start(model: &'m Model, domains: Domains) -> Option<Domains> {
        let (mut store, mut agenda) = (Store::new(domains, Memory::Changes), Queue::default());
        model.network.wake_all(&mut store, &mut agenda);
        model.network.propagate(&mut store, &mut agenda, &mut Failures::default()).ok()?;
        Some(store.domains)
    }

    /// The state that `decision` leads to from `state`, unless it fails.
    pub(super) fn step(model: &'m Model, state: &Domains, decision: Decision) -> Option<Domains> {
        let mut walker = Self::new(model, state.clone());
        walker.impose(decision).then_some(walker.store.domains)
    }

    /// Narrows the position and propagates, as part of the latest move.
    pub(super) fn impose(&mut self, decision: Decision) -> bool {
        let Self { model, store, agenda, failures, .. } = self;
        decision
            .impose(store)
            .and_then(|()| model.network.propagate(store, agenda, failures))
            .is_ok()
    }
}

impl Cursor<Domains, Decision, u32> for Walker<'_> {
    type Move = Decision;

    fn state(&self) -> impl Borrow<Domains> {
        &self.store.domains
    }

    fn is_goal(&self) -> bool {
        self.store.settled == self.store.len()
    }

    fn moves(&mut self, _: Option<&Decision>, mut offer: impl FnMut(Decision, u32, u32)) {
        if let Some(decision) = self.model.strategy.decide(&self.store, &self.failures) {
            offer(decision, 1, 0);
            offer(!decision, 1, 0);
        }
    }

    fn action(&self, decision: &Decision) -> Decision {
        *decision
    }

    fn apply(&mut self, decision: &mut Decision) -> bool {
        self.marks.push(self.store.mark());
        self.impose(*decision)
    }

    fn undo(&mut self, _: &mut Decision) {
        if let Some(mark) = self.marks.pop() {
            self.store.undo(mark);
        }
    }
}
