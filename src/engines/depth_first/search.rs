//! The depth-first loop.
//!
//! ```text
//! for each root
//!     push its moves
//!     while a move is untried
//!         undo the path back to that move's state, and apply it
//!         skip the new state if the transposition table says so
//!         if it is a goal, pause
//!         push each of its moves whose f is within the bound
//! ```
//!
//! Invariant: the cursor stands at the end of the path, and every untried move leaves a state of it.

use std::borrow::Borrow;
use std::mem;

use super::measure::Measure;
use super::stack::{Order, Stack};
use super::transposition::{Buffers, Policy, TranspositionTable, Verdict};
use crate::engines::bound::Bound;
use crate::engines::successors::{for_each_successor, valid};
use crate::problem::{Cost, CostExt, Cursor, Error, SearchProblem, Solution, SolutionOf};
use crate::search::{Budget, Interrupt, Monitor, Stop, Visit};
use crate::store::Halt;

const AT_GOAL: &str = "a solution is read only while the search is paused at a goal";

/// A state to search from.
#[derive(Clone, Debug)]
pub(crate) struct Root<S, U> {
    pub(crate) state: S,
    pub(crate) g: U,
    /// The state before it, which the search does not step straight back to.
    pub(crate) parent: Option<S>,
}

type RootOf<P, M> =
    Root<<P as SearchProblem>::State, <M as Measure<<P as SearchProblem>::Cost>>::Unit>;

/// Why the search paused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pause {
    Goal,
    Exhausted,
    /// The transposition table asked for the whole iteration to be given up.
    Abandoned,
}

