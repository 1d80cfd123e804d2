//! The best-first loop.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Agenda, Plan, Priority};
use crate::engines::Bound;
use crate::engines::measure::{for_each_step, typical_step_and_estimate, valid};
use crate::problem::{Cost, CostExt, Error, SearchProblem, SolutionOf};
use crate::search::Monitor;
use crate::store::{Halt, Id, Link, NO_PARENT, Table, link, unlink};

/// Set in a node's link while the node has been expanded at its present cost.
const CLOSED: Link = !NO_PARENT;

/// The cost of the cheapest known path to a state, and the state's parent on it.
pub(crate) type Node<C> = (C, Link);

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
        self.agenda.reset(bound, self.plan.tie_break, step, estimate, &mut monitor.budget);
        for start in self.problem.starts() {
            let arrival = (self.table.key(&start), start, (P::Cost::ZERO, link(NO_PARENT)));
            monitor.budget.push(&mut self.agenda.arrivals, arrival)?;
        }
        self.relax_arrivals(monitor)
    }

    pub(super) fn started(
        mut self,
        bound: Bound<P::Cost>,
        monitor: &mut Monitor<P>,
    ) -> Result<Self, Halt> {
        self.start(bound, monitor).map(|()| self)
    }

    pub(crate) fn next_goal(&mut self, monitor: &mut Monitor<P>) -> Result<Option<Id>, Halt> {
        let Self { problem, plan, table, agenda } = self;
        if let Break(goal) = Self::sweep::<false>(problem, *plan, table, agenda, monitor)? {
            return Ok(goal);
        }
        Ok(Self::sweep::<true>(problem, *plan, table, agenda, monitor)?.break_value().flatten())
    }

    /// Expands states until it reaches a goal or runs out, or the table's size calls for batches.
    // Given apart, the references are known not to overlap.
    #[inline(never)]
    fn sweep<const BATCHING: bool>(
        problem: &P,
        plan: Plan,
        table: &mut T,
        agenda: &mut Agenda<P::State, T::Handle, P::Cost>,
        monitor: &mut Monitor<P>,
    ) -> Result<ControlFlow<Option<Id>>, Halt> {
        let mut search = BestFirst { problem, plan, table, agenda };
        while BATCHING || !search.table.is_slow() {
            match search.turn(BATCHING, monitor)? {
                Step::Expanded { .. } => {}
                Step::Goal(goal) => return Ok(Break(Some(goal))),
                Step::Exhausted => return Ok(Break(None)),
            }
        }
        Ok(Continue(()))
    }

    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        monitor: &mut Monitor<P>,
    ) -> Result<Step<P::State, P::Cost>, Halt> {
        self.turn(self.table.is_slow(), monitor)
    }

    #[inline(always)]
    fn turn(
        &mut self,
        batching: bool,
        monitor: &mut Monitor<P>,
    ) -> Result<Step<P::State, P::Cost>, Halt> {
        let problem = self.problem;
        while let Some(handle) = self.pop(batching, monitor)? {
            let id = self.table.id(&handle);
            let state = self.table.redeem(problem, handle, &mut monitor.budget);
            let node = self.table.value_mut(id);
            let (cost, parent) = mem::replace(node, (node.0, node.1 | CLOSED));
            // A cheaper path queues a state again, and leaves its older entry behind.
            if parent & CLOSED != 0 || self.is_outdone(&state, cost) {
                monitor.budget.tick(8)?;
                continue;
            }
            if problem.is_goal(&state) && self.plan.heeds_goals {
                return Ok(Step::Goal(id));
            }
            monitor.expand(&state)?;
            self.agenda.latest_cost = cost;
            if batching {
                self.expand_into_batch(&state, (cost, id), monitor)?;
            } else {
                for_each_step(
                    problem,
                    &state,
                    monitor,
                    #[inline(always)]
                    |next, price, monitor| {
                        let node = (cost.plus(price), link(id));
                        self.relax(self.table.key(&next), next, node, monitor)
                    },
                )?;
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
        if batching { self.pop_from_batch(monitor) } else { Ok(self.agenda.frontier.pop()) }
    }

    /// Queues a state if `node` is the cheapest path to it so far, and within the bound.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        key: u64,
        state: P::State,
        node: Node<P::Cost>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        let (problem, priority, cost) = (self.problem, self.plan.priority, node.0);
        let budget = &mut monitor.budget;
        let mut reopened = 0;
        let admitted = self.table.offer(
            problem,
            (key, state, node),
            budget,
            #[inline(always)]
            |state, known| {
                match known {
                    Some(&(known, _)) if !cost.beats(known) => return Ok(None),
                    Some((_, CLOSED..)) if priority == Priority::Estimate => return Ok(None),
                    Some((_, CLOSED..)) => reopened += 1,
                    _ => {}
                }
                let informed = priority != Priority::Cost;
                let estimate = if informed { problem.heuristic(state) } else { P::Cost::ZERO };
                let total = self.agenda.bound.admit(cost, valid(estimate)?);
                Ok(total.map(|total| (priority.of(cost, estimate, total), estimate)))
            },
        )?;
        budget.counts.reopened += reopened;
        if let Some((handle, (priority, estimate))) = admitted {
            self.agenda.frontier.push(handle, priority, estimate, budget)?;
        }
        Ok(())
    }

    pub(crate) fn path(&self, end: Id) -> Result<SolutionOf<P>, Error> {
        path_to(self.problem, self.table, end)
    }
}

pub(crate) fn path_to<P: SearchProblem>(
    problem: &P,
    table: &impl Table<P::State, Node<P::Cost>>,
    end: Id,
) -> Result<SolutionOf<P>, Error> {
    table.path(problem, end, |&(_, parent)| unlink(parent))
}
