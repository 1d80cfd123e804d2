//! A problem as a newcomer would write it.

use statewalk::SearchProblem;

/// Keeps the five defining methods of a problem, and hides its capabilities.
pub(crate) struct Plain<'p, P>(pub(crate) &'p P);

impl<P: SearchProblem> SearchProblem for Plain<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.starts()
    }

    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = (P::Action, P::State)> {
        self.0.successors(state)
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn cost(&self, from: &P::State, action: &P::Action, to: &P::State) -> P::Cost {
        self.0.cost(from, action, to)
    }

    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.0.heuristic(state)
    }
}
