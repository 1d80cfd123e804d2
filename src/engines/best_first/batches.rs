//! How a best-first search pops once its table has outgrown the cache.
//!
//! It takes several states of one rank together and looks their successors up together, so that
//! the cache misses overlap.

use std::mem;

use super::{Agenda, BestFirst, Node};
use crate::engines::measure::for_each_step;
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Monitor, Stop};
use crate::store::{Halt, Id, Table, link, push_if, unlink};

const MOST_POPPED: usize = 32;
/// Batches multiply the work of a search that heads straight for its goal. They grow by one state
/// for this many expansions per step of depth.
const EXPANSIONS_PER_DEPTH: f64 = 16.0;

impl<P: SearchProblem, T: Table<P::State, Node<P::Cost>>> BestFirst<'_, P, T> {
    #[inline(always)]
    pub(super) fn pop_from_batch(
        &mut self,
        monitor: &mut Monitor<P>,
    ) -> Result<Option<T::Handle>, Halt> {
        if self.agenda.popped.is_empty() {
            self.relax_arrivals(monitor)?;
            self.pop_batch(monitor)?;
        }
        Ok(self.agenda.popped.pop())
    }

    /// Adds the successors of `state`, but for its parent, to the arrivals.
    #[inline(never)]
    pub(super) fn expand_into_batch(
        &mut self,
        state: &P::State,
        (cost, id): (P::Cost, Id),
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        let (table, arrivals) = (&*self.table, &mut self.agenda.arrivals);
        let parent = table.kept_state(unlink(table.value(id).1));
        for_each_step(
            self.problem,
            state,
            monitor,
            #[inline(always)]
            |next, price, monitor| {
                let (key, is_parent) = (table.key(&next), parent == Some(&next));
                table.prefetch(key);
                monitor.budget.make_room(arrivals, 1)?;
                push_if(arrivals, (key, next, (cost.plus(price), link(id))), !is_parent);
                Ok(())
            },
        )
    }

    #[inline(never)]
    pub(super) fn relax_arrivals(&mut self, monitor: &mut Monitor<P>) -> Result<(), Halt> {
        let mut arrivals = mem::take(&mut self.agenda.arrivals);
        for (key, state, node) in arrivals.drain(..) {
            self.relax(key, state, node, monitor)?;
        }
        self.agenda.arrivals = arrivals;
        Ok(())
    }

    #[inline(never)]
    fn pop_batch(&mut self, monitor: &mut Monitor<P>) -> Result<(), Stop> {
        let Agenda { frontier, popped, typical_step, latest_cost, .. } = self.agenda;
        let depth = 1.0 + latest_cost.to_f64() / typical_step.to_f64();
        let size = 1 + (monitor.budget.expanded() as f64 / (EXPANSIONS_PER_DEPTH * depth)) as usize;
        let mut next = frontier.pop();
        while let Some(handle) = next {
            self.table.prefetch_id(self.table.id(&handle));
            monitor.budget.push(popped, handle)?;
            next = if popped.len() < size.min(MOST_POPPED) { frontier.pop_tied() } else { None };
        }
        for handle in &*popped {
            self.problem.prefetch(self.table.peek(handle));
            if T::KEEPS_STATES {
                self.table.prefetch_id(unlink(self.table.value(self.table.id(handle)).1));
            }
        }
        popped.reverse();
        Ok(())
    }
}
