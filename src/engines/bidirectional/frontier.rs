//! One half of a best-first search from both ends.
//!
//! It expands several states of one priority together, so that their successors' look-ups overlap:
//! first those in its own registry, and then those in the other half's.

use std::mem;

use super::half::{CostBuffers, states_to};
use crate::engines::bound::{Bound, Overflows};
use crate::engines::successors::{breadth, for_each_successor, typical_step_and_estimate, valid};
use crate::problem::{Cost, CostExt, Error, SearchProblem};
use crate::search::{Budget, Interrupt, Monitor, Stop, Visit};
use crate::store::{
    Batch, Entry, Halt, Id, Identity, OpenList, Registry, SearchNode, Successor, TieBreak,
    with_registry,
};

/// What makes a state promising.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    Mm,
    Bae,
}

/// The best solution so far.
pub(super) struct Meeting<S, C> {
    pub(super) cost: C,
    /// The states from the start to the meeting, and from the goal.
    pub(super) halves: Option<[Vec<S>; 2]>,
    /// Whether the halves have met at a cost that does not fit its type.
    pub(super) overflowed: bool,
}

pub(super) type MeetingOf<P> = Meeting<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// A half that has states left to expand.
pub(super) struct Status<C> {
    pub(super) least: C,
    /// The length of its open list.
    pub(super) open: usize,
    /// Whether no state has had a lower priority than its parent.
    pub(super) is_monotone: bool,
}

/// One half, whatever its problem and its registry.
pub(super) trait Half<P: SearchProblem> {
    fn start(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
        budget: &mut Budget,
    ) -> Result<(), Interrupt>;

    fn status(&mut self) -> Option<Status<P::Cost>>;

    /// Expands some states of the least priority.
    fn expand(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Interrupt>;

    fn prefetch(&self, state: &P::State);

    /// The id and the cost that it may have for `state`; [`states_to`](Self::states_to) makes sure.
    fn find(&self, state: &P::State) -> Option<(Id, P::Cost)>;

    fn states_to(&self, end: (Id, &P::State)) -> Result<Option<Vec<P::State>>, Error>;

    /// Whether it has expanded all that its end can reach, and lost nothing to an overflow.
    fn is_exhausted(&mut self) -> bool;
}

struct Frontier<'a, Q: SearchProblem, O, R: Registry<Q::State, Q::Cost>> {
    problem: &'a Q,
    /// The other half's problem.
    opposite: &'a O,
    rule: Rule,
    visit: Visit,
    registry: R,
    open: &'a mut OpenList<R::Handle, Q::Cost>,
    open_len: usize,
    bound: Bound<Q::Cost>,
    overflows: Overflows<Q::State>,
    typical_step: Q::Cost,
    is_monotone: bool,
    /// The present batch: its priority, its states, their successors, and those of them that are
    /// to be opened, each with its priority and its estimate.
    priority: Q::Cost,
    popped: Vec<R::Handle>,
    pending: Batch<Q::State, Q::Cost>,
    relaxed: Vec<(R::Handle, Q::Cost, Q::Cost)>,
    batch_size: usize,
}

pub(super) fn open<'a, P, Q, O>(
    (problem, opposite): (&'a Q, &'a O),
    (rule, visit): (Rule, Visit),
    (tables, lists): &'a mut CostBuffers<P::State, P::Cost>,
    budget: &mut Budget,
) -> Result<Box<dyn Half<P> + 'a>, Stop>
where
    P: SearchProblem,
    Q: SearchProblem<State = P::State, Cost = P::Cost>,
    O: SearchProblem<State = P::State, Cost = P::Cost>,
{
    let backend = tables.open_within(problem, Identity::State, budget.spare() / 4, budget)?;
    let (step, estimate) = typical_step_and_estimate(problem);
    Ok(with_registry!(backend, lists, |registry, open| {
        // A step can raise BAE*'s priority twice as much as it can raise f.
        let rise = if rule == Rule::Bae { step.plus(step) } else { step };
        open.reset(TieBreak::default(), rise, estimate, budget);
        Box::new(Frontier {
            problem,
            opposite,
            rule,
            visit,
            registry,
            open,
            open_len: 0,
            bound: Bound::NONE,
            overflows: Overflows::default(),
            typical_step: step,
            is_monotone: true,
            priority: P::Cost::ZERO,
            popped: Vec::new(),
            pending: Batch::default(),
            relaxed: Vec::new(),
            batch_size: 1,
        }) as Box<dyn Half<P>>
    }))
}

