//! A depth-first search from several roots: beginning it, and reading what it found.

use std::borrow::Borrow;
use std::mem;

use super::descent::{Descent, Pause, Root, owned_by};
use super::measure::Measure;
use super::stack::{Order, Stack};
use super::transposition::{Buffers, Policy, TranspositionTable, Verdict};
use crate::engines::bound::Bound;
use crate::engines::successors::valid;
use crate::problem::{Cost, CostExt, Cursor, Error, SearchProblem, Solution, SolutionOf};
use crate::search::{Budget, Interrupt, Monitor, Stop};
use crate::store::Halt;

const AT_GOAL: &str = "a solution is read only while the search is paused at a goal";

type RootOf<P, M> =
    Root<<P as SearchProblem>::State, <M as Measure<<P as SearchProblem>::Cost>>::Unit>;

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
    pub(super) roots: Vec<RootOf<P, M>>,
    /// What the starts of this iteration have been charged for the memory that they own.
    starts_own: usize,
    /// The root being searched, and the cursor below it.
    pub(super) current: Option<(RootOf<P, M>, K)>,
    pub(super) stack: Stack<K::Move, M::Unit>,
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
                let (stack, bound, table) = (&mut self.stack, &mut self.bound, &mut self.table);
                let pause = Descent::<P, M, K>::run(
                    (self.problem, self.order),
                    root,
                    cursor,
                    stack,
                    bound,
                    table,
                    monitor,
                );
                count_effort(cursor, &mut monitor.budget);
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
                if self.stand_on(root).is_goal() {
                    return Ok(Pause::Goal);
                }
            }
        }
    }

    /// Makes `root` the current one, and gives it a cursor.
    pub(super) fn stand_on(&mut self, root: RootOf<P, M>) -> &K {
        let cursor = (self.new_cursor)(self.problem, root.state.clone());
        &self.current.insert((root, cursor)).1
    }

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

pub(super) fn count_effort<S, A, C>(cursor: &mut impl Cursor<S, A, C>, budget: &mut Budget) {
    let (failures, propagations) = cursor.take_effort();
    budget.counts.failures += failures;
    budget.counts.propagations += propagations;
}
