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
//! Invariant: a state is left out only for one that is as good, and is itself kept or dropped. So
//! every solution that the search misses costs at least the least f that it dropped.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::mem;

use crate::engines::bound::{Bound, Overflows};
use crate::engines::successors::{for_each_successor, valid};
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Budget, Monitor, Stop};
use crate::store::{Entry, Fronts, Halt, Id, Registry, SearchNode, tie_by_estimate};

/// A layer for each kind of handle, as `with_registry` picks from.
pub(crate) type Layers<S> = (Vec<Id>, Vec<(Id, S)>);

/// A candidate's f, and its tie-break above the number of its slot. It is quicker to sort than a state.
type Rank<C> = (C, u64);

const MOST_SORTED: usize = 1 << 15;

/// It does not branch, and no two candidates are equal.
#[expect(clippy::needless_bitwise_bool)]
#[inline(always)]
fn by_rank<C: Cost>(a: &Rank<C>, b: &Rank<C>) -> Ordering {
    if (a.0 < b.0) | (a.0 == b.0) & (a.1 < b.1) { Ordering::Less } else { Ordering::Greater }
}

/// The successors of the last layer, and all that decides which of them are kept.
#[derive(Debug)]
pub(crate) struct Candidates<S, C> {
    slots: Vec<Option<(S, SearchNode<C>)>>,
    ranks: Vec<Rank<C>>,
    /// The undominated candidates, and the undominated states that have been kept.
    rivals: Fronts<S, C>,
    fronts: Fronts<S, C>,
    overflows: Overflows<S>,
    key: Vec<u8>,
}

impl<S, C> Default for Candidates<S, C> {
    fn default() -> Self {
        let (slots, ranks, rivals, fronts, overflows, key) = Default::default();
        Self { slots, ranks, rivals, fronts, overflows, key }
    }
}

/// The settings of one beam, and what it finds out.
#[derive(Clone, Copy)]
pub(crate) struct Pass<C> {
    pub(crate) width: usize,
    /// Whether it must account for every path: it then follows a cheaper path to a state that it
    /// has kept before, and finds `least_dropped`.
    pub(crate) is_exact: bool,
    pub(crate) bound: Bound<C>,
    pub(crate) least_dropped: C,
}

impl<C: Cost> Pass<C> {
    pub(super) fn inexact(width: usize) -> Self {
        Self { width, is_exact: false, bound: Bound::NONE, least_dropped: C::MAX }
    }
}

/// One pass of a beam, which can pause at a goal and go on.
pub(crate) struct BeamSearch<'a, P: SearchProblem, R: Registry<P::State, P::Cost>> {
    problem: &'a P,
    pub(crate) registry: R,
    candidates: &'a mut Candidates<P::State, P::Cost>,
    pub(crate) layer: &'a mut Vec<R::Handle>,
    pub(crate) pass: Pass<P::Cost>,
    depth: usize,
}

