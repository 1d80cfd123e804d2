//! Telling whether a stored solution still solves a problem.
//!
//! A problem cannot be hashed, and its states cannot be stored. But a solution's steps can be
//! hashed, and then followed again through the successors of any problem.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::{Cost, SearchProblem, SolutionOf};

/// Longer solutions get no fingerprint, which keeps a record under 12 kB.
const MOST_STEPS: usize = 1000;
/// Successors may be endless.
const MOST_SUCCESSORS: usize = 1 << 20;

/// For each state of a solution, a hash of it and of the cost of the step into it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint(Vec<u32>);

impl Fingerprint {
    pub(super) fn of<P: SearchProblem>(problem: &P, solution: &SolutionOf<P>) -> Option<Self> {
        let (states, actions) = (solution.states(), solution.actions());
        let steps = (states.array_windows().zip(actions))
            .map(|([from, to], action)| step(to, problem.cost(from, action, to)));
        let start = step(&states[0], P::Cost::ZERO);
        (actions.len() <= MOST_STEPS).then(|| Self([start].into_iter().chain(steps).collect()))
    }

    /// Whether the same steps lead from a start of `problem` to a goal, at the same costs.
    pub(super) fn solves<P: SearchProblem>(&self, problem: &P) -> bool {
        let Some((&first, rest)) = self.0.split_first() else { return false };
        let mut starts = problem.starts().into_iter().take(MOST_SUCCESSORS);
        let start = starts.find(|start| step(start, P::Cost::ZERO) == first);
        let follow = |from: P::State, &wanted: &u32| {
            let mut successors = problem.successors(&from).into_iter().take(MOST_SUCCESSORS);
            let (_, to) = successors
                .find(|(action, to)| step(to, problem.cost(&from, action, to)) == wanted)?;
            Some(to)
        };
        let end = start.and_then(|start| rest.iter().try_fold(start, follow));
        end.is_some_and(|end| problem.is_goal(&end))
    }
}

fn step(state: &impl Hash, cost: impl Cost) -> u32 {
    digest(&(state, cost.to_f64().to_bits())) as u32
}

/// A hash that is the same in every process.
pub(super) fn digest(value: &impl Hash) -> u64 {
    let mut hasher = XxHash64::default();
    value.hash(&mut hasher);
    hasher.finish()
}
