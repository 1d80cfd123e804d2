//! The combinators.

use std::hash::Hash;
use std::ops::Sub;

use super::maximize::Maximize;
use super::overlays::{
    Dominated, Goal, HeapBytes, Heuristic, Indexed, Keyed, MaxStepCost, MovePruning, Reversed,
    Tree, Undirected,
};
use super::with::With;
use crate::problem::{Key, SearchProblem};

/// A problem with the same types as `Self`.
macro_rules! same_types {
    () => { impl SearchProblem<State = Self::State, Action = Self::Action, Cost = Self::Cost> };
}

/// Adds one capability to any problem, or replaces one, and keeps every other that stays true.
///
/// Combinators stack in any order. Only [`with_goal`](Self::with_goal) drops much, so put it first.
/// Each takes its problem by value; call it on a reference to keep the original.
///
/// ```
/// use statewalk::prelude::*;
///
/// // Two tokens climb a ladder, and it does not matter which is which.
/// let climb = |&(a, b): &(u8, u8)| [(a + 1, b), (a, b + 1)];
/// let ladder = statewalk::from_fn((0, 0), climb, |&tokens| tokens == (9, 9));
/// let folded = (&ladder).with_key(|&(a, b)| [a.min(b), a.max(b)]);
///
/// let (plain, keyed) = (Bfs::default().solve(&ladder), Bfs::default().solve(&folded));
/// assert!(keyed.stats.expanded < plain.stats.expanded * 6 / 10);
/// assert_eq!(keyed.solution().unwrap().verify(&ladder), Ok(()));
/// ```
pub trait ProblemExt: SearchProblem + Sized {
    /// Treats states with equal [keys](Key) as one, and stores keys in place of states. Paths still
    /// consist of real steps.
    ///
    /// A short key makes a `Vec` or `String` state small, and the least of a state's mirror images
    /// gives symmetry reduction; [`keys`](crate::keys) has helpers for both. States with equal keys
    /// must [behave alike](crate::StateKey).
    #[doc(alias = "symmetry", alias = "canonical")]
    fn with_key<K: Key>(self, key: impl Fn(&Self::State) -> K) -> same_types!() {
        With { problem: self, overlay: Keyed(key) }
    }

    /// [`with_key`](Self::with_key), with an `inverse` that gives a state for each key.
    fn with_key_and_inverse<K: Key>(
        self,
        key: impl Fn(&Self::State) -> K,
        inverse: impl Fn(&K) -> Self::State,
    ) -> same_types!() {
        With { problem: self, overlay: Keyed((key, inverse)) }
    }

    /// Drops a state `b` if a state `a` of the same `group` was reached at no more cost and
    /// [`dominates(a, b)`](crate::Dominance::dominates).
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// // A state is a distance and the fuel that is left. Driving fast only wastes fuel.
    /// let drive = |&(km, fuel): &(u32, u32)| [(km + 1, fuel - 1), (km + 1, fuel - 3)];
    /// let trip = statewalk::from_fn((0, 100), drive, |&(km, _)| km == 20)
    ///     .with_dominance(|&(km, _)| km, |a, b| a.1 >= b.1);
    /// let stats = Dijkstra::default().solve(&trip).stats;
    /// assert_eq!((stats.expanded, stats.pruned), (20, 20));
    /// ```
    fn with_dominance<K: Eq + Hash>(
        self,
        group: impl Fn(&Self::State) -> K,
        dominates: impl Fn(&Self::State, &Self::State) -> bool,
    ) -> same_types!() {
        With { problem: self, overlay: Dominated(group, dominates) }
    }

