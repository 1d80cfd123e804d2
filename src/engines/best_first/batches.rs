//! How a best-first search pops and expands once its registry has outgrown the cache.
//!
//! It pops several states of one priority together, and relaxes all their successors before it pops
//! again. Each of those states was a least one when it was popped, so the loop's invariant holds.

use std::mem;

use super::frontier::Frontier;
use super::plan::Plan;
use super::search::{BestFirst, OpenNode};
use crate::engines::successors::{breadth, for_each_successor};
use crate::problem::{CostExt, SearchProblem};
use crate::search::{Budget, Stop};
use crate::store::{Halt, Registry, SearchNode};

impl<P: SearchProblem, R: Registry<P::State, P::Cost>> BestFirst<'_, P, R> {
    #[inline(always)]
    pub(super) fn pop_from_batch(
        &mut self,
        budget: &mut Budget,
    ) -> Result<Option<R::Handle>, Halt> {
        if self.frontier.popped.is_empty() {
            self.relax_pending(budget)?;
            self.pop_batch(budget)?;
        }
        Ok(self.frontier.popped.pop())
    }

    #[inline(always)]
    pub(super) fn expand_into_batch(
        &mut self,
        &OpenNode { ref handle, id, g }: &OpenNode<P, R>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (problem, registry, pending) =
            (self.problem, &*self.registry, &mut self.frontier.pending);
        let parent = registry.parent_state(id);
        for_each_successor(
            problem,
            registry.state(handle),
            budget,
            #[inline(always)]
            |(_, next, cost), budget| {
                let child = SearchNode::child_of(id, g.plus(cost));
                Ok(pending.push((problem, registry), (next, child), parent, budget)?)
            },
        )
    }

    #[inline(always)]
    pub(crate) fn relax_pending(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        Self::relax_all(self.problem, self.plan, self.registry, self.frontier, budget)
    }

    // Separate arguments let the compiler assume that they don't alias.
    #[inline(never)]
    fn relax_all(
        problem: &P,
        plan: Plan,
        registry: &mut R,
        frontier: &mut Frontier<P::State, R::Handle, P::Cost>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let mut pending = mem::take(&mut frontier.pending);
        let mut search = BestFirst { problem, plan, registry, frontier };
        pending.drain::<R>(
            budget,
            #[inline(always)]
            |successor, budget| search.relax(successor, budget),
        )?;
        frontier.pending = pending;
        Ok(())
    }

    /// The least priority of a state that waits, even in a batch.
    #[cfg(feature = "parallel")]
    pub(crate) fn least_priority(&mut self) -> Option<P::Cost> {
        let Frontier { open, popped, popped_priority, .. } = self.frontier;
        let of_batch = Some(*popped_priority).filter(|_| !popped.is_empty());
        open.least_priority().into_iter().chain(of_batch).reduce(CostExt::least)
    }

    /// How many states can be expanded out of turn at little waste.
    pub(crate) fn breadth(&self, budget: &Budget) -> usize {
        breadth(self.frontier.latest_g, self.frontier.typical_step, budget)
    }

    #[inline(never)]
    fn pop_batch(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let size = self.breadth(budget).min(budget.thresholds().batch_states);
        let (Frontier { open, popped, popped_priority, .. }, registry) =
            (&mut *self.frontier, &*self.registry);
        let mut next = open.pop();
        *popped_priority = open.last_priority();
        while let Some(handle) = next {
            debug_assert!(open.last_priority() == *popped_priority, "a batch has one priority");
            registry.prefetch_node(registry.id(&handle));
            budget.push(popped, handle)?;
            next = if popped.len() < size { open.pop_tied() } else { None };
        }
        for handle in &*popped {
            self.problem.prefetch(registry.state(handle));
            registry.prefetch_parent_state(registry.id(handle));
        }
        popped.reverse();
        Ok(())
    }
}
