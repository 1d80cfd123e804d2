//! The best-first loop.
//!
//! ```text
//! relax each start with g = 0
//! while the open list is not empty
//!     n = pop the least priority; skip it if it is closed, else close it
//!     if n is a goal, pause
//!     relax each successor s with g(n) + cost(n, s)
//! relax(s, g): unless s is known at no more than g, dominated, or beyond the bound,
//!     give it g and the parent n, and open it (again)
//! ```
//!
//! Invariant: until a cheapest solution is found, the open list holds a state of one, with its least
//! g. So under an admissible heuristic, the least f on the open list is a lower bound.

use std::borrow::Cow;
use std::ops::ControlFlow::{self, Break, Continue};

use super::frontier::Frontier;
use super::plan::{Plan, Priority};
use crate::engines::bound::{Bound, Overflows};
use crate::engines::successors::{for_each_successor, typical_step_and_estimate, valid};
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Budget, Monitor};
use crate::store::{Entry, Halt, Id, Registry, SearchNode, Successor};

/// A state that has just left the open list.
pub(crate) struct OpenNode<P: SearchProblem, R: Registry<P::State, P::Cost>> {
    pub(crate) handle: R::Handle,
    pub(crate) id: Id,
    pub(crate) g: P::Cost,
}

/// A best-first search that can pause between any two expansions.
pub(crate) struct BestFirst<'a, P: SearchProblem, R: Registry<P::State, P::Cost>> {
    pub(crate) problem: &'a P,
    pub(crate) plan: Plan,
    pub(crate) registry: &'a mut R,
    pub(crate) frontier: &'a mut Frontier<P::State, R::Handle, P::Cost>,
}

