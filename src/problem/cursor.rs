//! Walking a space in place, for depth-first engines.

use std::borrow::Borrow;
use std::mem;

use super::{Cost, SUCCESSORS_PER_POLL, SearchProblem, may_be_long};

/// A position in a space of states `S`, actions `A` and costs `C` that moves in place.
///
/// An engine asks for the [`moves`](Self::moves) of a position, then applies and undoes them in
/// stack order. It reads the cursor only when it is new or has just applied a move, so a cursor
/// whose moves carry the whole next position may leave [`undo`](Self::undo) empty. To read a
/// solution off, an engine undoes the path and applies the same moves again.
///
/// ```
/// use std::borrow::Borrow;
/// use statewalk::Cursor;
///
/// /// Switches lamps on from left to right, without copying the row.
/// struct Lamps(Vec<bool>);
///
/// impl Cursor<Vec<bool>, usize, u32> for Lamps {
///     type Move = usize;
///
///     fn state(&self) -> impl Borrow<Vec<bool>> {
///         &self.0
///     }
///     fn is_goal(&self) -> bool {
///         !self.0.contains(&false)
///     }
///     fn moves(&mut self, _last: Option<&usize>, mut offer: impl FnMut(usize, u32, u32)) {
///         if let Some(lamp) = self.0.iter().position(|on| !on) {
///             offer(lamp, 1, 0);
///         }
///     }
///     fn action(&self, lamp: &usize) -> usize {
///         *lamp
///     }
///     fn apply(&mut self, lamp: &mut usize) -> bool {
///         self.0[*lamp] = true;
///         true
///     }
///     fn undo(&mut self, lamp: &mut usize) {
///         self.0[*lamp] = false;
///     }
/// }
/// ```
pub trait Cursor<S, A, C> {
    /// What it takes to make one step and to take it back.
    type Move;

    /// The state here, borrowed or built on demand. Engines ask for it rarely on a tree.
    fn state(&self) -> impl Borrow<S>;

    /// Whether the state here is a goal.
    fn is_goal(&self) -> bool;

    /// Calls `offer(move, cost, estimate)` for each step from here, where `estimate` is the
    /// heuristic of the state that the step leads to.
    ///
    /// `last` is the move that led here; a step that only takes it back may be left out. A move
    /// whose estimate is [`Cost::MAX`](crate::Cost::MAX) is never applied, so a fixed number of
    /// slots can be offered without branching.
    fn moves(&mut self, last: Option<&Self::Move>, offer: impl FnMut(Self::Move, C, C));

    /// The action of a move that has just been applied.
    fn action(&self, step: &Self::Move) -> A;

    /// Makes a move, and may note in it what `undo` needs. Returns `false` if it turns out to
    /// lead nowhere; the engine undoes it all the same.
    fn apply(&mut self, step: &mut Self::Move) -> bool;

    /// Takes back the latest move that is still applied.
    fn undo(&mut self, step: &mut Self::Move);

    /// Whether this is the default cursor, which only calls the problem's other methods.
    #[doc(hidden)]
    const IS_DEFAULT: bool = false;

    /// [`moves`](Self::moves), as the built-in engines ask for them.
    #[doc(hidden)]
    #[inline(always)]
    fn offer_moves(&mut self, last: Option<&Self::Move>, sink: &mut impl MoveSink<Self::Move, C>) {
        self.moves(
            last,
            #[inline(always)]
            |step, cost, estimate| sink.offer(step, cost, estimate),
        );
    }

    /// The failures and the propagations of a constraint model since this was last called.
    #[doc(hidden)]
    #[inline(always)]
    fn take_effort(&mut self) -> (u64, u64) {
        (0, 0)
    }
}

/// Takes a cursor's moves `M`, and tells the default cursor what the search needs. A closure is one
/// that needs everything.
#[expect(unnameable_types, reason = "only this crate's engines and cursors use it")]
pub trait MoveSink<M, C> {
    /// Takes one move, with its cost and the estimate after it.
    fn offer(&mut self, step: M, cost: C, estimate: C);

    /// The most that a move's cost and estimate may add up to, if there is a bound.
    fn slack(&self) -> Option<f64> {
        None
    }

    /// Whether to obey [`SearchProblem::may_follow`].
    fn prunes_moves(&self) -> bool {
        false
    }

    /// Whether the search has ended, so that no more moves are wanted.
    fn is_stopped(&mut self) -> bool {
        false
    }
}

impl<M, C, F: FnMut(M, C, C)> MoveSink<M, C> for F {
    fn offer(&mut self, step: M, cost: C, estimate: C) {
        self(step, cost, estimate);
    }
}

/// The default cursor. A move holds the next state, and once applied holds the previous one.
pub(crate) struct Swapping<'p, P: SearchProblem + ?Sized> {
    problem: &'p P,
    state: P::State,
}

impl<'p, P: SearchProblem + ?Sized> Swapping<'p, P> {
    pub(crate) fn new(problem: &'p P, state: P::State) -> Self {
        Self { problem, state }
    }
}

impl<P: SearchProblem + ?Sized> Cursor<P::State, P::Action, P::Cost> for Swapping<'_, P> {
    type Move = (P::Action, P::State);

    fn state(&self) -> impl Borrow<P::State> {
        &self.state
    }

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.problem.is_goal(&self.state)
    }

    const IS_DEFAULT: bool = true;

    fn moves(
        &mut self,
        last: Option<&Self::Move>,
        mut offer: impl FnMut(Self::Move, P::Cost, P::Cost),
    ) {
        self.offer_moves(last, &mut offer);
    }

    #[inline(always)]
    fn offer_moves(
        &mut self,
        last: Option<&Self::Move>,
        sink: &mut impl MoveSink<Self::Move, P::Cost>,
    ) {
        let Self { problem, state } = &*self;
        let successors = problem.successors(state).into_iter();
        let may_be_long = may_be_long(&successors);
        for (listed, (action, next)) in (1..).zip(successors) {
            if may_be_long && listed % SUCCESSORS_PER_POLL == 0 && sink.is_stopped() {
                return;
            }
            if let Some((last, previous)) = last
                && (!problem.is_tree() && *previous == next
                    || !problem.may_follow(last, &action) && sink.prunes_moves())
            {
                continue;
            }
            let cost = problem.cost(state, &action, &next);
            let bound =
                sink.slack().map(|slack| P::Cost::from_f64((slack - cost.to_f64()).max(0.0)));
            let estimate = problem.heuristic_within(&next, bound.unwrap_or(P::Cost::MAX));
            sink.offer((action, next), cost, estimate);
        }
    }

    fn action(&self, (action, _): &Self::Move) -> P::Action {
        action.clone()
    }

    #[inline(always)]
    fn apply(&mut self, (_, other): &mut Self::Move) -> bool {
        mem::swap(&mut self.state, other);
        true
    }

    #[inline(always)]
    fn undo(&mut self, (_, other): &mut Self::Move) {
        mem::swap(&mut self.state, other);
    }
}
