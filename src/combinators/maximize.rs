//! Seeking the greatest reward with engines that seek the least cost.

use std::hash::Hash;
use std::ops::Sub;
use std::sync::OnceLock;
use std::{fmt, iter};

use super::overlays::{Dominated, Goal, HeapBytes, Keyed, MovePruning, Tree};
use super::stage::{Lifted, Stage};
use super::with::With;
use crate::problem::{Cost, CostExt, Dominance, Error, Key, SearchProblem, StateKey};

/// The problem that [`maximizing`](crate::ProblemExt::maximizing) makes.
///
/// A step costs its *regret*, `bound(from) - reward - bound(to)`, and a last step without an action
/// ends the path at the cost of the bound that is left. So the cheapest path has the greatest reward.
#[must_use]
pub struct Maximize<P: SearchProblem, B> {
    problem: P,
    bound: B,
    /// The greatest bound of a start. All starts take it, so that their paths' costs compare.
    top: P::Cost,
    failure: OnceLock<Error>,
}

type StageOf<P> = Stage<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// The same maximising problem, over another with the same types as `P`.
macro_rules! rewrapped {
    () => { Maximize<impl SearchProblem<State = P::State, Action = P::Action, Cost = P::Cost>, B> };
}

impl<P, B> Maximize<P, B>
where
    P: SearchProblem<Cost: Sub<Output = P::Cost>>,
    B: Fn(&P::State) -> P::Cost,
{
    pub(super) fn new(problem: P, bound: B) -> Self {
        let bounds = problem.starts().into_iter().map(|start| bound(&start));
        let top = bounds.reduce(CostExt::greatest).unwrap_or(P::Cost::ZERO);
        let failure = OnceLock::new();
        if !top.is_bounded() {
            failure.get_or_init(|| {
                Error::Invalid(format!(
                    "the bound of a start is {top:?}, which leaves no room for costs"
                ))
            });
        }
        Self { problem, bound, top, failure }
    }

    /// The reward of a solution of this `cost`. It turns a
    /// [`lower_bound`](crate::Report::lower_bound) into an upper bound on the reward.
    pub fn reward(&self, cost: P::Cost) -> P::Cost {
        self.top - cost
    }

    /// The stage that a step leads to. Its bound is at most what the step leaves of the last one
    /// (pathmax), so no regret is negative even if the user's bound is inconsistent.
    #[inline(always)]
    fn step(&self, from: &StageOf<P>, action: &P::Action, state: P::State) -> Option<StageOf<P>> {
        let reward = self.problem.cost(&from.state, action, &state);
        let own = (self.bound)(&state);
        let is_consistent = reward.checked_add(own).is_some_and(|both| both <= from.bound);
        let bound = if is_consistent { own } else { self.lowered(from.bound, reward, own)? };
        Some(Stage { state, bound, has_ended: false })
    }

    #[cold]
    fn lowered(&self, before: P::Cost, reward: P::Cost, own: P::Cost) -> Option<P::Cost> {
        let floor = own.least(P::Cost::ZERO);
        if self.covers(before, reward.plus(own)) {
            Some(own)
        } else if self.covers(before, reward.plus(floor)) {
            Some(if before > reward.plus(floor) { before - reward } else { floor })
        } else {
            self.fail(before, reward);
            None
        }
    }

    /// Whether `bound` is at least `reward`, but for rounding at the scale of the whole reward.
    fn covers(&self, bound: P::Cost, reward: P::Cost) -> bool {
        reward <= bound || reward.is_bounded() && self.top.ties(self.top.plus(reward - bound))
    }

    #[inline(always)]
    fn end(&self, from: &StageOf<P>) -> Option<StageOf<P>> {
        if !self.problem.is_goal(&from.state) {
            return None;
        }
        if !self.covers(from.bound, P::Cost::ZERO) {
            self.fail(from.bound, P::Cost::ZERO);
        }
        Some(Stage { state: from.state.clone(), bound: P::Cost::ZERO, has_ended: true })
    }

    #[cold]
    fn fail(&self, bound: P::Cost, reward: P::Cost) {
        self.failure.get_or_init(|| {
            Error::Invalid(format!(
                "the bound on the reward is too low: a path earns {reward:?} where {bound:?} was left of it"
            ))
        });
    }

    fn rewrap<O>(self, overlay: O) -> Maximize<With<P, O>, B>
    where
        With<P, O>: SearchProblem<Cost = P::Cost>,
    {
        let Self { problem, bound, top, failure } = self;
        Maximize { problem: With { problem, overlay }, bound, top, failure }
    }

    /// [`ProblemExt::with_key`](crate::ProblemExt::with_key), on the original states.
    pub fn with_key<K: Key>(self, key: impl Fn(&P::State) -> K) -> rewrapped!() {
        self.rewrap(Keyed(key))
    }

    /// [`ProblemExt::with_dominance`](crate::ProblemExt::with_dominance), on the original states:
    /// `a`, reached with no less reward, makes `b` useless.
    pub fn with_dominance<K: Eq + Hash>(
        self,
        group: impl Fn(&P::State) -> K,
        dominates: impl Fn(&P::State, &P::State) -> bool,
    ) -> rewrapped!() {
        self.rewrap(Dominated(group, dominates))
    }

    /// [`ProblemExt::with_goal`](crate::ProblemExt::with_goal), on the original states.
    pub fn with_goal(self, is_goal: impl Fn(&P::State) -> bool) -> rewrapped!() {
        self.rewrap(Goal(is_goal))
    }

    /// [`ProblemExt::with_move_pruning`](crate::ProblemExt::with_move_pruning), on the original
    /// actions.
    pub fn with_move_pruning(
        self,
        may_follow: impl Fn(&P::Action, &P::Action) -> bool,
    ) -> rewrapped!() {
        self.rewrap(MovePruning(may_follow))
    }

    /// [`ProblemExt::with_heap_bytes`](crate::ProblemExt::with_heap_bytes), on the original states.
    pub fn with_heap_bytes(self, heap_bytes: impl Fn(&P::State) -> usize) -> rewrapped!() {
        self.rewrap(HeapBytes(heap_bytes))
    }

    /// [`ProblemExt::assume_tree`](crate::ProblemExt::assume_tree), of the original problem.
    pub fn assume_tree(self) -> rewrapped!() {
        self.rewrap(Tree)
    }
}