impl<P: SearchProblem, R: Registry<P::State, P::Cost>> BestFirst<'_, P, R> {
    /// Empties the frontier.
    pub(crate) fn reset(&mut self, bound: Bound<P::Cost>, budget: &mut Budget) -> Result<(), Halt> {
        let (step, mut estimate) = typical_step_and_estimate(self.problem);
        if matches!(self.plan.priority, Priority::G | Priority::H) {
            estimate = P::Cost::ZERO;
        }
        let frontier = &mut *self.frontier;
        (frontier.bound, frontier.has_tightened, frontier.overflows) =
            (bound, false, Overflows::default());
        (frontier.typical_step, frontier.latest_g) = (step, P::Cost::ZERO);
        frontier.open.reset(self.plan.tie_break, step, estimate, budget);
        frontier.pending.reset(budget);
        budget.adopt(&mut frontier.popped);
        if self.problem.dominance().is_some() {
            frontier.fronts.reset(budget)?;
        }
        Ok(())
    }

    /// Empties the frontier and opens the starts.
    pub(crate) fn start(&mut self, bound: Bound<P::Cost>, budget: &mut Budget) -> Result<(), Halt> {
        self.reset(bound, budget)?;
        for start in self.problem.starts() {
            let (owners, root) = ((self.problem, &*self.registry), SearchNode::root(P::Cost::ZERO));
            self.frontier.pending.push(owners, (start, root), None, budget)?;
            budget.tick(16)?;
        }
        self.relax_pending(budget)
    }

    /// Runs to the next goal, and leaves it unexpanded.
    pub(crate) fn next_goal(&mut self, monitor: &mut Monitor<P>) -> Result<Option<Id>, Halt> {
        let Self { problem, plan, registry, frontier } = self;
        if let Break(goal) = Self::search::<false>(problem, *plan, registry, frontier, monitor)? {
            return Ok(goal);
        }
        Ok(Self::search::<true>(problem, *plan, registry, frontier, monitor)?
            .break_value()
            .flatten())
    }

    /// The loop. Without batches, it returns `Continue` once the registry prefers them.
    // Separate arguments let the compiler assume that they don't alias.
    #[inline(never)]
    fn search<const BATCHED: bool>(
        problem: &P,
        plan: Plan,
        registry: &mut R,
        frontier: &mut Frontier<P::State, R::Handle, P::Cost>,
        monitor: &mut Monitor<P>,
    ) -> Result<ControlFlow<Option<Id>>, Halt> {
        let mut search = BestFirst { problem, plan, registry, frontier };
        while BATCHED || !search.registry.prefers_batches() {
            let Some(node) = search.pop(BATCHED, &mut monitor.budget)? else {
                return Ok(Break(None));
            };
            if problem.is_goal(search.registry.state(&node.handle)) {
                return Ok(Break(Some(node.id)));
            }
            search.expand(node, BATCHED, monitor)?;
        }
        Ok(Continue(()))
    }

    /// Closes the open state of least priority.
    #[inline(always)]
    pub(crate) fn pop(
        &mut self,
        batched: bool,
        budget: &mut Budget,
    ) -> Result<Option<OpenNode<P, R>>, Halt> {
        while let Some(handle) =
            if batched { self.pop_from_batch(budget)? } else { self.frontier.open.pop() }
        {
            self.registry.release(&handle, budget);
            let id = self.registry.id(&handle);
            let node = self.registry.node(id);
            self.registry.set_node(id, node.closed());
            // A cheaper path opens a state again, and leaves its older entry behind.
            if !node.is_closed() && self.is_within_bound(self.registry.state(&handle), node.g) {
                self.frontier.latest_g = node.g;
                return Ok(Some(OpenNode { handle, id, g: node.g }));
            }
            budget.tick(64)?;
        }
        Ok(None)
    }

    /// Relaxes the successors of `node`, or with `batched` leaves them pending.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        node: OpenNode<P, R>,
        batched: bool,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        monitor.expand(self.registry.state(&node.handle))?;
        if batched {
            return self.expand_into_batch(&node, &mut monitor.budget);
        }
        let OpenNode { handle, id, g } = node;
        for_each_successor(
            self.problem,
            &self.registry.take_state(handle),
            &mut monitor.budget,
            #[inline(always)]
            |(_, next, cost), budget| {
                let (key, child) = (&mut Vec::new(), SearchNode::child_of(id, g.plus(cost)));
                self.relax((self.registry.probe(&next, key), Cow::Owned(next), child), budget)
            },
        )
    }

    #[inline(always)]
    pub(crate) fn relax(
        &mut self,
        (probe, state, node): Successor<'_, P::State, P::Cost>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (problem, Plan { priority, uses_dominance, .. }, g) = (self.problem, self.plan, node.g);
        let entry = self.registry.look_up(probe, &state)?;
        if let Entry::Known(_, known) = entry {
            if !g.beats(known.g) {
                return Ok(());
            }
            if known.is_closed() {
                std::hint::cold_path();
                if priority == Priority::H {
                    return Ok(());
                }
                budget.counts.reopened += 1;
            }
        }
        let rule = problem.dominance().filter(|_| uses_dominance);
        let place = rule.as_ref().map(|rule| self.frontier.fronts.place(rule, &state, g));
        if let Some(None) = place {
            budget.counts.pruned += 1;
            return Ok(());
        }
        let h =
            if priority == Priority::G { P::Cost::ZERO } else { valid(problem.heuristic(&state))? };
        let Some(f) = self.frontier.bound.admit(g, h) else {
            return Ok(self.frontier.overflows.note(problem, (&state, g, h), budget)?);
        };
        let handle = self.registry.intern(entry, probe, state, node, budget)?;
        // Only now may it dominate others: a state that the bound prunes must not.
        if let (Some(rule), Some(Some(place))) = (&rule, place) {
            self.frontier.fronts.admit((problem, rule), place, &handle, self.registry, budget)?;
        }
        Ok(self.frontier.open.push(handle, priority.of(g, h, f), h, budget)?)
    }

    /// False if the bound has tightened past this state since it was opened.
    #[inline(always)]
    fn is_within_bound(&self, state: &P::State, g: P::Cost) -> bool {
        !self.frontier.has_tightened
            || self.frontier.bound.covers(g.plus(self.problem.heuristic(state)))
    }

    /// The bound of a search that has run out of states, less the overflows that did no harm.
    pub(crate) fn final_bound(&self) -> Bound<P::Cost> {
        self.frontier.overflows.settle(self.frontier.bound, self.registry)
    }

    /// What no solution that is still to be found costs less than.
    pub(crate) fn lower_bound(&self) -> Option<P::Cost> {
        self.plan.priority.lower_bound(self.frontier.open.last_priority())
    }
}
