//! The depth-first loop.
//!
//! ```text
//! repeat
//!     push each move from here whose f is within the bound
//!     pop a move, undo the path back to its state, and apply it;
//!         pop another if it leads nowhere, or the transposition table skips its state
//!     if the new state is a goal, pause
//! ```
//!
//! Invariant: the cursor stands at the end of the path, and every untried move leaves a state of it.

use std::borrow::Borrow;
use std::mem;

use super::measure::Measure;
use super::stack::{Order, Stack};
use super::transposition::{TranspositionTable, Verdict};
use crate::engines::bound::Bound;
use crate::engines::successors::for_each_successor;
use crate::problem::{CostExt, Cursor, SearchProblem};
use crate::search::{Budget, Monitor, Visit};
use crate::store::Halt;

/// A state to search from.
#[derive(Clone, Debug)]
pub(crate) struct Root<S, U> {
    pub(crate) state: S,
    pub(crate) g: U,
    /// The state before it, which the search does not step straight back to.
    pub(crate) parent: Option<S>,
}

/// Why the search paused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pause {
    Goal,
    Exhausted,
    /// The transposition table asked for the whole iteration to be given up.
    Abandoned,
}

/// The search below one root.
pub(super) struct Descent<
    's,
    'a,
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
> {
    problem: &'s P,
    order: Order,
    root: &'s mut Root<P::State, M::Unit>,
    cursor: &'s mut K,
    stack: &'s mut Stack<K::Move, M::Unit>,
    bound: &'s mut Bound<M::Unit>,
    table: &'s mut TranspositionTable<'a, P, M::Unit>,
    /// The cost of the path.
    g: M::Unit,
}

impl<'s, 'a, P, M, K> Descent<'s, 'a, P, M, K>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    /// A descent that stands at the end of the stack's path.
    #[inline(always)]
    pub(super) fn new(
        (problem, order): (&'s P, Order),
        root: &'s mut Root<P::State, M::Unit>,
        cursor: &'s mut K,
        stack: &'s mut Stack<K::Move, M::Unit>,
        bound: &'s mut Bound<M::Unit>,
        table: &'s mut TranspositionTable<'a, P, M::Unit>,
    ) -> Self {
        let g = stack.path.last().map_or(root.g, |branch| branch.g);
        Self { problem, order, root, cursor, stack, bound, table, g }
    }

    /// Expands the state under `cursor`, and goes on until it must pause.
    // Separate arguments let the compiler assume that they don't alias.
    #[inline(never)]
    pub(super) fn run(
        (problem, order): (&'s P, Order),
        root: &'s mut Root<P::State, M::Unit>,
        cursor: &'s mut K,
        stack: &'s mut Stack<K::Move, M::Unit>,
        bound: &'s mut Bound<M::Unit>,
        table: &'s mut TranspositionTable<'a, P, M::Unit>,
        monitor: &mut Monitor<P>,
    ) -> Result<Pause, Halt> {
        let mut descent = Self::new((problem, order), root, cursor, stack, bound, table);
        loop {
            descent.expand(monitor)?;
            loop {
                let Some(is_alive) = descent.take_next_move() else { return Ok(Pause::Exhausted) };
                match descent.verdict(is_alive, &mut monitor.budget)? {
                    Verdict::Enter => break,
                    Verdict::Skip => {}
                    Verdict::Abandon => return Ok(Pause::Abandoned),
                }
            }
            if descent.cursor.is_goal() {
                return Ok(Pause::Goal);
            }
        }
    }

    #[inline(always)]
    pub(super) fn expand(&mut self, monitor: &mut Monitor<P>) -> Result<(), Halt> {
        let Self { problem, cursor, stack, bound, table, .. } = self;
        let (depth, first) = (stack.path.len(), stack.untried.len());
        monitor.expand_with(Visit::Depth(depth), || cursor.state())?;
        let budget = &mut monitor.budget;
        if depth == stack.path.capacity() {
            // A move that owns memory is taken to hold a state like the present one.
            let owned = if mem::needs_drop::<K::Move>() { owned_by(*problem, *cursor) } else { 0 };
            stack.deepen(owned, budget)?;
        }
        let settings = (self.g, !table.is_in_use());
        if stack.push_moves::<_, _, _, M>(*cursor, settings, bound, budget)? {
            bound.overflowed = true;
            note_overflows::<P, M>(problem, cursor.state().borrow(), self.g, table, budget)?;
        }
        if problem.failure().is_some() {
            return Err(Halt::ProblemFailed);
        }
        if self.order == Order::BestFirst {
            stack.sort_from(first);
        }
        if depth == 0
            && let Some(parent) = self.root.parent.take()
        {
            drop_moves_to(&parent, *cursor, stack);
        }
        Ok(())
    }

    /// Applies the newest untried move, if there is one, and says whether it led anywhere.
    #[inline(always)]
    fn take_next_move(&mut self) -> Option<bool> {
        let Stack { path, untried, .. } = self.stack;
        let mut branch = untried.pop()?;
        debug_assert!(branch.depth as usize <= path.len(), "a move leaves a state of the path");
        if let Some(below) = path.get_mut(branch.depth as usize..) {
            below.iter_mut().rev().for_each(|made| self.cursor.undo(&mut made.step));
            path.truncate(branch.depth as usize);
        }
        let is_alive = self.cursor.apply(&mut branch.step);
        self.g = branch.g;
        path.push(branch);
        Some(is_alive)
    }

    #[inline(always)]
    fn verdict(&mut self, is_alive: bool, budget: &mut Budget) -> Result<Verdict, Halt> {
        if !is_alive {
            budget.tick(512)?;
            Ok(Verdict::Skip)
        } else if self.table.is_due() {
            let before = self.stack.path.iter().rev().nth(1).map_or(self.root.g, |branch| branch.g);
            self.table.consult(self.cursor.state().borrow(), self.g, !before.beats(self.g), budget)
        } else {
            Ok(Verdict::Enter)
        }
    }
}

/// Tells `table` which successors of `state` were pruned for an overflow.
#[cold]
#[inline(never)]
fn note_overflows<P: SearchProblem, M: Measure<P::Cost>>(
    problem: &P,
    state: &P::State,
    g: M::Unit,
    table: &mut TranspositionTable<P, M::Unit>,
    budget: &mut Budget,
) -> Result<(), Halt> {
    let generated = budget.counts.generated;
    for_each_successor(problem, state, budget, |(_, next, cost), budget| {
        let h = M::estimate(problem.heuristic(&next));
        Ok(table.note_overflow((&next, g.plus(M::step(cost)), h), budget)?)
    })?;
    budget.counts.generated = generated;
    Ok(())
}

#[cold]
fn drop_moves_to<S: Eq, A, C, U, K: Cursor<S, A, C>>(
    state: &S,
    cursor: &mut K,
    stack: &mut Stack<K::Move, U>,
) {
    stack.untried.retain_mut(|branch| {
        let leads_there = cursor.apply(&mut branch.step) && cursor.state().borrow() == state;
        cursor.undo(&mut branch.step);
        !leads_there
    });
}

/// The heap memory of the state under `cursor`.
pub(super) fn owned_by<P: SearchProblem>(
    problem: &P,
    cursor: &impl Cursor<P::State, P::Action, P::Cost>,
) -> usize {
    Budget::allocated(problem.heap_bytes(cursor.state().borrow()))
}