impl<P, B> SearchProblem for Maximize<P, B>
where
    P: SearchProblem<Cost: Sub<Output = P::Cost>>,
    B: Fn(&P::State) -> P::Cost,
{
    type State = StageOf<P>;
    /// `None` ends the path.
    type Action = Option<P::Action>;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = StageOf<P>> {
        let starts = self.problem.starts().into_iter();
        starts.map(|state| Stage { state, bound: self.top, has_ended: false })
    }

    #[inline(always)]
    fn successors(
        &self,
        from: &StageOf<P>,
    ) -> impl IntoIterator<Item = (Self::Action, StageOf<P>)> {
        let mut steps = (!from.has_ended).then(|| self.problem.successors(&from.state).into_iter());
        iter::from_fn(
            #[inline(always)]
            move || {
                if let Some((action, state)) = steps.as_mut()?.next() {
                    return self.step(from, &action, state).map(|to| (Some(action), to));
                }
                steps = None;
                self.end(from).map(|end| (None, end))
            },
        )
    }

    #[inline(always)]
    fn is_goal(&self, stage: &StageOf<P>) -> bool {
        stage.has_ended
    }

    #[inline(always)]
    fn cost(&self, from: &StageOf<P>, action: &Self::Action, to: &StageOf<P>) -> P::Cost {
        let reward =
            action.as_ref().map(|action| self.problem.cost(&from.state, action, &to.state));
        let kept = reward.unwrap_or(P::Cost::ZERO).plus(to.bound);
        if kept < P::Cost::ZERO && P::Cost::MAX.plus(kept) < from.bound {
            // A great loss makes a regret that does not fit.
            P::Cost::MAX
        } else if kept < from.bound {
            from.bound - kept
        } else {
            P::Cost::ZERO
        }
    }

    /// Only the original's dead ends carry over.
    #[inline(always)]
    fn heuristic(&self, stage: &StageOf<P>) -> P::Cost {
        if self.problem.heuristic(&stage.state).is_bounded() { P::Cost::ZERO } else { P::Cost::MAX }
    }

    #[inline(always)]
    fn state_key(&self) -> Option<impl StateKey<StageOf<P>>> {
        self.problem.state_key().map(Lifted)
    }

    #[inline(always)]
    fn dominance(&self) -> Option<impl Dominance<StageOf<P>, P::Cost>> {
        self.problem.dominance().map(Lifted)
    }

    #[inline(always)]
    fn may_follow(&self, last: &Self::Action, next: &Self::Action) -> bool {
        last.as_ref()
            .zip(next.as_ref())
            .is_none_or(|(last, next)| self.problem.may_follow(last, next))
    }

    #[inline(always)]
    fn is_tree(&self) -> bool {
        self.problem.is_tree()
    }

    #[inline(always)]
    fn heap_bytes(&self, stage: &StageOf<P>) -> usize {
        self.problem.heap_bytes(&stage.state)
    }

    #[inline(always)]
    fn prefetch(&self, stage: &StageOf<P>) {
        self.problem.prefetch(&stage.state);
    }

    fn is_maximizing(&self) -> bool {
        true
    }

    #[inline(always)]
    fn failure(&self) -> Option<Error> {
        self.failure.get().map_or_else(|| self.problem.failure(), |error| Some(copy(error)))
    }
}

/// Out of line, so that asking for a failure is one test in the loops that do.
#[cold]
fn copy(error: &Error) -> Error {
    error.clone()
}

impl<P: SearchProblem + fmt::Debug, B> fmt::Debug for Maximize<P, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Maximize").field("problem", &self.problem).finish_non_exhaustive()
    }
}
