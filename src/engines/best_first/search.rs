//! The best-first loop.

use std::mem;

use super::{Plan, Priority};
use crate::engines::Bound;
use crate::engines::measure::{for_each_step, typical_step_and_estimate, valid};
use crate::problem::{Cost, CostExt, Error, SearchProblem, SolutionOf};
use crate::search::Monitor;
use crate::store::{Frontier, Halt, Id, NO_PARENT, Table};

/// States of one rank that are expanded together, so that their cache misses overlap.
const BATCH: usize = 32;

/// Set in a node's parent while the node has been expanded at its present cost.
const CLOSED: Id = !NO_PARENT;

/// The cost of the cheapest known path to a state, and the state's parent on it.
///
/// A bare tuple, because the standard library then allocates zeroed arrays of it lazily.
pub(crate) type Node<C> = (C, Id);

/// The states that have been reached but not yet dealt with.
#[derive(Debug)]
pub(crate) struct Agenda<S, H, C> {
    pub(crate) bound: Bound<C>,
    /// Whether states were queued under a looser bound.
    has_tightened: bool,
    /// These two tell roughly how deep the search is.
    steps_per_cost: f64,
    latest_cost: C,
    frontier: Frontier<H, C>,
    /// Popped already, and as good as anything on the frontier.
    popped: Vec<H>,
    /// Successors that wait for their table slots to reach the cache, each with its key.
    batch: Vec<(u64, S, Node<C>)>,
}

impl<S, H, C: Cost> Default for Agenda<S, H, C> {
    fn default() -> Self {
        let (frontier, popped, batch) = Default::default();
        Self {
            bound: Bound::NONE,
            has_tightened: false,
            steps_per_cost: 1.0,
            latest_cost: C::ZERO,
            frontier,
            popped,
            batch,
        }
    }
}

impl<S, H, C> Agenda<S, H, C> {
    pub(crate) fn tighten(&mut self, bound: Bound<C>) {
        (self.bound, self.has_tightened) = (bound, true);
    }
}

/// What one turn of the loop did.
pub(crate) enum Step<S, C> {
    /// It expanded this state, reached at this cost.
    Expanded {
        id: Id,
        state: S,
        cost: C,
    },
    /// It reached this goal, and did not expand it.
    Goal(Id),
    Exhausted,
}

pub(crate) struct BestFirst<'a, P: SearchProblem, T: Table<P::State, Node<P::Cost>>> {
    pub(crate) problem: &'a P,
    pub(crate) plan: Plan,
    pub(crate) table: &'a mut T,
    pub(crate) agenda: &'a mut Agenda<P::State, T::Handle, P::Cost>,
}

