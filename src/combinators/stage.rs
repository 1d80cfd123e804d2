//! The states of a maximising problem, and its capabilities lifted to them.

use std::hash::{Hash, Hasher};
use std::ops::Sub;

use crate::problem::{Cost, CostExt, Dominance, Solution, StateKey};

/// A state of a [`Maximize`](super::Maximize): a state `S` of the original problem, with the most
/// reward that may still come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage<S, C> {
    pub(super) state: S,
    pub(super) bound: C,
    /// The path has ended here, and has paid for the reward that never came.
    pub(super) has_ended: bool,
}

impl<S, C: Cost> Stage<S, C> {
    /// The state of the original problem.
    pub fn state(&self) -> &S {
        &self.state
    }

    #[inline(always)]
    fn bound_bits(&self) -> u64 {
        // Adding zero turns a negative zero into a positive one.
        self.bound.to_whole().unwrap_or_else(|| (self.bound.to_f64() + 0.0).to_bits())
    }
}

impl<S: Eq, C: Cost> Eq for Stage<S, C> {}

impl<S: Hash, C: Cost> Hash for Stage<S, C> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, self.bound_bits() ^ u64::from(self.has_ended)).hash(hasher);
    }
}

impl<S: Eq, A, C: Cost + Sub<Output = C>> Solution<Stage<S, C>, Option<A>, C> {
    /// The same path in the problem that was [maximised](crate::ProblemExt::maximizing). Its
    /// [`cost`](Self::cost) is the reward.
    pub fn into_rewards(self) -> Solution<S, A, C> {
        let reward = self.states()[0].bound - self.goal().bound - self.cost();
        let (path, actions) = self.into_parts();
        let states = path.into_iter().filter(|stage| !stage.has_ended).map(|stage| stage.state);
        Solution::new(states.collect(), actions.into_iter().flatten().collect(), reward)
    }
}

/// A capability of the original problem, applied to stages.
pub(super) struct Lifted<T>(pub(super) T);

impl<S, C: Cost, K: StateKey<S>> StateKey<Stage<S, C>> for Lifted<K> {
    type Key = (K::Key, u64, bool);

    #[inline(always)]
    fn key(&self, stage: &Stage<S, C>) -> Self::Key {
        (self.0.key(&stage.state), stage.bound_bits(), stage.has_ended)
    }
}

impl<S, C: Cost, D: Dominance<S, C>> Dominance<Stage<S, C>, C> for Lifted<D> {
    type Group = (D::Group, bool);

    #[inline(always)]
    fn group(&self, stage: &Stage<S, C>) -> Self::Group {
        (self.0.group(&stage.state), stage.has_ended)
    }

    #[inline(always)]
    fn dominates(&self, a: &Stage<S, C>, b: &Stage<S, C>) -> bool {
        self.0.dominates(&a.state, &b.state)
    }

    /// This falls as the reward so far rises. The cost alone also counts the bound's fall.
    #[inline(always)]
    fn spent(&self, stage: &Stage<S, C>, cost: C) -> C {
        cost.plus(stage.bound)
    }
}
