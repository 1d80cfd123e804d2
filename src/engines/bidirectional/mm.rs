//! A* from both ends: the MM algorithm of Holte, Felner, Sharon and Sturtevant.
//!
//! ```text
//! while the least priority of either half is below the incumbent
//!     expand the state that has it; a successor that the other half has reached is a solution
//! priority(n) = max(g(n) + h(n), 2 g(n))
//! ```
//!
//! Invariant: the least priority is a lower bound on every solution that is still unknown. So
//! neither half passes the middle of a cheapest path.

use std::borrow::Cow;

use super::half::{BidirectionalWorkspace, join, reversal, states_to};
use crate::engines::bound::{Bound, Overflows};
use crate::engines::successors::{for_each_successor, typical_step_and_estimate, valid};
use crate::problem::{Cost, CostExt, Error, SearchProblem};
use crate::search::{
    Budget, Engine, EngineInfo, Guarantee, Interrupt, Monitor, SearchResult, Stop, Visit,
};
use crate::store::{
    Entry, Halt, Id, Identity, OpenList, Registry, SearchNode, Tables, TieBreak, with_registry,
};

/// A* from both ends: a cheapest path, each half guided by its own problem's heuristic.
///
/// It needs [`SearchProblem::reversed`], and fails with [`Error::MissingCapability`] without it.
/// See [`BidirectionalBfs`](crate::BidirectionalBfs).
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "MM")]
#[non_exhaustive]
pub struct BidirectionalAStar;

impl EngineInfo for BidirectionalAStar {
    fn name(&self) -> String {
        "bidirectional-a-star".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::LeastCost
    }
}

impl<P: SearchProblem> Engine<P> for BidirectionalAStar {
    type Workspace = BidirectionalWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let (reversed, [forward, backward]) = (reversal(problem)?, &mut workspace.by_cost);
        let mut forward = open::<P, _>(problem, Visit::Forward, forward, &mut monitor.budget)?;
        let mut backward = open::<P, _>(&reversed, Visit::Backward, backward, &mut monitor.budget)?;
        let mut best = Meeting { cost: P::Cost::MAX, halves: None, overflowed: false };
        let mut lower_bound = P::Cost::ZERO;
        let ended = (|| {
            forward.start(&*backward, &mut best, &mut monitor.budget)?;
            backward.start(&*forward, &mut best, &mut monitor.budget)?;
            while let (Some(ahead), Some(behind)) =
                (forward.least_priority(), backward.least_priority())
                && (best.halves.is_none() || ahead.least(behind).beats(best.cost))
            {
                lower_bound = ahead.least(behind);
                if ahead <= behind {
                    forward.expand(&*backward, &mut best, monitor)?;
                } else {
                    backward.expand(&*forward, &mut best, monitor)?;
                }
            }
            Ok::<_, Interrupt>(())
        })();
        if let Some(halves) = best.halves {
            monitor.improve(join(problem, halves)?);
        }
        ended.inspect_err(|_| monitor.prove(lower_bound))?;
        let is_exhausted = forward.is_exhausted() || backward.is_exhausted();
        let bound =
            Bound { overflowed: best.overflowed || !is_exhausted, ..Bound::<P::Cost>::NONE };
        Ok(bound.verdict(monitor.take_best())?)
    }
}

/// The best solution so far.
struct Meeting<S, C> {
    cost: C,
    /// The states from the start to the meeting, and from the goal.
    halves: Option<[Vec<S>; 2]>,
    /// Whether the halves have met at a cost that does not fit its type.
    overflowed: bool,
}

type MeetingOf<P> = Meeting<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// One half, whatever its problem and its registry.
trait Half<P: SearchProblem> {
    fn start(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
        budget: &mut Budget,
    ) -> Result<(), Interrupt>;

    fn least_priority(&mut self) -> Option<P::Cost>;

    fn expand(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Interrupt>;

    /// The id and the cost that it may have for `state`; [`states_to`](Self::states_to) makes sure.
    fn find(&self, state: &P::State) -> Option<(Id, P::Cost)>;

    fn states_to(&self, end: (Id, &P::State)) -> Result<Option<Vec<P::State>>, Error>;

    /// Whether it has expanded all that its end can reach, and lost nothing to an overflow.
    fn is_exhausted(&mut self) -> bool;
}

struct Frontier<'a, Q: SearchProblem, R: Registry<Q::State, Q::Cost>> {
    problem: &'a Q,
    visit: Visit,
    registry: R,
    open: &'a mut OpenList<R::Handle, Q::Cost>,
    bound: Bound<Q::Cost>,
    overflows: Overflows<Q::State>,
    /// States that the other half seems to have reached at a cost that beats the incumbent.
    meetings: Vec<(Id, Q::State)>,
}