impl<'a, P: SearchProblem, R: Registry<P::State, P::Cost>> BeamSearch<'a, P, R> {
    /// A beam without candidates.
    pub(crate) fn new(
        (problem, registry): (&'a P, R),
        candidates: &'a mut Candidates<P::State, P::Cost>,
        layer: &'a mut Vec<R::Handle>,
        pass: Pass<P::Cost>,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        budget.adopt(layer);
        budget.adopt(&mut candidates.slots);
        budget.adopt(&mut candidates.ranks);
        candidates.overflows = Overflows::default();
        if problem.dominance().is_some() {
            candidates.rivals.reset(budget)?;
            candidates.fronts.reset(budget)?;
        }
        Ok(Self { problem, registry, candidates, layer, pass, depth: 0 })
    }

    pub(super) fn start(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        for start in self.problem.starts() {
            self.propose(Cow::Owned(start), SearchNode::root(P::Cost::ZERO), budget)?;
            budget.tick(16)?;
        }
        Ok(())
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn has_candidates(&self) -> bool {
        !self.candidates.ranks.is_empty()
    }

    /// Makes the next layer, or returns `false` if it is empty.
    pub(crate) fn select(&mut self, budget: &mut Budget) -> Result<bool, Halt> {
        let depth_per_width = budget.thresholds().beam_depth_per_width;
        if self.pass.is_exact && self.depth / depth_per_width >= self.pass.width {
            self.pass.width = 0;
        }
        self.depth += 1;
        let mut ranks = mem::take(&mut self.candidates.ranks);
        ranks.retain(|&(_, tie)| self.candidates.slots[tie as Id as usize].is_some());
        self.keep_best(&mut ranks, budget)?;
        ranks.clear();
        self.candidates.ranks = ranks;
        for (state, _) in self.candidates.slots.drain(..).flatten() {
            budget.release_owned(self.problem.heap_bytes(&state));
        }
        if self.problem.dominance().is_some() {
            self.candidates.rivals.clear(self.problem, budget);
        }
        Ok(!self.layer.is_empty())
    }

    /// Keeps candidates, best first, and says whether there was room for all that were needed.
    fn keep_best(
        &mut self,
        ranks: &mut [Rank<P::Cost>],
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        // The worse ones are seldom needed, and a long sort could not be stopped.
        let room = (self.pass.width - self.layer.len()).min(MOST_SORTED);
        let wanted = (room + room / 4 + 1).max(ranks.len() / 4);
        if wanted < ranks.len() {
            ranks.select_nth_unstable_by(wanted, by_rank);
            budget.tick(ranks.len())?;
            let (better, worse) = ranks.split_at_mut(wanted);
            return Ok(self.keep_best(better, budget)? && self.keep_best(worse, budget)?);
        }
        ranks.sort_unstable_by(by_rank);
        for &mut (f, tie) in ranks {
            let Some((state, node)) = self.candidates.slots[tie as Id as usize].take() else {
                continue;
            };
            budget.release_owned(self.problem.heap_bytes(&state));
            budget.tick(64)?;
            if self.keep(state, node, budget)? == Verdict::Dropped {
                self.pass.least_dropped = self.pass.least_dropped.least(f);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Closes the goals of the layer, and makes the cheapest the incumbent if it is better.
    pub(crate) fn better_goal(&mut self) -> Option<Id> {
        let mut best = None;
        for handle in &*self.layer {
            if self.problem.is_goal(self.registry.state(handle)) {
                let id = self.registry.id(handle);
                let node = self.registry.node(id);
                self.registry.set_node(id, node.closed());
                if !node.is_closed() && self.pass.bound.covers(node.g) {
                    (best, self.pass.bound.incumbent) = (Some(id), node.g);
                }
            }
        }
        best
    }

    /// Closes a state that has left the layer, and gives its cost if it is to be expanded.
    #[inline(always)]
    pub(crate) fn close(&mut self, handle: &R::Handle, budget: &mut Budget) -> Option<P::Cost> {
        self.registry.release(handle, budget);
        let id = self.registry.id(handle);
        let node = self.registry.node(id);
        self.registry.set_node(id, node.closed());
        (!node.is_closed() && self.pass.bound.covers(node.g)).then_some(node.g)
    }

    /// Proposes the successors of the layer's open states.
    pub(super) fn expand(&mut self, monitor: &mut Monitor<P>) -> Result<(), Halt> {
        let mut layer = mem::take(self.layer);
        for handle in layer.drain(..) {
            let Some(g) = self.close(&handle, &mut monitor.budget) else { continue };
            let (id, state) = (self.registry.id(&handle), self.registry.take_state(handle));
            monitor.expand(&state)?;
            for_each_successor(
                self.problem,
                &state,
                &mut monitor.budget,
                #[inline(always)]
                |(_, next, cost), budget| {
                    self.propose(Cow::Owned(next), SearchNode::child_of(id, g.plus(cost)), budget)
                },
            )?;
        }
        *self.layer = layer;
        Ok(())
    }

    /// Makes `state` a candidate, unless it is needless or beyond the bound.
    #[inline(always)]
    pub(crate) fn propose(
        &mut self,
        state: Cow<'_, P::State>,
        node: SearchNode<P::Cost>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Candidates { slots, ranks, rivals, overflows, key, .. } = self.candidates;
        let (problem, rule) = (self.problem, self.problem.dominance());
        // Under dominance most candidates fall to a rival, and a look-up would seldom repay itself.
        let place = rule.as_ref().map(|rule| rivals.place(rule, &state, node.g));
        if let Some(None) = place {
            budget.counts.pruned += 1;
            return Ok(());
        } else if rule.is_none()
            && let Some((_, known)) = self.registry.find(&state, key)
            && !(self.pass.is_exact && node.g.beats(known.g))
        {
            return Ok(());
        }
        let h = valid(problem.heuristic(&state))?;
        let Some(f) = self.pass.bound.admit(node.g, h) else {
            return Ok(overflows.note(problem, (&state, node.g, h), budget)?);
        };
        let (state, slot) = (state.into_owned(), Id::try_from(slots.len()).or(Err(Stop::Memory))?);
        if let (Some(rule), Some(Some(place))) = (&rule, place) {
            let (rival, mut evicted, mut freed) = ((state.clone(), Some(slot)), 0, 0);
            rivals.insert((problem, rule), place, rival, budget, |slot, _, _| {
                let owned = slots[slot as usize].take().map_or(0, |it| problem.heap_bytes(&it.0));
                (evicted, freed) = (evicted + 1, freed + Budget::allocated(owned));
            })?;
            budget.release(freed);
            budget.counts.pruned += evicted;
        }
        budget.reserve_owned(problem.heap_bytes(&state))?;
        budget.push(slots, Some((state, node)))?;
        Ok(budget.push(ranks, (f, u64::from(tie_by_estimate(h)) << 32 | u64::from(slot)))?)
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
        if matches!(entry, Entry::Known(_, known) if !(self.pass.is_exact && node.g.beats(known.g)))
        {
            return Ok(Verdict::Needless);
        }
        let rule = problem.dominance();
        let place = rule.as_ref().map(|rule| fronts.place(rule, &state, node.g));
        if let Some(None) = place {
            budget.counts.pruned += 1;
            return Ok(Verdict::Needless);
        }
        if self.layer.len() == self.pass.width {
            return Ok(Verdict::Dropped);
        }
        let handle = self.registry.intern(entry, probe, Cow::Owned(state), node, budget)?;
        if let (Some(rule), Some(Some(place))) = (&rule, place) {
            fronts.admit((problem, rule), place, &handle, &mut self.registry, budget)?;
        }
        budget.push(self.layer, handle)?;
        Ok(Verdict::Kept)
    }

    /// What a pass that has ended found out, less the overflows that did no harm.
    pub(crate) fn finish(&self) -> Pass<P::Cost> {
        let bound = self.candidates.overflows.settle(self.pass.bound, &self.registry);
        Pass { bound, ..self.pass }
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
