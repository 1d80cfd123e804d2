//! What a search in `rounds` asks of each thread's engine.

use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::Budget;
use crate::store::{Halt, Id, Registry, Successor};

/// One thread's part of a search whose nodes cost `G` and have priorities `U`.
pub(super) trait Shard<P: SearchProblem, G: Copy, U> {
    type Registry: Registry<P::State, G>;

    /// Whether the states of a dominance group must have one owner.
    const USES_DOMINANCE: bool;
    const ROOT: G;

    fn registry(&self) -> &Self::Registry;

    fn extend(g: G, cost: P::Cost) -> G;

    fn receive(
        &mut self,
        successor: Successor<'_, P::State, G>,
        budget: &mut Budget,
    ) -> Result<(), Halt>;

    fn status(&mut self) -> Status<U>;

    /// Begins a round, and says how many states it may expand.
    fn begin_round(&mut self, all: &Status<U>, budget: &Budget) -> usize;

    /// The next state to expand in this round, with its cost.
    fn pop(&mut self, budget: &mut Budget) -> Result<Option<Popped<P, G, Self::Registry>>, Halt>;
}

type Popped<P, G, R> = (<R as Registry<<P as SearchProblem>::State, G>>::Handle, G);

/// What one thread publishes, or the best of what all do.
#[derive(Clone, Copy)]
pub(super) struct Status<U> {
    pub(super) least: Option<U>,
    pub(super) goal: Option<(U, Id)>,
}

impl<U: Cost> Status<U> {
    pub(super) const NOTHING: Self = Self { least: None, goal: None };

    pub(super) fn merge(self, other: Self) -> Self {
        let goals = self.goal.into_iter().chain(other.goal);
        Self {
            least: self.least.into_iter().chain(other.least).reduce(CostExt::least),
            goal: goals.reduce(|best, next| if next.0 < best.0 { next } else { best }),
        }
    }

    pub(super) fn is_final(&self) -> bool {
        self.least.is_none_or(|least| self.goal.is_some_and(|(cost, _)| !least.beats(cost)))
    }
}