type Buffers<S, C> = (Tables<S, C>, (OpenList<Id, C>, OpenList<(Id, S), C>));

fn open<'a, P: SearchProblem, Q: SearchProblem<State = P::State, Cost = P::Cost>>(
    problem: &'a Q,
    visit: Visit,
    (tables, lists): &'a mut Buffers<Q::State, Q::Cost>,
    budget: &mut Budget,
) -> Result<Box<dyn Half<P> + 'a>, Stop> {
    let backend = tables.open_within(problem, Identity::State, budget.spare() / 4, budget)?;
    let (step, estimate) = typical_step_and_estimate(problem);
    Ok(with_registry!(backend, lists, |registry, open| {
        open.reset(TieBreak::default(), step, estimate, budget);
        let (bound, overflows, meetings) = (Bound::NONE, Overflows::default(), Vec::new());
        Box::new(Frontier { problem, visit, registry, open, bound, overflows, meetings })
            as Box<dyn Half<P>>
    }))
}

impl<Q: SearchProblem, R: Registry<Q::State, Q::Cost>> Frontier<'_, Q, R> {
    /// Opens a state if `node` is the cheapest path to it so far, and looks for it in `other`.
    #[inline(always)]
    fn relax<P: SearchProblem<State = Q::State, Cost = Q::Cost>>(
        &mut self,
        (state, node): (Q::State, SearchNode<Q::Cost>),
        other: &dyn Half<P>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (key, g) = (&mut Vec::new(), node.g);
        let probe = self.registry.probe(&state, key);
        let entry = self.registry.look_up(probe, &state)?;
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
        let rest = other.find(&state);
        let handle = self.registry.intern(entry, probe, Cow::Owned(state), node, budget)?;
        if rest.is_some_and(|(_, rest)| {
            !self.bound.incumbent.is_bounded() || self.bound.covers(g.plus(rest))
        }) {
            self.meetings.push((self.registry.id(&handle), self.registry.state(&handle).clone()));
        }
        Ok(self.open.push(handle, f.greatest(g.plus(g)), h, budget)?)
    }

    /// Makes the best of the `meetings` the incumbent.
    fn meet<P: SearchProblem<State = Q::State, Cost = Q::Cost>>(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
    ) -> Result<(), Error> {
        while let Some((id, state)) = self.meetings.pop() {
            if let Some((their_id, rest)) = other.find(&state)
                && let cost = self.registry.node(id).g.plus(rest)
                && (best.halves.is_none() || cost.beats(best.cost))
                && let Some(theirs) = other.states_to((their_id, &state))?
                && let Some(ours) = states_to(self.problem, &self.registry, (id, &state))?
            {
                best.overflowed |= !cost.is_bounded();
                if cost.is_bounded() {
                    let halves =
                        if self.visit == Visit::Forward { [ours, theirs] } else { [theirs, ours] };
                    (best.cost, best.halves) = (cost, Some(halves));
                }
            }
        }
        Ok(())
    }
}

impl<P, Q, R> Half<P> for Frontier<'_, Q, R>
where
    P: SearchProblem,
    Q: SearchProblem<State = P::State, Cost = P::Cost>,
    R: Registry<P::State, P::Cost>,
{
    fn start(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        for start in self.problem.starts() {
            self.relax((start, SearchNode::root(P::Cost::ZERO)), other, budget)?;
            budget.tick(16)?;
        }
        Ok(self.meet(other, best)?)
    }

    fn least_priority(&mut self) -> Option<P::Cost> {
        self.open.least_priority()
    }

    fn expand(
        &mut self,
        other: &dyn Half<P>,
        best: &mut MeetingOf<P>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Interrupt> {
        let Some(handle) = self.open.pop() else { return Ok(()) };
        self.registry.release(&handle, &mut monitor.budget);
        let id = self.registry.id(&handle);
        let node = self.registry.node(id);
        if node.is_closed() {
            return Ok(monitor.budget.tick(64)?);
        }
        self.registry.set_node(id, node.closed());
        self.bound.incumbent = best.cost;
        let state = self.registry.take_state(handle);
        monitor.expand_with(self.visit, || &state)?;
        for_each_successor(
            self.problem,
            &state,
            &mut monitor.budget,
            |(_, next, cost), budget| {
                self.relax((next, SearchNode::child_of(id, node.g.plus(cost))), other, budget)
            },
        )?;
        Ok(self.meet(other, best)?)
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
