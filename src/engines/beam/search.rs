//! The beam loop.
//!
//! ```text
//! the starts are the first candidates
//! repeat
//!     layer = the `width` candidates of least f that are new and undominated; drop the rest
//!     if the layer holds a goal, pause
//!     candidates = the successors of the layer
//! ```
//!
//! Invariant: only a state that is kept hides a duplicate or dominates another. So every solution
//! that the search misses costs at least the least f that it dropped.

use std::borrow::Cow;
use std::mem;

use crate::engines::bound::{Bound, Overflows};
use crate::engines::successors::{for_each_successor, valid};
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Budget, Monitor};
use crate::store::{Entry, Fronts, Halt, Heap, Id, Registry, SearchNode, tie_by_estimate};

/// The successors of the last layer, and all that decides which of them are kept.
#[derive(Debug)]
pub(super) struct Candidates<S, C> {
    by_f: Heap<(S, SearchNode<C>), C>,
    fronts: Fronts<S, C>,
    overflows: Overflows<S>,
    key: Vec<u8>,
}

impl<S, C> Default for Candidates<S, C> {
    fn default() -> Self {
        let (by_f, fronts, overflows, key) = Default::default();
        Self { by_f, fronts, overflows, key }
    }
}

/// One sweep of a beam, which can pause at a goal and go on.
pub(super) struct BeamSearch<'a, P: SearchProblem, R: Registry<P::State, P::Cost>> {
    pub(super) problem: &'a P,
    pub(super) registry: R,
    pub(super) candidates: &'a mut Candidates<P::State, P::Cost>,
    pub(super) layer: &'a mut Vec<R::Handle>,
    pub(super) width: usize,
    /// Whether it must account for every path: it then follows a cheaper path to a state that it
    /// has kept before, and finds `least_dropped`.
    pub(super) is_exact: bool,
    pub(super) bound: Bound<P::Cost>,
    pub(super) least_dropped: P::Cost,
}

impl<P: SearchProblem, R: Registry<P::State, P::Cost>> BeamSearch<'_, P, R> {
    pub(super) fn start(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        budget.adopt(self.layer);
        self.candidates.by_f.reset(budget);
        self.candidates.overflows = Overflows::default();
        if self.problem.dominance().is_some() {
            self.candidates.fronts.reset(budget)?;
        }
        for start in self.problem.starts() {
            self.propose(start, SearchNode::root(P::Cost::ZERO), budget)?;
            budget.tick(16)?;
        }
        Ok(())
    }

    /// Makes the next layer, or returns `false` if it is empty.
    pub(super) fn select(&mut self, budget: &mut Budget) -> Result<bool, Halt> {
        while (self.layer.len() < self.width || self.is_exact)
            && let Some((f, _)) = self.candidates.by_f.peek()
            && let Some((state, node)) = self.candidates.by_f.pop()
        {
            budget.release_owned(self.problem.heap_bytes(&state));
            budget.tick(64)?;
            if self.keep(state, node, budget)? == Verdict::Dropped {
                self.least_dropped = self.least_dropped.least(f);
                break;
            }
        }
        for (state, _) in self.candidates.by_f.drain() {
            budget.release_owned(self.problem.heap_bytes(&state));
        }
        Ok(!self.layer.is_empty())
    }

    /// Closes the first goal of the layer that is still open.
    pub(super) fn next_goal(&mut self) -> Option<Id> {
        let (problem, registry) = (self.problem, &self.registry);
        let is_open = |id| !registry.node(id).is_closed();
        let goals = self.layer.iter().filter(|handle| problem.is_goal(registry.state(handle)));
        let goal = goals.map(|handle| registry.id(handle)).find(|&id| is_open(id))?;
        self.registry.set_node(goal, self.registry.node(goal).closed());
        Some(goal)
    }

    /// Proposes the successors of the layer's open states.
    pub(super) fn expand(&mut self, monitor: &mut Monitor<P>) -> Result<(), Halt> {
        let mut layer = mem::take(self.layer);
        for handle in layer.drain(..) {
            self.registry.release(&handle, &mut monitor.budget);
            let id = self.registry.id(&handle);
            let (node, state) = (self.registry.node(id), self.registry.take_state(handle));
            if !node.is_closed() {
                self.registry.set_node(id, node.closed());
                monitor.expand(&state)?;
                for_each_successor(
                    self.problem,
                    &state,
                    &mut monitor.budget,
                    #[inline(always)]
                    |(_, next, cost), budget| {
                        self.propose(next, SearchNode::child_of(id, node.g.plus(cost)), budget)
                    },
                )?;
            }
        }
        *self.layer = layer;
        Ok(())
    }

    #[inline(always)]
    fn propose(
        &mut self,
        state: P::State,
        node: SearchNode<P::Cost>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Candidates { by_f, overflows, key, .. } = self.candidates;
        let known = self.registry.find(&state, key);
        if known.is_some_and(|(_, known)| !(self.is_exact && node.g.beats(known.g))) {
            return Ok(());
        }
        let h = valid(self.problem.heuristic(&state))?;
        let Some(f) = self.bound.admit(node.g, h) else {
            return Ok(overflows.note(self.problem, (&state, node.g, h), budget)?);
        };
        budget.reserve_owned(self.problem.heap_bytes(&state))?;
        Ok(by_f.push(f, tie_by_estimate(h), (state, node), budget)?)
    }

    /// Adds a candidate to the layer, if it is needed and there is room.
    #[inline(always)]
    fn keep(
        &mut self,
        state: P::State,
        node: SearchNode<P::Cost>,
        budget: &mut Budget,
    ) -> Result<Verdict, Halt> {
        let (problem, Candidates { fronts, key, .. }) = (self.problem, &mut *self.candidates);
        key.clear();
        let probe = self.registry.probe(&state, key);
        let entry = self.registry.look_up(probe, &state)?;
        if matches!(entry, Entry::Known(_, known) if !(self.is_exact && node.g.beats(known.g))) {
            return Ok(Verdict::Needless);
        }
        let rule = problem.dominance();
        let place = rule.as_ref().map(|rule| fronts.place(rule, &state, node.g));
        if let Some(None) = place {
            budget.counts.pruned += 1;
            return Ok(Verdict::Needless);
        }
        if self.layer.len() == self.width {
            return Ok(Verdict::Dropped);
        }
        let handle = self.registry.intern(entry, probe, Cow::Owned(state), node, budget)?;
        if let (Some(rule), Some(Some(place))) = (&rule, place) {
            fronts.admit((problem, rule), place, &handle, &mut self.registry, budget)?;
        }
        budget.push(self.layer, handle)?;
        Ok(Verdict::Kept)
    }

    /// The bound of a sweep that has ended, less the overflows that did no harm.
    pub(super) fn final_bound(&self) -> Bound<P::Cost> {
        self.candidates.overflows.settle(self.bound, &self.registry)
    }
}

#[derive(PartialEq)]
enum Verdict {
    Kept,
    /// It is a duplicate, or dominated.
    Needless,
    /// The layer is full.
    Dropped,
}