impl<Q, O, R> Frontier<'_, Q, O, R>
where
    Q: SearchProblem,
    O: SearchProblem<State = Q::State, Cost = Q::Cost>,
    R: Registry<Q::State, Q::Cost>,
{
    fn pop_batch(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut next = self.open.pop();
        self.priority = self.open.last_priority();
        while let Some(handle) = next {
            self.registry.prefetch_node(self.registry.id(&handle));
            budget.push(&mut self.popped, handle)?;
            next = if self.popped.len() < self.batch_size { self.open.pop_tied() } else { None };
        }
        self.open_len -= self.popped.len();
        for handle in &self.popped {
            self.problem.prefetch(self.registry.state(handle));
            self.registry.prefetch_parent_state(self.registry.id(handle));
        }
        Ok(())
    }

    /// Closes each popped state, and leaves its successors pending.
    fn expand_popped(
        &mut self,
        monitor: &mut Monitor<impl SearchProblem<State = Q::State>>,
    ) -> Result<(), Halt> {
        let (problem, bound, mut latest_g) = (self.problem, self.bound, Q::Cost::ZERO);
        for handle in self.popped.drain(..) {
            self.registry.release(&handle, &mut monitor.budget);
            let id = self.registry.id(&handle);
            let node = self.registry.node(id);
            self.registry.set_node(id, node.closed());
            let (registry, pending) = (&self.registry, &mut self.pending);
            let (state, parent) = (registry.state(&handle), registry.parent_state(id));
            latest_g = node.g;
            if node.is_closed()
                || bound.incumbent.is_bounded()
                    && !bound.covers(node.g.plus(problem.heuristic(state)))
            {
                monitor.budget.tick(64)?;
                continue;
            }
            monitor.expand_with(self.visit, || state)?;
            for_each_successor(
                problem,
                state,
                &mut monitor.budget,
                #[inline(always)]
                |(_, next, cost), budget| {
                    let child = SearchNode::child_of(id, node.g.plus(cost));
                    Ok(pending.push((problem, registry), (next, child), parent, budget)?)
                },
            )?;
        }
        let breadth = breadth(latest_g, self.typical_step, &monitor.budget);
        self.batch_size = breadth.min(monitor.budget.thresholds().batch_states);
        Ok(())
    }

    /// Opens each pending state that has a cheaper path than before, and looks for it in `other`.
    fn relax_pending<P: SearchProblem<State = Q::State, Cost = Q::Cost>>(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        let mut pending = mem::take(&mut self.pending);
        pending.drain::<R>(
            budget,
            #[inline(always)]
            |successor, budget| self.relax(successor, other, budget),
        )?;
        self.pending = pending;
        let mut relaxed = mem::take(&mut self.relaxed);
        self.open_len += relaxed.len();
        for (handle, priority, h) in relaxed.drain(..) {
            if let Some(theirs) = other.find(self.registry.state(&handle)) {
                self.meet(&handle, (other, theirs), best)?;
            }
            self.open.push(handle, priority, h, budget)?;
        }
        self.relaxed = relaxed;
        Ok(())
    }

    #[inline(always)]
    fn relax<P: SearchProblem<State = Q::State, Cost = Q::Cost>>(
        &mut self,
        (probe, state, node): Successor<'_, Q::State, Q::Cost>,
        other: &dyn Half<P>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (entry, g) = (self.registry.look_up(probe, &state)?, node.g);
        if let Entry::Known(_, known) = entry {
            if !g.beats(known.g) {
                return Ok(());
            }
            budget.counts.reopened += u64::from(known.is_closed());
        }
        let h = valid(self.problem.heuristic(&state))?;
        let Some(f) = self.bound.admit(g, h) else {
            return Ok(self.overflows.note(self.problem, (&state, g, h), budget)?);
        };
        other.prefetch(&state);
        let priority = match self.rule {
            Rule::Mm => f.greatest(g.plus(g)),
            Rule::Bae => f.plus(excess(g, valid(self.opposite.heuristic(&state))?)),
        };
        self.is_monotone &= !priority.beats(self.priority);
        let handle = self.registry.intern(entry, probe, state, node, budget)?;
        Ok(budget.push(&mut self.relaxed, (handle, priority, h))?)
    }

    /// Makes the path through a state of both halves the incumbent, if it is better.
    #[inline(never)]
    fn meet<P: SearchProblem<State = Q::State, Cost = Q::Cost>>(
        &self,
        handle: &R::Handle,
        (other, (their_id, rest)): (&dyn Half<P>, (Id, Q::Cost)),
        best: &mut MeetingOf<P>,
    ) -> Result<(), Error> {
        let (id, state) = (self.registry.id(handle), self.registry.state(handle));
        let cost = self.registry.node(id).g.plus(rest);
        if (best.halves.is_none() || cost.beats(best.cost))
            && let Some(theirs) = other.states_to((their_id, state))?
            && let Some(ours) = states_to(self.problem, &self.registry, (id, state))?
        {
            best.overflowed |= !cost.is_bounded();
            if cost.is_bounded() {
                let halves =
                    if self.visit == Visit::Forward { [ours, theirs] } else { [theirs, ours] };
                (best.cost, best.halves) = (cost, Some(halves));
            }
        }
        Ok(())
    }
}

