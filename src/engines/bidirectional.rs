//! Searching from both ends until the two halves meet in the middle.
//!
//! This is the MM algorithm of Holte, Felner, Sharon and Sturtevant. A state's priority is at
//! least twice its cost, so neither side passes the middle of a cheapest path, and the least
//! priority bounds every solution that is still unknown.

use std::iter;

use super::Bound;
use super::measure::{ByCost, BySteps, Measure, for_each_step, typical_step_and_estimate, valid};
use crate::problem::{Cost, CostExt, Error, SearchProblem, Solution};
use crate::search::{Budget, Engine, EngineInfo, Guarantee, Monitor, SearchResult, Visit};
use crate::store::{Frontier, Halt, Hashed, Id, NO_PARENT, Table, TieBreak};

/// Breadth-first search from both ends: a path of the fewest steps.
///
/// It needs [`SearchProblem::reversed`], and fails with [`Error::MissingCapability`] without it.
///
/// ```
/// use statewalk::prelude::*;
///
/// let one_way = statewalk::from_fn(1, |&n: &u32| [n + 1], |&n| n == 9);
/// let lacking = Outcome::Failed(statewalk::Error::MissingCapability("reversed"));
/// assert_eq!(BidirectionalBfs::default().solve(&one_way).outcome, lacking);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BidirectionalBfs;

/// A* from both ends: a cheapest path, each half guided by its own problem's heuristic.
///
/// It needs [`SearchProblem::reversed`], and fails with [`Error::MissingCapability`] without it.
/// See [`BidirectionalBfs`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BidirectionalAStar;

workspace!(BidirectionalWorkspace<S, C>([Half<S, C>; 2]));

impl EngineInfo for BidirectionalBfs {
    fn name(&self) -> String {
        "bidirectional-bfs".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::FewestSteps
    }
}

impl EngineInfo for BidirectionalAStar {
    fn name(&self) -> String {
        "bidirectional-a-star".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::LeastCost
    }
}

impl<P: SearchProblem> Engine<P> for BidirectionalBfs {
    type Workspace = BidirectionalWorkspace<P::State, u32>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        meet::<P, BySteps>(problem, &mut workspace.0, monitor)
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
        meet::<P, ByCost>(problem, &mut workspace.0, monitor)
    }
}

fn meet<P: SearchProblem, M: Measure<P::Cost>>(
    problem: &P,
    [forward, backward]: &mut [Half<P::State, M::Unit>; 2],
    monitor: &mut Monitor<P>,
) -> SearchResult<P> {
    let reversed = problem.reversed().ok_or(Error::MissingCapability("reversed"))?;
    let mut meeting = Meeting { bound: Bound::NONE, state: None };
    forward.reset::<_, M>(problem, &mut monitor.budget)?;
    backward.reset::<_, M>(&reversed, &mut monitor.budget)?;
    let ended = (|| {
        forward.start::<_, M>(problem, backward, &mut meeting, monitor)?;
        backward.start::<_, M>(&reversed, forward, &mut meeting, monitor)?;
        while let Some(ahead) = forward.frontier.least_priority()
            && let Some(behind) = backward.frontier.least_priority()
            && (meeting.state.is_none() || ahead.least(behind).beats(meeting.bound.to_beat))
        {
            if ahead <= behind {
                forward.expand::<_, _, M>(
                    problem,
                    Visit::Forward,
                    backward,
                    &mut meeting,
                    monitor,
                )?;
            } else {
                backward.expand::<_, _, M>(
                    &reversed,
                    Visit::Backward,
                    forward,
                    &mut meeting,
                    monitor,
                )?;
            }
        }
        Ok::<_, Halt>(())
    })();
    if let Some(middle) = &meeting.state {
        let mut states: Vec<_> = forward.way_back(middle).cloned().collect();
        states.reverse();
        states.extend(backward.way_back(middle).skip(1).cloned());
        monitor.improve(Solution::through(problem, states)?);
    }
    ended?;
    Ok(meeting.bound.verdict(monitor.take_best())?)
}

/// The state on the best known solution that both halves have reached.
struct Meeting<S, U> {
    bound: Bound<U>,
    state: Option<S>,
}

#[derive(Clone, Copy, Debug)]
struct Node<U> {
    cost: U,
    parent: Id,
    expanded: bool,
}

/// The search from one end.
#[derive(Debug)]
pub(super) struct Half<S, U> {
    nodes: Hashed<S, Node<U>>,
    frontier: Frontier<Id, U>,
}