/// A depth-first search in the unit of `M` on a cursor `K`. It can pause at a goal and go on.
pub(crate) struct DepthFirst<
    'a,
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
> {
    pub(super) problem: &'a P,
    pub(super) table: TranspositionTable<'a, P, M::Unit>,
    pub(crate) bound: Bound<M::Unit>,
    order: Order,
    /// The problem's `cursor` method, which is the only way to name `K`.
    new_cursor: fn(&'a P, P::State) -> K,
    /// The roots not yet searched, last first.
    roots: Vec<RootOf<P, M>>,
    /// What the starts of this iteration have been charged for the memory that they own.
    starts_own: usize,
    /// The root being searched, and the cursor below it.
    current: Option<(RootOf<P, M>, K)>,
    stack: Stack<K::Move, M::Unit>,
}

/// A search that has no roots yet.
pub(crate) fn new_search<'a, P: SearchProblem, M: Measure<P::Cost>>(
    problem: &'a P,
    buffers: &'a mut Buffers<P::State, M::Unit>,
    order: Order,
) -> DepthFirst<'a, P, M, impl Cursor<P::State, P::Action, P::Cost>> {
    let (table, new_cursor) =
        (TranspositionTable::new(problem, buffers), P::cursor as fn(&'a P, P::State) -> _);
    let (bound, (roots, starts_own, current, stack)) = (Bound::NONE, Default::default());
    DepthFirst { problem, table, bound, order, new_cursor, roots, starts_own, current, stack }
}

impl<P, M, K> DepthFirst<'_, P, M, K>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    /// Runs to the next goal. A goal that it paused at is expanded first.
    pub(crate) fn next_goal(&mut self, monitor: &mut Monitor<P>) -> Result<Pause, Halt> {
        loop {
            if let Some((root, cursor)) = &mut self.current {
                let (problem, order, stack, bound) =
                    (self.problem, self.order, &mut self.stack, &mut self.bound);
                let pause = Self::descend(
                    (problem, order),
                    root,
                    cursor,
                    stack,
                    bound,
                    &mut self.table,
                    monitor,
                );
                let (failures, propagations) = cursor.take_effort();
                monitor.budget.counts.failures += failures;
                monitor.budget.counts.propagations += propagations;
                if pause? != Pause::Exhausted {
                    return pause;
                }
            }
            self.leave_root();
            let Some(root) = self.roots.pop() else { return Ok(Pause::Exhausted) };
            if self.bound.covers(root.g) {
                match self.table.consult(&root.state, root.g, false, &mut monitor.budget)? {
                    Verdict::Enter => {}
                    Verdict::Skip => continue,
                    Verdict::Abandon => return Ok(Pause::Abandoned),
                }
                let cursor = (self.new_cursor)(self.problem, root.state.clone());
                if self.current.insert((root, cursor)).1.is_goal() {
                    return Ok(Pause::Goal);
                }
            }
        }
    }

    /// The loop below one root.
    // Separate arguments let the compiler assume that they don't alias.
    #[inline(never)]
    fn descend(
        (problem, order): (&P, Order),
        root: &mut Root<P::State, M::Unit>,
        cursor: &mut K,
        stack: &mut Stack<K::Move, M::Unit>,
        bound: &mut Bound<M::Unit>,
        table: &mut TranspositionTable<P, M::Unit>,
        monitor: &mut Monitor<P>,
    ) -> Result<Pause, Halt> {
        let mut g = stack.path.last().map_or(root.g, |branch| branch.g);
        loop {
            Self::expand((problem, order, g), cursor, stack, bound, table, monitor)?;
            if stack.path.is_empty()
                && let Some(parent) = root.parent.take()
            {
                drop_moves_to(&parent, cursor, stack);
            }
            loop {
                let Some(mut branch) = stack.untried.pop() else { return Ok(Pause::Exhausted) };
                back_up(branch.depth as usize, cursor, stack);
                let is_alive = cursor.apply(&mut branch.step);
                g = branch.g;
                stack.path.push(branch);
                if !is_alive {
                    monitor.budget.tick(512)?;
                } else if table.is_due() {
                    match Self::consult(root.g, cursor, stack, table, &mut monitor.budget)? {
                        Verdict::Enter => break,
                        Verdict::Skip => {}
                        Verdict::Abandon => return Ok(Pause::Abandoned),
                    }
                } else {
                    break;
                }
            }
            if cursor.is_goal() {
                return Ok(Pause::Goal);
            }
        }
    }

    /// Pushes the moves from here that stay within the bound.
    #[inline(always)]
    fn expand(
        (problem, order, g): (&P, Order, M::Unit),
        cursor: &mut K,
        stack: &mut Stack<K::Move, M::Unit>,
        bound: &mut Bound<M::Unit>,
        table: &mut TranspositionTable<P, M::Unit>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        let (depth, first) = (stack.path.len(), stack.untried.len());
        monitor.expand_with(Visit::Depth(depth), || cursor.state())?;
        if depth == stack.path.capacity() {
            // A move that owns memory is taken to hold a state like the present one.
            let owned = if mem::needs_drop::<K::Move>() { owned_by(problem, cursor) } else { 0 };
            stack.deepen(owned, &mut monitor.budget)?;
        }
        let settings = (g, !table.is_in_use());
        let overflowed =
            stack.push_moves::<_, _, _, M>(cursor, settings, bound, &mut monitor.budget)?;
        if problem.failure().is_some() {
            return Err(Halt::ProblemFailed);
        }
        if overflowed {
            bound.overflowed = true;
            Self::note_overflows(problem, cursor.state().borrow(), g, table, &mut monitor.budget)?;
        }
        if order == Order::BestFirst {
            stack.sort_from(first);
        }
        Ok(())
    }

    #[inline(never)]
    fn consult(
        root_g: M::Unit,
        cursor: &K,
        stack: &Stack<K::Move, M::Unit>,
        table: &mut TranspositionTable<P, M::Unit>,
        budget: &mut Budget,
    ) -> Result<Verdict, Halt> {
        let mut costs = stack.path.iter().rev().map(|branch| branch.g);
        let [g, before] = [(); 2].map(|()| costs.next().unwrap_or(root_g));
        table.consult(cursor.state().borrow(), g, !before.beats(g), budget)
    }

    #[cold]
    #[inline(never)]
    fn note_overflows(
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
}

#[inline(always)]
fn back_up<S, A, C, U, K: Cursor<S, A, C>>(
    depth: usize,
    cursor: &mut K,
    stack: &mut Stack<K::Move, U>,
) {
    if let Some(below) = stack.path.get_mut(depth..) {
        below.iter_mut().rev().for_each(|branch| cursor.undo(&mut branch.step));
        stack.path.truncate(depth);
    }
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
fn owned_by<P: SearchProblem>(
    problem: &P,
    cursor: &impl Cursor<P::State, P::Action, P::Cost>,
) -> usize {
    Budget::allocated(problem.heap_bytes(cursor.state().borrow()))
}

/// Beginning a search, and reading what it found.
impl<P, M, K> DepthFirst<'_, P, M, K>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    /// Sets what the search does about transpositions.
    pub(crate) fn adopt(&mut self, policy: Policy, budget: &mut Budget) -> Result<(), Stop> {
        self.table.adopt(policy, budget)?;
        self.table.begin_iteration(u64::MAX);
        Ok(())
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn uses_table(&self) -> bool {
        self.table.is_in_use()
    }

    /// Begins an iteration from the problem's starts, with `expansions` to spend.
    pub(super) fn begin(
        &mut self,
        threshold: M::Unit,
        expansions: u64,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.begin_at(None, threshold);
        self.table.begin_iteration(budget.expanded().saturating_add(expansions));
        budget.release(mem::take(&mut self.starts_own));
        for state in self.problem.starts() {
            let h = M::estimate(valid(self.problem.heuristic(&state))?);
            if self.bound.admit(M::Unit::ZERO, h).is_some() {
                let owned = Budget::allocated(self.problem.heap_bytes(&state));
                budget.reserve(owned)?;
                self.starts_own += owned;
                budget.push(&mut self.roots, Root { state, g: M::Unit::ZERO, parent: None })?;
            }
            budget.tick(16)?;
        }
        self.roots.reverse();
        Ok(())
    }

    /// Goes on at `root`, as part of the present iteration.
    pub(crate) fn begin_at(&mut self, root: Option<Root<P::State, M::Unit>>, threshold: M::Unit) {
        self.leave_root();
        self.bound = Bound::at(threshold);
        self.roots.clear();
        self.roots.extend(root);
    }

    fn leave_root(&mut self) {
        self.current = None;
        self.stack.path.clear();
        self.stack.untried.clear();
    }

    /// Branch and bound: gives the monitor better and better solutions. It pauses at a goal only
    /// if that costs no more than `good_enough`.
    pub(super) fn improve(
        &mut self,
        good_enough: M::Unit,
        monitor: &mut Monitor<P>,
    ) -> Result<Pause, Interrupt> {
        loop {
            let pause = self.next_goal(monitor)?;
            let (Pause::Goal, Some((root, _))) = (pause, &self.current) else { return Ok(pause) };
            let g = self.stack.path.last().map_or(root.g, |branch| branch.g);
            let solution = self.charged_solution(&mut monitor.budget)?;
            monitor.replace_best(solution);
            self.bound.incumbent = g;
            self.stack.untried.retain(|branch| self.bound.covers(branch.f));
            if !good_enough.beats(g) {
                return Ok(Pause::Goal);
            }
        }
    }

    /// The least f of all that is left to search.
    pub(super) fn least_open(&self) -> M::Unit {
        let Stack { path, untried, .. } = &self.stack;
        let is_at_root = self.current.as_ref().filter(|_| path.is_empty()).map(|(root, _)| root);
        let of_root =
            |root: &Root<_, M::Unit>| root.g.plus(M::estimate(self.problem.heuristic(&root.state)));
        let roots = self.roots.iter().chain(is_at_root).map(of_root);
        let least = untried
            .iter()
            .chain(path.last())
            .map(|branch| branch.f)
            .chain(roots)
            .reduce(CostExt::least);
        least.filter(|_| self.current.is_some()).unwrap_or(M::Unit::ZERO)
    }

    pub(super) fn goal(&self) -> P::State {
        self.current.as_ref().expect(AT_GOAL).1.state().borrow().clone()
    }

    /// The path from the root. Its states are read by making its moves again.
    pub(super) fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        let ((root, cursor), path) = (self.current.as_mut().expect(AT_GOAL), &mut self.stack.path);
        path.iter_mut().rev().for_each(|branch| cursor.undo(&mut branch.step));
        let mut solution = Solution::at(root.state.clone(), path.len());
        for branch in path {
            if !cursor.apply(&mut branch.step) {
                return Err(Error::Invalid("the cursor refused a move that it had made".into()));
            }
            solution.step(
                self.problem,
                cursor.action(&branch.step),
                cursor.state().borrow().clone(),
            )?;
        }
        cursor.take_effort();
        Ok(solution)
    }

    /// [`solution`](Self::solution), if its states fit the memory limit.
    pub(crate) fn charged_solution(
        &mut self,
        budget: &mut Budget,
    ) -> Result<SolutionOf<P>, Interrupt> {
        let owned = owned_by(self.problem, &self.current.as_ref().expect(AT_GOAL).1);
        budget.afford(self.stack.path.len() * (size_of::<(P::State, P::Action)>() + owned))?;
        Ok(self.solution()?)
    }
}
