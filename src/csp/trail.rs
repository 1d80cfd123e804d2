//! Guessing and taking guesses back on a trail, for a model of any size.

use super::branching::{Brancher, Strategy};
use super::network::Network;
use super::propagation::{Halt, Listener, PropagationQueue};
use super::state::{Domains, Events, Literal, Mark, Memory, Store};

/// A position in a model's tree, whose `listener` hears each constraint run.
pub(super) struct TrailWalker<'m, L> {
    network: &'m Network,
    pub(super) store: Store,
    pub(super) brancher: Brancher<'m>,
    pub(super) queue: PropagationQueue,
    pub(super) listener: L,
    marks: Vec<Mark>,
}

impl<'m, L: Listener> TrailWalker<'m, L> {
    /// Stands on a state of the model. With `is_plain`, constraints run in the order of their waking.
    pub(super) fn new(
        network: &'m Network,
        strategy: &'m Strategy,
        state: Domains,
        listener: L,
        is_plain: bool,
    ) -> Self {
        Self {
            network,
            brancher: Brancher::new(strategy, state.len()),
            store: Store::new(state, Memory::Trail),
            queue: PropagationQueue::new(network, is_plain),
            listener,
            marks: Vec::new(),
        }
    }

    /// Runs every constraint, on domains that none has seen yet.
    pub(super) fn begin(&mut self) -> bool {
        for var in self.store.vars() {
            let events = if self.store.is_fixed(var) { Events::ALL } else { Events::BOUNDS };
            self.store.changed.push(var.index(), events);
        }
        self.queue.wake_all(self.network);
        self.propagate()
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, guess: Option<Literal>) -> bool {
        self.marks.push(self.store.mark());
        if let Some(guess) = guess {
            self.listener.guess(guess);
        }
        self.impose(guess)
    }

    /// Narrows the position by any `fact` and propagates, as part of the latest move.
    pub(super) fn impose(&mut self, fact: Option<Literal>) -> bool {
        fact.is_none_or(|fact| self.store.impose(fact).is_ok()) && self.propagate()
    }

    fn propagate(&mut self) -> bool {
        let Self { network, store, brancher, queue, listener, marks } = self;
        if store.is_paused {
            queue.unpark(network, store);
        }
        match queue.run(network, network.subscriptions(), store, listener) {
            Ok(()) => {}
            Err(Halt::Paused) => {
                queue.park(network, store);
                let from = marks.last().map_or(0, |mark| mark.trail);
                brancher.shorten_trail(store, |store| store.condense(from));
            }
            Err(Halt::Failed(culprit)) => {
                queue.clear(store);
                brancher.blame(culprit.map_or(&[], |it| network.scope(&network.constraints[it])));
                return false;
            }
        }
        store.domains.settle();
        true
    }

    // Out of line, so that the vector path does not pay for its registers.
    #[inline(never)]
    pub(super) fn undo(&mut self) {
        if let Some(mark) = self.marks.pop() {
            self.brancher.undo(&mut self.store, mark);
            self.listener.retract();
        }
    }
}
