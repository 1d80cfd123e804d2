//! The one wrapper behind every combinator.

use crate::problem::{Cursor, DenseIndex, Dominance, Error, SearchProblem, StateKey};

/// `problem`, with the methods that `overlay` replaces.
pub(super) struct With<P, O> {
    pub(super) problem: P,
    pub(super) overlay: O,
}

/// The methods of a problem that a combinator may replace. Each default forwards to `inner`.
pub(super) trait Overlay<P: SearchProblem>: Sized {
    #[inline(always)]
    fn is_goal(&self, inner: &P, state: &P::State) -> bool {
        inner.is_goal(state)
    }
    #[inline(always)]
    fn heuristic(&self, inner: &P, state: &P::State) -> P::Cost {
        inner.heuristic(state)
    }
    #[inline(always)]
    fn heuristic_within(&self, inner: &P, state: &P::State, bound: P::Cost) -> P::Cost {
        inner.heuristic_within(state, bound)
    }
    fn dense_index<'a>(&'a self, inner: &'a P) -> Option<impl DenseIndex<P::State>> {
        inner.dense_index()
    }
    #[inline(always)]
    fn state_key<'a>(&'a self, inner: &'a P) -> Option<impl StateKey<P::State>> {
        inner.state_key()
    }
    #[inline(always)]
    fn dominance<'a>(&'a self, inner: &'a P) -> Option<impl Dominance<P::State, P::Cost>> {
        inner.dominance()
    }
    #[inline(always)]
    fn may_follow(&self, inner: &P, last: &P::Action, next: &P::Action) -> bool {
        inner.may_follow(last, next)
    }
    fn cursor(whole: &With<P, Self>, start: P::State) -> impl Cursor<P::State, P::Action, P::Cost> {
        whole.problem.cursor(start)
    }
    fn reversed<'a>(
        &'a self,
        inner: &'a P,
    ) -> Option<impl SearchProblem<State = P::State, Cost = P::Cost>> {
        inner.reversed()
    }
    fn max_step_cost(&self, inner: &P) -> Option<P::Cost> {
        inner.max_step_cost()
    }
    #[inline(always)]
    fn is_tree(&self, inner: &P) -> bool {
        inner.is_tree()
    }
    fn is_undirected(&self, inner: &P) -> bool {
        inner.is_undirected()
    }
    #[inline(always)]
    fn heap_bytes(&self, inner: &P, state: &P::State) -> usize {
        inner.heap_bytes(state)
    }
    #[inline(always)]
    fn failure(&self, inner: &P) -> Option<Error> {
        inner.failure()
    }
}

impl<P: SearchProblem, O: Overlay<P>> SearchProblem for With<P, O> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.starts()
    }
    #[inline(always)]
    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = (P::Action, P::State)> {
        self.problem.successors(state)
    }
    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.overlay.is_goal(&self.problem, state)
    }
    #[inline(always)]
    fn cost(&self, from: &P::State, action: &P::Action, to: &P::State) -> P::Cost {
        self.problem.cost(from, action, to)
    }
    #[inline(always)]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.overlay.heuristic(&self.problem, state)
    }
    #[inline(always)]
    fn heuristic_within(&self, state: &P::State, bound: P::Cost) -> P::Cost {
        self.overlay.heuristic_within(&self.problem, state, bound)
    }
    fn dense_index(&self) -> Option<impl DenseIndex<P::State>> {
        self.overlay.dense_index(&self.problem)
    }
    #[inline(always)]
    fn state_key(&self) -> Option<impl StateKey<P::State>> {
        self.overlay.state_key(&self.problem)
    }
    #[inline(always)]
    fn dominance(&self) -> Option<impl Dominance<P::State, P::Cost>> {
        self.overlay.dominance(&self.problem)
    }
    #[inline(always)]
    fn may_follow(&self, last: &P::Action, next: &P::Action) -> bool {
        self.overlay.may_follow(&self.problem, last, next)
    }
    fn cursor(&self, start: P::State) -> impl Cursor<P::State, P::Action, P::Cost> {
        O::cursor(self, start)
    }
    fn reversed(&self) -> Option<impl SearchProblem<State = P::State, Cost = P::Cost>> {
        self.overlay.reversed(&self.problem)
    }
    fn max_step_cost(&self) -> Option<P::Cost> {
        self.overlay.max_step_cost(&self.problem)
    }
    #[inline(always)]
    fn is_tree(&self) -> bool {
        self.overlay.is_tree(&self.problem)
    }
    fn is_undirected(&self) -> bool {
        self.overlay.is_undirected(&self.problem)
    }
    #[inline(always)]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.overlay.heap_bytes(&self.problem, state)
    }
    #[inline(always)]
    fn prefetch(&self, state: &P::State) {
        self.problem.prefetch(state);
    }
    #[inline(always)]
    fn failure(&self) -> Option<Error> {
        self.overlay.failure(&self.problem)
    }
    fn is_maximizing(&self) -> bool {
        self.problem.is_maximizing()
    }
    fn allows(&self, from: &P::State, action: &P::Action, to: &P::State) -> bool {
        self.problem.allows(from, action, to)
    }
}
