//! The breadth-first loop.
//!
//! ```text
//! reach each start
//! for each layer, while it is not empty
//!     for each state of the layer, oldest first
//!         reach each successor
//! reach(s): if s is new, register it and add it to the next layer; pause if it is a goal
//! ```
//!
//! Invariant: a state of depth d is registered before any of depth d is expanded. So the first path
//! to a state has the fewest steps, and a goal can be reported as soon as it is generated.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::mem;

use super::queue::BfsQueue;
use crate::engines::successors::for_each_successor;
use crate::problem::SearchProblem;
use crate::search::{Budget, Monitor, Visit};
use crate::store::{Entry, Halt, Registry, SearchNode, Successor, is_tree, prefetch_owned};

/// A breadth-first search that can pause at a goal and go on.
pub(crate) struct BreadthFirst<'a, P: SearchProblem, R: Registry<P::State, ()>> {
    pub(crate) problem: &'a P,
    pub(crate) registry: &'a mut R,
    pub(crate) queue: &'a mut BfsQueue<P::State, R::Handle>,
}

impl<P: SearchProblem, R: Registry<P::State, ()>> BreadthFirst<'_, P, R> {
    #[inline]
    pub(crate) fn start(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        self.queue.reset(budget);
        for start in self.problem.starts() {
            self.reach_now(start, SearchNode::root(()), budget)?;
            budget.tick(16)?;
        }
        Ok(())
    }

    /// Runs to the next goal, and returns its place in the queue's next layer.
    #[inline]
    pub(crate) fn next_goal(&mut self, monitor: &mut Monitor<P>) -> Result<Option<usize>, Halt> {
        loop {
            if let Some(goal) = self.queue.goals.pop_front() {
                return Ok(Some(goal));
            }
            if self.queue.current.is_empty() && !self.queue.advance() {
                return Ok(None);
            }
            self.expand_layer(Visit::Forward, monitor)?;
        }
    }

    /// Expands the rest of the current layer, or less if that reaches a goal.
    #[inline]
    pub(crate) fn expand_layer(
        &mut self,
        visit: Visit,
        monitor: &mut Monitor<impl SearchProblem<State = P::State>>,
    ) -> Result<(), Halt> {
        let Self { problem, registry, queue } = self;
        let budget = &mut monitor.budget;
        let is_sizeable = budget.expanded() >= budget.thresholds().unbatched_expansions;
        // Where states have many successors, most are duplicates, and recent ones.
        let is_bushy =
            || budget.counts.generated >= budget.thresholds().bushy_successors * budget.expanded();
        let is_batched = registry.prefers_batches() || is_sizeable && !is_bushy();
        if is_batched
            && is_sizeable
            && R::KEEPS_STATES
            && !is_tree(*problem)
            && is_bushy()
            && let Some(known) = queue.current.first()
        {
            queue.recent.enable(registry.state(known), budget);
        }
        if is_batched {
            Self::expand_in_batches(problem, registry, queue, visit, monitor)
        } else {
            Self::expand_singly(problem, registry, queue, visit, monitor)
        }
    }

    // Separate arguments let the compiler assume that they don't alias.
    #[inline(never)]
    fn expand_singly(
        problem: &P,
        registry: &mut R,
        queue: &mut BfsQueue<P::State, R::Handle>,
        visit: Visit,
        monitor: &mut Monitor<impl SearchProblem<State = P::State>>,
    ) -> Result<(), Halt> {
        let mut search = BreadthFirst { problem, registry, queue };
        while let Some(handle) = search.pop(&mut monitor.budget) {
            let (child, state) = (
                SearchNode::child_of(search.registry.id(&handle), ()),
                search.registry.take_state(handle),
            );
            monitor.expand_with(visit, || &state)?;
            for_each_successor(
                problem,
                &state,
                &mut monitor.budget,
                #[inline(always)]
                |(_, next, _), budget| search.reach_now(next, child, budget),
            )?;
        }
        Ok(())
    }

    /// The same loop, with successors held back in a batch.
    #[inline(never)]
    fn expand_in_batches(
        problem: &P,
        registry: &mut R,
        queue: &mut BfsQueue<P::State, R::Handle>,
        visit: Visit,
        monitor: &mut Monitor<impl SearchProblem<State = P::State>>,
    ) -> Result<(), Halt> {
        let batch = monitor.budget.thresholds().batch_successors;
        let mut search = BreadthFirst { problem, registry, queue };
        while let Some(handle) = search.pop(&mut monitor.budget) {
            let (registry, BfsQueue { pending, recent, .. }) =
                (&*search.registry, &mut *search.queue);
            let (id, state) = (registry.id(&handle), registry.state(&handle));
            let (child, parent) = (SearchNode::child_of(id, ()), registry.parent_state(id));
            monitor.expand_with(visit, || state)?;
            for_each_successor(
                problem,
                state,
                &mut monitor.budget,
                #[inline(always)]
                |(_, next, _), budget| {
                    if !(R::KEEPS_STATES && recent.has_or_add(&next)) {
                        pending.push((problem, registry), (next, child), parent, budget)?;
                    }
                    Ok(())
                },
            )?;
            if pending.len() >= batch {
                Self::reach_pending(problem, search.registry, search.queue, &mut monitor.budget)?;
            }
        }
        Self::reach_pending(problem, search.registry, search.queue, &mut monitor.budget)
    }

    /// The oldest state of the current layer, unless a goal waits to be reported.
    #[inline(always)]
    pub(crate) fn pop(&mut self, budget: &mut Budget) -> Option<R::Handle> {
        let handle = if self.queue.goals.is_empty() { self.queue.current.pop()? } else { None? };
        self.registry.release(&handle, budget);
        // States wait for a whole layer, so what they own has left the cache.
        if mem::needs_drop::<P::State>()
            && let Some(soon) = self.queue.current.iter().rev().nth(3)
        {
            prefetch_owned(self.registry.state(soon));
        }
        Some(handle)
    }

    #[inline(never)]
    fn reach_pending(
        problem: &P,
        registry: &mut R,
        BfsQueue { pending, next, goals, .. }: &mut BfsQueue<P::State, R::Handle>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        pending.drain::<R>(
            budget,
            #[inline(always)]
            |successor, budget| {
                if registry.queue_if_new(successor, next, |state| problem.is_goal(state), budget)? {
                    note_goal(goals, next.len() - 1, budget)?;
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn reach_now(
        &mut self,
        state: P::State,
        node: SearchNode<()>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let key = &mut Vec::new();
        self.reach((self.registry.probe(&state, key), Cow::Owned(state), node), budget)
    }

    #[inline(always)]
    pub(crate) fn reach(
        &mut self,
        (probe, state, node): Successor<'_, P::State, ()>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let entry @ Entry::Vacant(_) = self.registry.look_up(probe, &state)? else { return Ok(()) };
        if self.problem.is_goal(&state) {
            note_goal(&mut self.queue.goals, self.queue.next.len(), budget)?;
        }
        let handle = self.registry.intern(entry, probe, state, node, budget)?;
        Ok(budget.push(&mut self.queue.next, handle)?)
    }
}

#[cold]
#[inline(never)]
fn note_goal(goals: &mut VecDeque<usize>, place: usize, budget: &mut Budget) -> Result<(), Halt> {
    if goals.len() == goals.capacity() {
        budget.reserve(goals.len() * size_of::<usize>())?;
    }
    goals.push_back(place);
    Ok(())
}