    /// Reads each step's cost as a reward, and seeks the path of the greatest total.
    ///
    /// `bound` must be at least the reward of every path onward from a state; the tighter, the
    /// faster. A path may end at any goal or go on through it, so `|_| true` lets any state end it.
    /// [`into_rewards`](crate::Solution::into_rewards) reads a solution back.
    ///
    /// The bound does the heuristic's work, so only the dead ends of that carry over. A dense index,
    /// a cursor and a reversal do not.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// // Rob houses along a street, but never two neighbours.
    /// let loot = [6, 7, 1, 3, 8, 2, 4_u32];
    /// let choices = |&house: &usize| loot.get(house).into_iter().flat_map(move |&it| [(house + 1, 0), (house + 2, it)]);
    /// let street = statewalk::from_weighted_fn(0, choices, |_| true)
    ///     .maximizing(|&house| loot.iter().skip(house).sum());
    /// let best = AStar::default().solve(&street).into_solution().unwrap().into_rewards();
    /// assert_eq!(best.cost(), 6 + 1 + 8 + 4);
    /// ```
    #[doc(alias = "maximize", alias = "maximise", alias = "longest")]
    fn maximizing<B: Fn(&Self::State) -> Self::Cost>(self, bound: B) -> Maximize<Self, B>
    where
        Self::Cost: Sub<Output = Self::Cost>,
    {
        Maximize::new(self, bound)
    }

    /// Replaces the [heuristic](SearchProblem::heuristic). A cursor of the problem's own is dropped,
    /// since it carries the old estimates.
    fn with_heuristic(self, heuristic: impl Fn(&Self::State) -> Self::Cost) -> same_types!() {
        let ignoring_bound = move |state: &Self::State, _: Self::Cost| heuristic(state);
        With { problem: self, overlay: Heuristic(ignoring_bound) }
    }

    /// [`with_heuristic`](Self::with_heuristic), for a heuristic that is
    /// [told a bound](SearchProblem::heuristic_within) and may stop once it is above it.
    fn with_heuristic_within(
        self,
        heuristic: impl Fn(&Self::State, Self::Cost) -> Self::Cost,
    ) -> same_types!() {
        With { problem: self, overlay: Heuristic(heuristic) }
    }

    /// Replaces the goals.
    ///
    /// The heuristic, key, dominance, cursor and reversal that the problem has so far are claims
    /// about its old goals, so they are dropped. Add those for the new goals afterwards.
    fn with_goal(self, is_goal: impl Fn(&Self::State) -> bool) -> same_types!() {
        With { problem: self, overlay: Goal(is_goal) }
    }

    /// Lets depth-first engines take the action `next` after `last` only if
    /// [`may_follow(last, next)`](SearchProblem::may_follow). They walk the default cursor then.
    fn with_move_pruning(
        self,
        may_follow: impl Fn(&Self::Action, &Self::Action) -> bool,
    ) -> same_types!() {
        With { problem: self, overlay: MovePruning(may_follow) }
    }

    /// Numbers the states from zero to below `size`: a [`DenseIndex`](crate::DenseIndex).
    fn with_dense_index(self, size: usize, index: impl Fn(&Self::State) -> usize) -> same_types!() {
        With { problem: self, overlay: Indexed((size, index)) }
    }

    /// [`with_dense_index`](Self::with_dense_index), with an `inverse` that gives the state of each
    /// number.
    fn with_dense_index_and_inverse(
        self,
        size: usize,
        index: impl Fn(&Self::State) -> usize,
        inverse: impl Fn(usize) -> Self::State,
    ) -> same_types!() {
        With { problem: self, overlay: Indexed((size, index, inverse)) }
    }

    /// Gives the problem its [reversal](SearchProblem::reversed), for searching from both ends.
    fn with_reversed(
        self,
        reversed: impl SearchProblem<State = Self::State, Cost = Self::Cost>,
    ) -> same_types!() {
        With { problem: self, overlay: Reversed(reversed) }
    }

    /// Says how much [heap memory](SearchProblem::heap_bytes) a state owns.
    fn with_heap_bytes(self, heap_bytes: impl Fn(&Self::State) -> usize) -> same_types!() {
        With { problem: self, overlay: HeapBytes(heap_bytes) }
    }

    /// Says [the most that one step costs](SearchProblem::max_step_cost).
    fn with_max_step_cost(self, cost: Self::Cost) -> same_types!() {
        With { problem: self, overlay: MaxStepCost(cost) }
    }

    /// Says that the space [is a tree](SearchProblem::is_tree).
    fn assume_tree(self) -> same_types!() {
        With { problem: self, overlay: Tree }
    }

    /// Says that [every step has a step back](SearchProblem::is_undirected).
    #[doc(alias = "reversible")]
    fn assume_undirected(self) -> same_types!() {
        With { problem: self, overlay: Undirected }
    }
}

impl<P: SearchProblem> ProblemExt for P {}