impl<S, U> Default for Half<S, U> {
    fn default() -> Self {
        Self { nodes: Hashed::default(), frontier: Frontier::default() }
    }
}

impl<S: Clone + Eq + std::hash::Hash, U: Cost> Half<S, U> {
    fn reset<Q, M>(&mut self, problem: &Q, budget: &mut Budget) -> Result<(), Halt>
    where
        Q: SearchProblem<State = S>,
        M: Measure<Q::Cost, Unit = U>,
    {
        let (step, estimate) = typical_step_and_estimate(problem);
        self.frontier.reset(TieBreak::default(), M::step(step), M::estimate(estimate), budget);
        // Even a tree needs its index, for the other half to look into.
        Ok(self.nodes.reset(false, budget)?)
    }

    fn start<Q, M>(
        &mut self,
        problem: &Q,
        other: &Self,
        meeting: &mut Meeting<S, U>,
        monitor: &mut Monitor<impl SearchProblem>,
    ) -> Result<(), Halt>
    where
        Q: SearchProblem<State = S>,
        M: Measure<Q::Cost, Unit = U>,
    {
        let node = Node { cost: U::ZERO, parent: NO_PARENT, expanded: false };
        let mut starts = problem.starts().into_iter();
        starts
            .try_for_each(|start| self.relax::<Q, M>(problem, start, node, other, meeting, monitor))
    }

    fn expand<Q, P, M>(
        &mut self,
        problem: &Q,
        visit: Visit,
        other: &Self,
        meeting: &mut Meeting<S, U>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt>
    where
        Q: SearchProblem<State = S>,
        P: SearchProblem<State = S>,
        M: Measure<Q::Cost, Unit = U>,
    {
        let Some(id) = self.frontier.pop() else { return Ok(()) };
        if std::mem::replace(&mut self.nodes.value_mut(id).expanded, true) {
            return Ok(());
        }
        let (state, Node { cost, .. }) = self.nodes.entries()[id as usize].clone();
        monitor.expand_with(visit, || &state)?;
        for_each_step(problem, &state, monitor, |next, price, monitor| {
            let node = Node { cost: cost.plus(M::step(price)), parent: id, expanded: false };
            self.relax::<Q, M>(problem, next, node, other, meeting, monitor)
        })
    }

    /// Queues a state if `node` is the cheapest path to it so far, and looks for it in `other`.
    fn relax<Q, M>(
        &mut self,
        problem: &Q,
        state: S,
        node: Node<U>,
        other: &Self,
        meeting: &mut Meeting<S, U>,
        monitor: &mut Monitor<impl SearchProblem>,
    ) -> Result<(), Halt>
    where
        Q: SearchProblem<State = S>,
        M: Measure<Q::Cost, Unit = U>,
    {
        let key = self.nodes.key(&state);
        let found = self.nodes.find(key, &state);
        if found.is_ok_and(|id| !node.cost.beats(self.nodes.value(id).cost)) {
            return Ok(());
        }
        let estimate = M::estimate(valid(problem.heuristic(&state))?);
        let Some(total) = meeting.bound.admit(node.cost, estimate) else { return Ok(()) };
        let rest = other.nodes.find(key, &state).map(|id| other.nodes.value(id).cost);
        let id = match found {
            Ok(id) => {
                if std::mem::replace(self.nodes.value_mut(id), node).expanded {
                    monitor.reopened();
                }
                id
            }
            Err(vacancy) => {
                self.nodes.insert(problem, vacancy, state, node, &mut monitor.budget)?
            }
        };
        if let Some(whole) = rest.ok().and_then(|rest| meeting.bound.admit(node.cost, rest)) {
            meeting.bound.to_beat = whole;
            meeting.state = Some(self.nodes.state(id).clone());
        }
        let priority = total.greatest(node.cost.plus(node.cost).plus(M::LEAST_STEP));
        Ok(self.frontier.push(id, priority, estimate, &mut monitor.budget)?)
    }

    /// The states from `state` back to this half's start.
    fn way_back(&self, state: &S) -> impl Iterator<Item = &S> {
        // A scan, since a limit may have struck while the index was being rebuilt.
        let end = self.nodes.entries().iter().rposition(|(known, _)| known == state);
        let parent = |&id: &Id| Some(self.nodes.value(id).parent).filter(|&id| id != NO_PARENT);
        iter::successors(end.map(|id| id as Id), parent).map(|id| self.nodes.state(id))
    }
}
