//! Watching a search as it runs.

/// How an engine came to a state that it expands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visit {
    /// From the frontier of a search that began at the starts.
    Forward,
    /// From the frontier of a search that began at the goals.
    Backward,
    /// Depth first, this many steps from a start. Its parent is the latest state one level up.
    Depth(usize),
}

/// Hears what an engine does with states `S` and costs `C`. A closure over a state is one.
///
/// A search without an observer pays nothing for this trait. To end a search from an observer,
/// cancel a [`CancelToken`](crate::CancelToken).
pub trait Observer<S, C> {
    /// The engine is about to ask for the successors of `state`.
    fn expanded(&mut self, state: &S, visit: Visit) {
        let _ = (state, visit);
    }

    /// The engine begins again from the starts, as IDA* does with each new bound.
    fn restarted(&mut self) {}

    /// The engine found a solution of this cost, better than any before it.
    fn improved(&mut self, cost: C) {
        let _ = cost;
    }

    /// The engine proved that no solution costs less than this, a higher bound than any before it.
    fn bounded(&mut self, lower_bound: C) {
        let _ = lower_bound;
    }

    /// Asked once before each search. With `false` the observer hears all but
    /// [`expanded`](Self::expanded), and the search keeps its full speed and its threads.
    fn watches_expansions(&self) -> bool {
        true
    }

    /// Asked once before each search. `false` leaves it unobserved, and at full speed.
    fn is_watching(&self) -> bool {
        true
    }
}

impl<S, C, F: FnMut(&S)> Observer<S, C> for F {
    fn expanded(&mut self, state: &S, _: Visit) {
        self(state);
    }
}
