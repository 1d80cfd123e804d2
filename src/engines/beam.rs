//! Beam search.

use std::ops::Range;

use super::Bound;
use super::measure::{for_each_step, valid};
use crate::problem::{Cost, CostExt, Error, SearchProblem};
use crate::search::{Engine, EngineInfo, Guarantee, Monitor, SearchResult, Stop};
use crate::store::{Halt, Hashed, Heap, Id, NO_PARENT, Table, tie_by_estimate};

const DEFAULT_WIDTH: usize = 1000;

/// Beam search: breadth first, but each layer keeps only its most promising states.
///
/// It may miss every solution, so when it runs dry it stops with [`Stop::GaveUp`].
///
/// ```
/// use statewalk::prelude::*;
///
/// let line = statewalk::from_fn(0, |&n: &i32| [n - 1, n + 1], |&n| n == 50)
///     .with_heuristic(|&n| n.abs_diff(50));
/// assert_eq!(Beam::new(1).solve(&line).stats.expanded, 50);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    width: usize,
}

impl Beam {
    /// Keeps the `width` states of least cost plus estimate in each layer. The default is 1000;
    /// zero fails the search.
    pub fn new(width: usize) -> Self {
        Self { width }
    }
}

impl Default for Beam {
    fn default() -> Self {
        Self::new(DEFAULT_WIDTH)
    }
}

workspace!(BeamWorkspace<S, C>((Hashed<S, (C, Id)>, Heap<(S, (C, Id)), C>)));

impl EngineInfo for Beam {
    fn name(&self) -> String {
        if self.width == DEFAULT_WIDTH { "beam".into() } else { format!("beam:{}", self.width) }
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::AnySolution
    }
}

impl<P: SearchProblem> Engine<P> for Beam {
    type Workspace = BeamWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        if self.width == 0 {
            return Err(Error::Invalid("the width of a beam must be at least 1".into()).into());
        }
        let (kept, candidates) = &mut workspace.0;
        kept.reset(problem.is_tree(), &mut monitor.budget)?;
        candidates.reset(&mut monitor.budget);
        let mut layers = Layers { problem, kept, candidates, bound: Bound::NONE };
        for start in problem.starts() {
            layers.propose(start, (P::Cost::ZERO, NO_PARENT), monitor)?;
        }
        loop {
            let layer = layers.keep_best(self.width, monitor)?;
            if layer.is_empty() {
                layers.bound.verdict(None::<()>)?;
                return Err(Stop::GaveUp.into());
            }
            if let Some(goal) = layer.clone().find(|&id| problem.is_goal(layers.kept.state(id))) {
                return Ok(Some(layers.kept.path(problem, goal, |&(_, parent)| parent)?));
            }
            for id in layer {
                let (state, (cost, _)) = layers.kept.entries()[id as usize].clone();
                monitor.expand(&state)?;
                for_each_step(problem, &state, monitor, |next, price, monitor| {
                    layers.propose(next, (cost.plus(price), id), monitor)
                })?;
            }
        }
    }
}

/// The cost of the path to a state, and its parent on it.
type Node<P> = (<P as SearchProblem>::Cost, Id);

struct Layers<'a, P: SearchProblem> {
    problem: &'a P,
    kept: &'a mut Hashed<P::State, Node<P>>,
    candidates: &'a mut Heap<(P::State, Node<P>), P::Cost>,
    bound: Bound<P::Cost>,
}

impl<P: SearchProblem> Layers<'_, P> {
    fn propose(
        &mut self,
        state: P::State,
        node: Node<P>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        if self.kept.look_up(&state).is_err() {
            let estimate = valid(self.problem.heuristic(&state))?;
            if let Some(total) = self.bound.admit(node.0, estimate) {
                monitor.budget.reserve_owned(self.problem.heap_bytes(&state))?;
                self.candidates.push(
                    total,
                    tie_by_estimate(estimate),
                    (state, node),
                    &mut monitor.budget,
                )?;
            }
        }
        Ok(())
    }

    /// Turns the best distinct candidates into the next layer, and drops the rest.
    fn keep_best(&mut self, width: usize, monitor: &mut Monitor<P>) -> Result<Range<Id>, Halt> {
        let (first, budget) = (self.kept.entries().len(), &mut monitor.budget);
        while self.kept.entries().len() - first < width
            && let Some((state, node)) = self.candidates.pop()
        {
            budget.release_owned(self.problem.heap_bytes(&state));
            if let Err(vacancy) = self.kept.look_up(&state) {
                self.kept.insert(self.problem, vacancy, state, node, budget)?;
                budget.tick(8)?;
            }
        }
        for (state, _) in self.candidates.drain() {
            budget.release_owned(self.problem.heap_bytes(&state));
        }
        Ok(first as Id..self.kept.entries().len() as Id)
    }
}
