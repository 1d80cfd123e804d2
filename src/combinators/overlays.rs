//! What each combinator replaces.

use std::hash::Hash;

use super::with::{Overlay, With};
use crate::problem::{
    Absent, Cost, Cursor, DenseIndex, Dominance, Error, SearchProblem, StateKey, Swapping,
};

pub(super) struct Goal<F>(pub(super) F);

/// All that the inner problem knows of the way to its own goals is dropped.
impl<P: SearchProblem, F: Fn(&P::State) -> bool> Overlay<P> for Goal<F> {
    #[inline(always)]
    fn is_goal(&self, _: &P, state: &P::State) -> bool {
        (self.0)(state)
    }
    fn heuristic(&self, _: &P, _: &P::State) -> P::Cost {
        P::Cost::ZERO
    }
    fn heuristic_within(&self, _: &P, _: &P::State, _: P::Cost) -> P::Cost {
        P::Cost::ZERO
    }
    fn state_key<'a>(&'a self, _: &'a P) -> Option<impl StateKey<P::State>> {
        None::<Absent>
    }
    fn dominance<'a>(&'a self, _: &'a P) -> Option<impl Dominance<P::State, P::Cost>> {
        None::<Absent>
    }
    fn cursor(whole: &With<P, Self>, start: P::State) -> impl Cursor<P::State, P::Action, P::Cost> {
        Swapping::new(whole, start)
    }
    fn reversed<'a>(
        &'a self,
        _: &'a P,
    ) -> Option<impl SearchProblem<State = P::State, Cost = P::Cost>> {
        None::<&P>
    }
}

/// A heuristic that is told the bound.
pub(super) struct Heuristic<F>(pub(super) F);

impl<P: SearchProblem, F: Fn(&P::State, P::Cost) -> P::Cost> Overlay<P> for Heuristic<F> {
    #[inline(always)]
    fn heuristic(&self, _: &P, state: &P::State) -> P::Cost {
        (self.0)(state, P::Cost::MAX)
    }
    #[inline(always)]
    fn heuristic_within(&self, _: &P, state: &P::State, bound: P::Cost) -> P::Cost {
        (self.0)(state, bound)
    }
    // The inner problem's cursor carries the old estimates.
    fn cursor(whole: &With<P, Self>, start: P::State) -> impl Cursor<P::State, P::Action, P::Cost> {
        Swapping::new(whole, start)
    }
}

pub(super) struct MovePruning<F>(pub(super) F);

impl<P: SearchProblem, F: Fn(&P::Action, &P::Action) -> bool> Overlay<P> for MovePruning<F> {
    #[inline(always)]
    fn may_follow(&self, _: &P, last: &P::Action, next: &P::Action) -> bool {
        (self.0)(last, next)
    }
    // Only the default cursor asks `may_follow`.
    fn cursor(whole: &With<P, Self>, start: P::State) -> impl Cursor<P::State, P::Action, P::Cost> {
        Swapping::new(whole, start)
    }
}

/// A [`StateKey`] or a [`DenseIndex`], lent out by the wrapper that owns it.
struct Lent<'a, T>(&'a T);

pub(super) struct Keyed<K>(pub(super) K);

impl<P: SearchProblem, K: StateKey<P::State>> Overlay<P> for Keyed<K> {
    #[inline(always)]
    fn state_key<'a>(&'a self, _: &'a P) -> Option<impl StateKey<P::State>> {
        Some(Lent(&self.0))
    }
}

impl<S, K: StateKey<S>> StateKey<S> for Lent<'_, K> {
    type Key = K::Key;

    #[inline(always)]
    fn key(&self, state: &S) -> K::Key {
        self.0.key(state)
    }
    #[inline(always)]
    fn state_of(&self, key: &K::Key) -> Option<S> {
        self.0.state_of(key)
    }
}

pub(super) struct Indexed<I>(pub(super) I);

impl<P: SearchProblem, I: DenseIndex<P::State>> Overlay<P> for Indexed<I> {
    fn dense_index<'a>(&'a self, _: &'a P) -> Option<impl DenseIndex<P::State>> {
        Some(Lent(&self.0))
    }
}

impl<S, I: DenseIndex<S>> DenseIndex<S> for Lent<'_, I> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.0.size()
    }
    #[inline(always)]
    fn index(&self, state: &S) -> usize {
        self.0.index(state)
    }
    #[inline(always)]
    fn state_at(&self, index: usize) -> Option<S> {
        self.0.state_at(index)
    }
}

pub(super) struct Dominated<G, D>(pub(super) G, pub(super) D);

impl<P, K, G, D> Overlay<P> for Dominated<G, D>
where
    P: SearchProblem,
    K: Eq + Hash,
    G: Fn(&P::State) -> K,
    D: Fn(&P::State, &P::State) -> bool,
{
    #[inline(always)]
    fn dominance<'a>(&'a self, _: &'a P) -> Option<impl Dominance<P::State, P::Cost>> {
        Some((&self.0, &self.1))
    }
}

pub(super) struct Reversed<Q>(pub(super) Q);

impl<P: SearchProblem, Q: SearchProblem<State = P::State, Cost = P::Cost>> Overlay<P>
    for Reversed<Q>
{
    fn reversed<'a>(
        &'a self,
        _: &'a P,
    ) -> Option<impl SearchProblem<State = P::State, Cost = P::Cost>> {
        Some(&self.0)
    }
    #[inline(always)]
    fn failure(&self, inner: &P) -> Option<Error> {
        inner.failure().or_else(|| self.0.failure())
    }
}

pub(super) struct HeapBytes<F>(pub(super) F);

impl<P: SearchProblem, F: Fn(&P::State) -> usize> Overlay<P> for HeapBytes<F> {
    #[inline(always)]
    fn heap_bytes(&self, _: &P, state: &P::State) -> usize {
        (self.0)(state)
    }
}

pub(super) struct MaxStepCost<C>(pub(super) C);

impl<P: SearchProblem> Overlay<P> for MaxStepCost<P::Cost> {
    fn max_step_cost(&self, _: &P) -> Option<P::Cost> {
        Some(self.0)
    }
}

pub(super) struct Tree;

impl<P: SearchProblem> Overlay<P> for Tree {
    #[inline(always)]
    fn is_tree(&self, _: &P) -> bool {
        true
    }
}

pub(super) struct Undirected;

impl<P: SearchProblem> Overlay<P> for Undirected {
    fn is_undirected(&self, _: &P) -> bool {
        true
    }
}
