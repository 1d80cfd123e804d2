//! What a user describes, and what comes back.
//!
//! [`SearchProblem`] is the one trait to implement. Its first five methods define the problem; the
//! rest are capabilities, which let engines reach an equally good answer sooner.

mod absent;
mod cost;
mod cursor;
mod dense;
mod dominance;
mod error;
mod key;
mod solution;

use std::hash::Hash;

pub(crate) use absent::{Absent, can_exist};
pub use cost::Cost;
pub(crate) use cost::CostExt;
pub use cursor::Cursor;
pub(crate) use cursor::{MoveSink, Swapping};
pub use dense::DenseIndex;
pub use dominance::Dominance;
pub use error::{Cause, Error};
pub(crate) use key::Encode;
pub use key::{Key, StateKey};
pub use solution::{Solution, SolutionOf};

/// A search looks at its limits after this many successors of one state, for they may have no end.
pub(crate) const SUCCESSORS_PER_POLL: u64 = 64;

/// False for a list that is too short to need polling. The compiler usually knows the answer.
#[inline(always)]
pub(crate) fn may_be_long(successors: &impl Iterator) -> bool {
    successors.size_hint().1.is_none_or(|most| most as u64 >= SUCCESSORS_PER_POLL)
}

/// A space of states to search: where to start, where each state leads, and when to stop.
///
/// Only [`starts`](Self::starts), [`successors`](Self::successors) and [`is_goal`](Self::is_goal)
/// are required. Every method must give the same answer each time that it is asked.
/// [`ProblemExt`](crate::ProblemExt) adds any of the others to a problem in one line.
///
/// ```
/// use statewalk::prelude::*;
///
/// /// Reach a number from 1 by adding one or doubling.
/// struct Reach(u32);
///
/// impl SearchProblem for Reach {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = u32> {
///         [1]
///     }
///     fn successors(&self, &n: &u32) -> impl IntoIterator<Item = (&'static str, u32)> {
///         [("+1", n + 1), ("*2", n * 2)]
///     }
///     fn is_goal(&self, &n: &u32) -> bool {
///         n == self.0
///     }
/// }
///
/// let report = Bfs::default().solve(&Reach(10));
/// assert_eq!(report.solution().unwrap().states(), [1, 2, 4, 5, 10]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search problem",
    note = "implement `SearchProblem` for it, or make one of closures with `statewalk::from_fn`"
)]
pub trait SearchProblem {
    /// One situation. Small states that own no heap memory search fastest.
    type State: Clone + Eq + Hash;
    /// The label of a step, as a solution lists it. Use `()` if the states say enough.
    type Action: Clone;
    /// What a step costs: any integer type, `f32`, `f64`, or a [`Cost`] of your own.
    type Cost: Cost;

