//! Guessing and taking guesses back on a trail, for a model of any size.

use super::network::Listener;
use super::store::{Mark, Memory, Queue};
use super::{Decision, Domains, Model, Store};

/// A position in a model's tree, whose `listener` hears each constraint run.
pub(super) struct TrailWalker<'m, L> {
    pub(super) model: &'m Model,
    pub(super) store: Store,
    pub(super) listener: L,
    agenda: Queue,
    marks: Vec<Mark>,
}

impl<'m, L: Listener> TrailWalker<'m, L> {
    /// Stands on a state of the model.
    pub(super) fn new(model: &'m Model, state: Domains, listener: L) -> Self {
        let store = Store::new(state, Memory::Trail);
        Self { model, store, listener, agenda: Queue::default(), marks: Vec::new() }
    }

    /// The declared domains after a round of propagation, unless they conflict.
    pub(super) fn start(model: &Model, listener: &mut L) -> Option<Domains> {
        let mut store = Store::new(model.declared.clone(), Memory::Changes);
        let mut agenda = Queue::default();
        model.network.wake_all(&mut store, &mut agenda);
        model.network.propagate(&mut store, &mut agenda, listener).ok()?;
        Some(store.domains)
    }

    pub(super) fn is_goal(&self) -> bool {
        self.store.settled == self.store.len()
    }

    pub(super) fn apply(&mut self, decision: Decision) -> bool {
        self.marks.push(self.store.mark());
        self.impose(decision)
    }

    /// Narrows the position and propagates, as part of the latest move.
    pub(super) fn impose(&mut self, decision: Decision) -> bool {
        let Self { model, store, agenda, listener, marks } = self;
        let holds = decision.impose(store).is_ok()
            && model.network.propagate(store, agenda, listener).is_ok();
        if store.is_paused
            && let Some(&mark) = marks.last()
        {
            store.condense(mark);
        }
        holds
    }

    pub(super) fn undo(&mut self) {
        if let Some(mark) = self.marks.pop() {
            self.store.undo(mark);
        }
    }
}
