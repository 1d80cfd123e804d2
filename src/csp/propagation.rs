//! The loop that runs constraints until none has more to say.
//!
//! That can take for ever: `x < y` with `y < x` wears a huge domain down one value at a time. So it
//! runs in rounds of a few milliseconds, between which the search looks at its limits.

use std::collections::VecDeque;

use super::network::{Constraint, Network, Subscriptions};
use super::propagator::Priority;
use super::state::{Conflict, Events, Literal, Store, Var};
use crate::support::bits::set_bits;

/// The work of a round, in variables that constraints read.
const LEAST_ALLOWANCE: u64 = 1 << 15;
/// A large model may also run all its constraints this often, since resuming runs them all once.
const PASSES_ALLOWED: u64 = 8;
/// Following up a fixed variable is this many times cheaper than a run, for each variable.
const FIXES_PER_RUN: u32 = 16;
/// Reading this many runs of a domain with holes counts as reading a variable.
const RUNS_PER_VARIABLE: u64 = 4;

/// Stands around the work of propagation, to narrate it or to learn from it.
pub(super) trait Listener {
    /// Calls `work`, which runs constraint `number`, perhaps because `cause` became fixed.
    #[inline(always)]
    fn run(
        &mut self,
        _number: usize,
        _cause: Option<Var>,
        store: &mut Store,
        work: impl FnOnce(&mut Store) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        work(store)
    }

    /// Makes deductions of its own, which come before those of any constraint.
    #[inline(always)]
    fn deduce(&mut self, _: &mut Store) -> Result<(), Conflict> {
        Ok(())
    }

    /// The search is about to suppose this.
    fn guess(&mut self, _: Literal) {}

    /// The search has taken its latest guess back.
    fn retract(&mut self) {}
}

impl Listener for () {}

/// Why a round ended short of the fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The constraint of this number cannot hold, or else one of the listener's own.
    Failed(Option<usize>),
    /// The round has used up its allowance.
    Paused,
}

/// The constraints that are waiting to run.
pub(super) struct PropagationQueue {
    by_priority: [VecDeque<u32>; 3],
    is_waiting: Vec<bool>,
    /// Whether every change wakes every constraint, and all wait in one line. Which constraint fails
    /// first decides the weights, so this keeps a weighted search's order, and an explanation's.
    is_plain: bool,
    /// Whether to follow only variables that become fixed, which ends any propagation soon.
    pub(super) is_hurried: bool,
    pub(super) runs: u64,
    pub(super) work: u64,
}

impl PropagationQueue {
    #[inline]
    pub(super) fn new(network: &Network, is_plain: bool) -> Self {
        let (by_priority, is_waiting) =
            (Default::default(), vec![false; network.constraints.len()]);
        Self { by_priority, is_waiting, is_plain, is_hurried: false, runs: 0, work: 0 }
    }

    #[inline(always)]
    fn push(&mut self, constraint: u32, priority: Priority) {
        if !std::mem::replace(&mut self.is_waiting[constraint as usize], true) {
            self.by_priority[if self.is_plain { 0 } else { priority as usize }]
                .push_back(constraint);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let constraint = self.by_priority.iter_mut().find_map(VecDeque::pop_front)? as usize;
        self.is_waiting[constraint] = false;
        Some(constraint)
    }

    #[inline]
    pub(super) fn wake_all(&mut self, network: &Network) {
        for (number, constraint) in (0..).zip(&network.constraints) {
            self.push(number, constraint.rule.propagator().priority());
        }
    }

    #[inline]
    pub(super) fn clear(&mut self, store: &mut Store) {
        store.changed.clear();
        while self.pop().is_some() {}
    }

    /// Runs one round. After a pause, the next call goes on where it left off.
    pub(super) fn run(
        &mut self,
        network: &Network,
        subscriptions: &Subscriptions,
        store: &mut Store,
        listener: &mut impl Listener,
    ) -> Result<(), Halt> {
        let end = self.work + LEAST_ALLOWANCE + PASSES_ALLOWED * network.scopes.len() as u64;
        let mut latest = usize::MAX;
        store.runs_read = 0;
        while self.work + store.runs_read / RUNS_PER_VARIABLE < end {
            listener.deduce(store).map_err(|_| Halt::Failed(None))?;
            if let Some((var, events)) = store.changed.pop() {
                self.announce(network, subscriptions, (var, events), latest, store, listener)?;
                continue;
            }
            let Some(number) = self.pop() else { return Ok(()) };
            let constraint = &network.constraints[number];
            let scope = network.scope(constraint);
            (self.runs, self.work, latest) =
                (self.runs + 1, self.work + u64::from(constraint.cost), number);
            store.changed.is_in_run = !self.is_plain;
            let result =
                listener.run(number, None, store, |store| propagate(constraint, scope, store));
            store.changed.is_in_run = false;
            result.map_err(|_| Halt::Failed(Some(number)))?;
        }
        Err(Halt::Paused)
    }

    /// Wakes the constraints of a changed variable. A fixed variable cannot change again, so each
    /// constraint hears exactly once that it is fixed.
    #[inline(always)]
    fn announce(
        &mut self,
        network: &Network,
        subscriptions: &Subscriptions,
        (var, events): (usize, Events),
        latest: usize,
        store: &mut Store,
        listener: &mut impl Listener,
    ) -> Result<(), Halt> {
        let is_fixed = events.meet(Events::FIXED);
        if self.is_hurried && !is_fixed {
            return Ok(());
        }
        let author = if events.meet(Events::FOREIGN) { usize::MAX } else { latest };
        let events = if self.is_plain || self.is_hurried { Events::ALL } else { events };
        for subscription in subscriptions.of(var) {
            let number = subscription.constraint as usize;
            if is_fixed && subscription.follows_fixes {
                let constraint = &network.constraints[number];
                let (scope, position) = (network.scope(constraint), subscription.position as usize);
                self.runs += 1;
                self.work += u64::from(1 + constraint.cost / FIXES_PER_RUN);
                store.own_words = constraint.own_words;
                let work =
                    |store: &mut Store| constraint.rule.propagator().fixed(scope, position, store);
                let result = listener.run(number, Some(scope[position]), store, work);
                result.map_err(|_| Halt::Failed(Some(number)))?;
            }
            if events.meet(subscription.wakes_on)
                && !(subscription.is_idempotent && number == author)
            {
                self.push(subscription.constraint, subscription.priority);
            }
        }
        Ok(())
    }

    /// Moves the unfinished work into the state, so that any search can resume it from there.
    #[cold]
    #[inline]
    pub(super) fn park(&mut self, network: &Network, store: &mut Store) {
        while let Some((var, events)) = store.changed.pop() {
            if events.meet(Events::FIXED) {
                let at = network.pause_words + var / 64;
                store.write(at, store.words[at] | 1 << (var % 64));
            }
        }
        self.clear(store);
        store.domains.is_paused = true;
    }

    #[cold]
    #[inline]
    pub(super) fn unpark(&mut self, network: &Network, store: &mut Store) {
        for word in 0..store.len().div_ceil(64) {
            let at = network.pause_words + word;
            set_bits(store.words[at])
                .for_each(|bit| store.changed.push(64 * word + bit, Events::ALL));
            store.write(at, 0);
        }
        self.wake_all(network);
        store.domains.is_paused = false;
    }
}

#[inline]
pub(super) fn propagate(
    constraint: &Constraint,
    scope: &[Var],
    store: &mut Store,
) -> Result<(), Conflict> {
    store.own_words = constraint.own_words;
    constraint.rule.propagator().propagate(scope, store)
}