impl<P: SearchProblem, T: Table<P::State, Node<P::Cost>>> BestFirst<'_, P, T> {
    pub(crate) fn start(
        &mut self,
        bound: Bound<P::Cost>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        let (step, mut estimate) = typical_step_and_estimate(self.problem);
        if matches!(self.plan.priority, Priority::Cost | Priority::Estimate) {
            estimate = P::Cost::ZERO;
        }
        (self.agenda.bound, self.agenda.has_tightened) = (bound, false);
        (self.agenda.steps_per_cost, self.agenda.latest_cost) =
            (step.to_f64().recip(), P::Cost::ZERO);
        self.agenda.frontier.reset(self.plan.tie_break, step, estimate, &mut monitor.meter);
        monitor.meter.adopt(&mut self.agenda.popped);
        monitor.meter.adopt(&mut self.agenda.batch);
        for start in self.problem.starts() {
            let key = self.table.key(&start);
            monitor.meter.push(&mut self.agenda.batch, (key, start, (P::Cost::ZERO, NO_PARENT)))?;
        }
        self.relax_batch(monitor)
    }

    pub(super) fn started(
        mut self,
        bound: Bound<P::Cost>,
        monitor: &mut Monitor<P>,
    ) -> Result<Self, Halt> {
        self.start(bound, monitor).map(|()| self)
    }

    pub(crate) fn next_goal(&mut self, monitor: &mut Monitor<P>) -> Result<Option<Id>, Halt> {
        loop {
            match self.step(monitor)? {
                Step::Expanded { .. } => {}
                Step::Goal(goal) => return Ok(Some(goal)),
                Step::Exhausted => return Ok(None),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        monitor: &mut Monitor<P>,
    ) -> Result<Step<P::State, P::Cost>, Halt> {
        let (problem, batching) = (self.problem, self.table.is_slow());
        while let Some(handle) = self.pop(batching, monitor)? {
            let id = self.table.id(&handle);
            let state = self.table.redeem(problem, handle, &mut monitor.meter);
            let node = self.table.value_mut(id);
            let (cost, parent) = mem::replace(node, (node.0, node.1 | CLOSED));
            // A cheaper path queues a state again, and leaves its older entry behind.
            if parent & CLOSED != 0 || self.is_outdone(&state, cost) {
                continue;
            }
            if problem.is_goal(&state) && self.plan.heeds_goals {
                return Ok(Step::Goal(id));
            }
            monitor.expand(&state)?;
            let (table, batch) = (&*self.table, &mut self.agenda.batch);
            if batching {
                self.agenda.latest_cost = cost;
                gather::<_, true>(problem, table, &state, (cost, id), batch, monitor)?;
            } else {
                gather::<_, false>(problem, table, &state, (cost, id), batch, monitor)?;
                while let Some((key, next, node)) = self.agenda.batch.pop() {
                    self.relax(key, next, node, monitor)?;
                }
            }
            return Ok(Step::Expanded { id, state, cost });
        }
        Ok(Step::Exhausted)
    }

    /// Whether the bound has tightened past this state since it was queued.
    #[inline(always)]
    fn is_outdone(&self, state: &P::State, cost: P::Cost) -> bool {
        self.agenda.has_tightened
            && !self.agenda.bound.covers(cost.plus(self.problem.heuristic(state)))
    }

    #[inline(always)]
    fn pop(&mut self, batching: bool, monitor: &mut Monitor<P>) -> Result<Option<T::Handle>, Halt> {
        if !batching {
            return Ok(self.agenda.frontier.pop());
        }
        if self.agenda.popped.is_empty() {
            self.relax_batch(monitor)?;
            self.pop_batch(monitor)?;
        }
        Ok(self.agenda.popped.pop())
    }

    fn pop_batch(&mut self, monitor: &mut Monitor<P>) -> Result<(), Halt> {
        let Agenda { frontier, popped, steps_per_cost, latest_cost, .. } = self.agenda;
        // A batch multiplies the work of a search that heads straight for its goal, so it is used
        // only once there have been many expansions for each step of depth.
        let depth = 1.0 + latest_cost.to_f64() * *steps_per_cost;
        let size = BATCH.min(1 + (monitor.expanded() as f64 / (16.0 * depth)) as usize);
        let mut next = frontier.pop();
        while let Some(handle) = next {
            self.table.prefetch_value(&handle);
            monitor.meter.push(popped, handle)?;
            next = if popped.len() < size { frontier.pop_tied() } else { None };
        }
        for handle in &*popped {
            self.problem.prefetch(self.table.peek(handle));
            self.table.prefetch_kept_state(|| self.table.value(self.table.id(handle)).1 & !CLOSED);
        }
        popped.reverse();
        Ok(())
    }

    fn relax_batch(&mut self, monitor: &mut Monitor<P>) -> Result<(), Halt> {
        let mut batch = mem::take(&mut self.agenda.batch);
        for (key, state, node) in batch.drain(..) {
            self.relax(key, state, node, monitor)?;
        }
        self.agenda.batch = batch;
        Ok(())
    }

    /// Queues a state if `node` is the cheapest path to it so far, and within the bound.
    #[inline(always)]
    fn relax(
        &mut self,
        key: u64,
        state: P::State,
        node: Node<P::Cost>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        let (problem, priority, cost) = (self.problem, self.plan.priority, node.0);
        let found = self.table.find(key, &state);
        if let Ok(id) = found {
            let &(known, parent) = self.table.value(id);
            if !cost.beats(known) {
                return Ok(());
            }
            if parent & CLOSED != 0 {
                if priority == Priority::Estimate {
                    return Ok(());
                }
                monitor.reopened();
            }
        }
        let informed = priority != Priority::Cost;
        let estimate = if informed { valid(problem.heuristic(&state))? } else { P::Cost::ZERO };
        let Some(total) = self.agenda.bound.admit(cost, estimate) else { return Ok(()) };
        let meter = &mut monitor.meter;
        let handle = match found {
            Ok(id) => {
                *self.table.value_mut(id) = node;
                self.table.handle(problem, id, state, meter)?
            }
            Err(vacancy) => self.table.insert(problem, vacancy, state, node, meter)?,
        };
        Ok(self.agenda.frontier.push(
            handle,
            priority.of(cost, estimate, total),
            estimate,
            meter,
        )?)
    }

    pub(crate) fn path(&self, end: Id) -> Result<SolutionOf<P>, Error> {
        path_to(self.problem, self.table, end)
    }
}

/// Puts the successors of `state` in the batch, but for those that are plainly no better than before.
// As a function of its own, it may assume that its arguments don't overlap.
#[inline(never)]
fn gather<P: SearchProblem, const SLOW: bool>(
    problem: &P,
    table: &impl Table<P::State, Node<P::Cost>>,
    state: &P::State,
    (cost, id): Node<P::Cost>,
    batch: &mut Vec<(u64, P::State, Node<P::Cost>)>,
    monitor: &mut Monitor<P>,
) -> Result<(), Halt> {
    let parent = table.kept_state(table.value(id).1 & !CLOSED);
    for_each_step(
        problem,
        state,
        monitor,
        #[inline(always)]
        |next, price, meter| {
            if parent == Some(&next) {
                return Ok(());
            }
            let (key, cost) = (table.key(&next), cost.plus(price));
            if SLOW {
                table.prefetch(key);
            } else if table.surely_has(key, |&(known, _)| !cost.beats(known)) {
                return Ok(());
            }
            Ok(meter.push(batch, (key, next, (cost, id)))?)
        },
    )
}

pub(crate) fn path_to<P: SearchProblem>(
    problem: &P,
    table: &impl Table<P::State, Node<P::Cost>>,
    end: Id,
) -> Result<SolutionOf<P>, Error> {
    table.path(problem, end, |&(_, parent)| parent & !CLOSED)
}
