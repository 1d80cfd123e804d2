//! The observer that keeps the beginning of a search.

use crate::search::{Observer, Visit};

pub(super) enum Event<S> {
    Expanded(S, Visit),
    Restarted,
    Improved,
}

/// Keeps what it hears until it has no room for another expansion.
pub(super) struct Recorder<S> {
    pub(super) events: Vec<Event<S>>,
    room: usize,
}

impl<S> Recorder<S> {
    pub(super) fn new(room: usize) -> Self {
        Self { events: Vec::new(), room }
    }
}

impl<S: Clone, C> Observer<S, C> for Recorder<S> {
    fn expanded(&mut self, state: &S, visit: Visit) {
        if self.room > 0 {
            self.room -= 1;
            self.events.push(Event::Expanded(state.clone(), visit));
        }
    }

    fn restarted(&mut self) {
        if self.room > 0 {
            self.events.push(Event::Restarted);
        }
    }

    fn improved(&mut self, _: C) {
        if self.room > 0 {
            self.events.push(Event::Improved);
        }
    }
}
