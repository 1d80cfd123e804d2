//! What the two halves of a bidirectional search ask of each other.

use crate::combinators::ProblemExt;
use crate::engines::breadth_first::BfsQueues;
use crate::problem::{Cost, Error, SearchProblem, Solution, SolutionOf};
use crate::store::{Id, OpenList, Registry, Tables};

/// The buffers that an engine keeps between searches.
#[derive(Debug)]
pub struct BidirectionalWorkspace<S, C> {
    pub(super) by_steps: [(Tables<S, ()>, BfsQueues<S>); 2],
    pub(super) by_cost: [CostBuffers<S, C>; 2],
}

pub(super) type CostBuffers<S, C> = (Tables<S, C>, (OpenList<Id, C>, OpenList<(Id, S), C>));

impl<S, C: Cost> Default for BidirectionalWorkspace<S, C> {
    fn default() -> Self {
        Self { by_steps: Default::default(), by_cost: Default::default() }
    }
}

/// The problem for the backward half. Its states are the same, and own the same memory.
pub(super) fn reversal<P: SearchProblem>(
    problem: &P,
) -> Result<impl SearchProblem<State = P::State, Cost = P::Cost>, Error> {
    let reversed = problem.reversed().ok_or(Error::MissingCapability("reversed"))?;
    Ok(reversed.with_heap_bytes(|state| problem.heap_bytes(state)))
}

/// The states from a start of `problem` to `end`, if `end` is truly the number of `state`.
///
/// A dense index need only tell apart the states that its own half can reach. One from the other
/// half may get a number that is taken, so a meeting counts only once its path has been walked.
pub(super) fn states_to<P: SearchProblem, G: Copy>(
    problem: &P,
    registry: &impl Registry<P::State, G>,
    (end, state): (Id, &P::State),
) -> Result<Option<Vec<P::State>>, Error> {
    let (states, _) = registry.path(problem, end)?.into_parts();
    Ok(Some(states).filter(|states| states.last() == Some(state)))
}

/// The solution whose halves meet at the last state of both.
pub(super) fn join<P: SearchProblem>(
    problem: &P,
    [from_start, from_goal]: [Vec<P::State>; 2],
) -> Result<SolutionOf<P>, Error> {
    Solution::through(problem, from_start.into_iter().chain(from_goal.into_iter().rev().skip(1)))
}