    /// The states that a solution may begin with.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Each step that leaves `state`, with the state that it leads to.
    ///
    /// Return an array or a lazy iterator; collecting into a `Vec` slows every engine.
    fn successors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::Action, Self::State)>;

    /// Whether a solution may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The cost of one step, never negative. The default is one.
    fn cost(&self, from: &Self::State, action: &Self::Action, to: &Self::State) -> Self::Cost {
        let _ = (from, action, to);
        Self::Cost::ONE
    }

    /// An estimate of the cheapest way from `state` to a goal. The default is zero.
    ///
    /// Engines keep their [`Guarantee`](crate::Guarantee) as long as it is *admissible*: it never
    /// overestimates. [`Cost::MAX`] marks a dead end.
    fn heuristic(&self, state: &Self::State) -> Self::Cost {
        let _ = state;
        Self::Cost::ZERO
    }

    /// Capability: the heuristic, for a depth-first engine that prunes `state` if the estimate is
    /// above `bound`. It may stop at the first admissible value that is.
    #[inline(always)]
    fn heuristic_within(&self, state: &Self::State, bound: Self::Cost) -> Self::Cost {
        let _ = bound;
        self.heuristic(state)
    }

    /// Capability: numbers the states, so that engines use arrays in place of hashing.
    ///
    /// An index too large to allocate is ignored.
    fn dense_index(&self) -> Option<impl DenseIndex<Self::State>> {
        None::<Absent>
    }

    /// Capability: a [`StateKey`], which makes stored states small, or merges symmetric ones.
    /// It takes the place of a dense index. Engines ask for it often, so it must be cheap to make.
    #[inline(always)]
    fn state_key(&self) -> Option<impl StateKey<Self::State>> {
        None::<Absent>
    }

    /// Capability: a [`Dominance`] relation, by which best-first, beam and branch-and-bound engines
    /// drop states. They ask for it often, so it must be cheap to make.
    #[inline(always)]
    fn dominance(&self) -> Option<impl Dominance<Self::State, Self::Cost>> {
        None::<Absent>
    }

    /// Capability: move pruning. `false` forbids the action `next` straight after `last`.
    ///
    /// Between any two states it must leave a cheapest path and a shortest one. The default cursor
    /// obeys it in a depth-first search without a transposition table; nothing else asks.
    #[inline(always)]
    fn may_follow(&self, last: &Self::Action, next: &Self::Action) -> bool {
        let _ = (last, next);
        true
    }

    /// Capability: a [`Cursor`] standing on `start`, which may be any reachable state.
    ///
    /// Depth-first engines walk it. The default swaps whole states.
    fn cursor(&self, start: Self::State) -> impl Cursor<Self::State, Self::Action, Self::Cost> {
        Swapping::new(self, start)
    }

    /// Capability: the same space with every step turned round, to search from both ends.
    ///
    /// Its starts are all of this problem's goals, its goals are this problem's starts, and its
    /// heuristic estimates the way back.
    fn reversed(&self) -> Option<impl SearchProblem<State = Self::State, Cost = Self::Cost>> {
        None::<&Self>
    }

    /// Capability: the most that one step costs, which sizes the bucket queue of best-first engines.
    fn max_step_cost(&self) -> Option<Self::Cost> {
        None
    }

    /// Capability: `true` if no state can be reached in two ways, so engines skip duplicate checks.
    fn is_tree(&self) -> bool {
        false
    }

    /// Capability: `true` if every step has a step back, so a [sweep](crate::Sweep) may forget all
    /// but its last layers.
    fn is_undirected(&self) -> bool {
        false
    }

    /// Capability: the heap memory that `state` owns, which counts toward a memory limit.
    fn heap_bytes(&self, state: &Self::State) -> usize {
        let _ = state;
        0
    }

    /// Capability: says that `state` is about to be expanded, so that a problem whose steps lie
    /// in a large table can start loading them into the cache.
    fn prefetch(&self, state: &Self::State) {
        let _ = state;
    }

    /// Why the problem cannot be searched, if it is ill-formed or one of its methods has failed.
    ///
    /// It is asked before, during and after a search, so it must be cheap. An error ends the search
    /// as [`Outcome::Failed`](crate::Outcome::Failed), whatever else was found.
    #[inline(always)]
    fn failure(&self) -> Option<Error> {
        None
    }

    /// Whether the costs are the regrets of a [`Maximize`](crate::Maximize), as `check` must know.
    #[doc(hidden)]
    fn is_maximizing(&self) -> bool {
        false
    }

    /// Whether this step is legal, as [`Solution::verify`] asks. The default looks for it among
    /// the successors.
    ///
    /// Override it only if the cursor takes legal steps that `successors` does not list, as a
    /// constraint model's does when its branching learns.
    fn allows(&self, from: &Self::State, action: &Self::Action, to: &Self::State) -> bool {
        let claimed = self.cost(from, action, to);
        self.successors(from)
            .into_iter()
            .any(|(listed, next)| next == *to && self.cost(from, &listed, to).ties(claimed))
    }
}

impl<P: SearchProblem + ?Sized> SearchProblem for &P {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        P::starts(self)
    }
    #[inline(always)]
    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = (P::Action, P::State)> {
        P::successors(self, state)
    }
    fn is_goal(&self, state: &P::State) -> bool {
        P::is_goal(self, state)
    }
    fn cost(&self, from: &P::State, action: &P::Action, to: &P::State) -> P::Cost {
        P::cost(self, from, action, to)
    }
    fn heuristic(&self, state: &P::State) -> P::Cost {
        P::heuristic(self, state)
    }
    fn heuristic_within(&self, state: &P::State, bound: P::Cost) -> P::Cost {
        P::heuristic_within(self, state, bound)
    }
    fn dense_index(&self) -> Option<impl DenseIndex<P::State>> {
        P::dense_index(self)
    }
    fn state_key(&self) -> Option<impl StateKey<P::State>> {
        P::state_key(self)
    }
    fn dominance(&self) -> Option<impl Dominance<P::State, P::Cost>> {
        P::dominance(self)
    }
    fn may_follow(&self, last: &P::Action, next: &P::Action) -> bool {
        P::may_follow(self, last, next)
    }
    fn cursor(&self, start: P::State) -> impl Cursor<P::State, P::Action, P::Cost> {
        P::cursor(self, start)
    }
    fn reversed(&self) -> Option<impl SearchProblem<State = P::State, Cost = P::Cost>> {
        P::reversed(self)
    }
    fn max_step_cost(&self) -> Option<P::Cost> {
        P::max_step_cost(self)
    }
    fn is_tree(&self) -> bool {
        P::is_tree(self)
    }
    fn is_undirected(&self) -> bool {
        P::is_undirected(self)
    }
    fn heap_bytes(&self, state: &P::State) -> usize {
        P::heap_bytes(self, state)
    }
    #[inline(always)]
    fn prefetch(&self, state: &P::State) {
        P::prefetch(self, state);
    }
    fn failure(&self) -> Option<Error> {
        P::failure(self)
    }
    fn is_maximizing(&self) -> bool {
        P::is_maximizing(self)
    }
    fn allows(&self, from: &P::State, action: &P::Action, to: &P::State) -> bool {
        P::allows(self, from, action, to)
    }
}
