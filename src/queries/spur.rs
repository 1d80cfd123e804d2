//! The ways to finish a path whose beginning is fixed, as a problem of their own.

use crate::problem::{DenseIndex, Error, SearchProblem, SolutionOf};
use crate::support::hash::StateSet;

/// The fixed beginning.
pub(super) struct RootPath<P: SearchProblem> {
    pub(super) path: SolutionOf<P>,
    visited: StateSet<P::State>,
}

impl<P: SearchProblem> RootPath<P> {
    pub(super) fn new(path: SolutionOf<P>) -> Self {
        Self { visited: path.states().iter().cloned().collect(), path }
    }
}

/// Never goes through the root path again, nor on from it by a barred choice. Without a root path, the
/// barred choices are starts. An action says which successor it takes.
pub(super) struct SpurProblem<'a, P: SearchProblem> {
    pub(super) problem: &'a P,
    pub(super) starts: &'a [P::State],
    pub(super) root: Option<&'a RootPath<P>>,
    pub(super) barred: &'a [usize],
}

impl<P: SearchProblem> SearchProblem for SpurProblem<'_, P> {
    type State = P::State;
    type Action = (usize, P::Action);
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        let allowed =
            |(choice, _): &(usize, _)| self.root.is_none() && !self.barred.contains(choice);
        let starts = self.starts.iter().enumerate().filter(allowed).map(|(_, start)| start);
        starts.chain(self.root.map(|root| root.path.goal())).cloned()
    }

    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = (Self::Action, P::State)> {
        let is_spur = self.root.is_some_and(|root| root.path.goal() == state);
        let steps = self.problem.successors(state).into_iter().enumerate();
        steps
            .filter(move |(choice, _)| !(is_spur && self.barred.contains(choice)))
            .filter(|(_, (_, next))| self.root.is_none_or(|root| !root.visited.contains(next)))
            .map(|(choice, (action, next))| ((choice, action), next))
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn cost(&self, from: &P::State, (_, action): &Self::Action, to: &P::State) -> P::Cost {
        self.problem.cost(from, action, to)
    }

    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.problem.heuristic(state)
    }

    fn dense_index(&self) -> Option<impl DenseIndex<P::State>> {
        self.problem.dense_index()
    }

    fn max_step_cost(&self) -> Option<P::Cost> {
        self.problem.max_step_cost()
    }

    fn failure(&self) -> Option<Error> {
        self.problem.failure()
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }
}