/// How far `cost` is above `estimate`, or zero. Costs have no subtraction of their own.
#[inline(always)]
fn excess<C: Cost>(cost: C, estimate: C) -> C {
    C::from_f64((cost.to_f64() - estimate.to_f64()).max(0.0))
}

impl<P, Q, O, R> Half<P> for Frontier<'_, Q, O, R>
where
    P: SearchProblem,
    Q: SearchProblem<State = P::State, Cost = P::Cost>,
    O: SearchProblem<State = P::State, Cost = P::Cost>,
    R: Registry<P::State, P::Cost>,
{
    fn start(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        for start in self.problem.starts() {
            let root = (start, SearchNode::root(P::Cost::ZERO));
            self.pending.push((self.problem, &self.registry), root, None, budget)?;
            budget.tick(16)?;
        }
        self.relax_pending(other, best, budget)
    }

    fn status(&mut self) -> Option<Status<P::Cost>> {
        let least = self.open.least_priority()?;
        Some(Status { least, open: self.open_len, is_monotone: self.is_monotone })
    }

    fn expand(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Interrupt> {
        self.bound.incumbent = best.cost;
        self.pop_batch(&mut monitor.budget)?;
        self.expand_popped(monitor)?;
        self.relax_pending(other, best, &mut monitor.budget)
    }

    fn prefetch(&self, state: &P::State) {
        self.registry.prefetch(self.registry.probe(state, &mut Vec::new()));
    }

    fn find(&self, state: &P::State) -> Option<(Id, P::Cost)> {
        self.registry.find(state, &mut Vec::new()).map(|(id, node)| (id, node.g))
    }

    fn states_to(&self, end: (Id, &P::State)) -> Result<Option<Vec<P::State>>, Error> {
        states_to(self.problem, &self.registry, end)
    }

    fn is_exhausted(&mut self) -> bool {
        self.open.least_priority().is_none()
            && !self.overflows.settle(self.bound, &self.registry).overflowed
    }
}
