//! One depth-first pass over all that lies below some roots.

use std::borrow::Borrow;

use super::revisits::{Policy, Revisits};
use super::walk::{Order, Pause, Root, Walk};
use crate::engines::Bound;
use crate::engines::measure::{Measure, valid};
use crate::problem::{Cost, CostExt, Cursor, Error, SearchProblem, SolutionOf};
use crate::search::{Budget, Interrupt, Monitor, Stop};
use crate::store::Halt;

const AT_GOAL: &str = "a solution is read only while the pass is paused at a goal";

/// Walks from each root in turn, under one bound.
pub(super) struct Pass<'a, P, M, K>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    pub(super) problem: &'a P,
    pub(super) revisits: &'a mut Revisits<P::State, M::Unit>,
    pub(super) bound: Bound<M::Unit>,
    /// The problem's `cursor` method, which is the only way to name `K`.
    open: fn(&'a P, P::State) -> K,
    order: Order,
    /// The roots not yet walked, last first.
    roots: Vec<Root<P::State, M::Unit>>,
    walk: Option<Walk<P, M, K>>,
}

/// A pass that has no roots yet.
pub(super) fn new_pass<'a, P: SearchProblem, M: Measure<P::Cost>>(
    problem: &'a P,
    revisits: &'a mut Revisits<P::State, M::Unit>,
    order: Order,
) -> Pass<'a, P, M, impl Cursor<P::State, P::Action, P::Cost>> {
    let (open, roots) = (P::cursor as fn(&'a P, P::State) -> _, Vec::new());
    Pass { problem, revisits, bound: Bound::NONE, open, order, roots, walk: None }
}

impl<P, M, K> Pass<'_, P, M, K>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    /// Forgets what earlier passes have seen.
    pub(super) fn reset(&mut self, policy: Policy, budget: &mut Budget) -> Result<(), Stop> {
        self.revisits.reset(self.problem, policy, budget)
    }

    /// Begins at the problem's starts, with `budget` expansions to spend.
    pub(super) fn begin(
        &mut self,
        limit: M::Unit,
        budget: u64,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        self.begin_at(None, limit, monitor);
        self.revisits.begin_pass(monitor.budget.expanded().saturating_add(budget));
        for state in self.problem.starts() {
            let estimate = M::estimate(valid(self.problem.heuristic(&state))?);
            if self.bound.admit(M::Unit::ZERO, estimate).is_some() {
                self.roots.push(Root { state, cost: M::Unit::ZERO, parent: None });
            }
        }
        self.roots.reverse();
        Ok(())
    }

    /// Begins at `root`, as part of a pass that `revisits` is already counting.
    pub(super) fn begin_at(
        &mut self,
        root: Option<Root<P::State, M::Unit>>,
        limit: M::Unit,
        monitor: &mut Monitor<P>,
    ) {
        self.end_walk(&mut monitor.budget);
        self.bound = Bound::at(limit);
        self.roots.clear();
        self.roots.extend(root);
    }

    fn end_walk(&mut self, budget: &mut Budget) {
        if let Some(walk) = self.walk.take() {
            walk.finish(budget);
        }
    }

    pub(super) fn next_goal(&mut self, monitor: &mut Monitor<P>) -> Result<Pause, Halt> {
        loop {
            if let Some(walk) = &mut self.walk {
                match walk.next_goal(self.problem, &mut self.bound, self.revisits, monitor)? {
                    Pause::Exhausted => self.end_walk(&mut monitor.budget),
                    pause => return Ok(pause),
                }
            }
            let Some(root) = self.roots.pop() else { return Ok(Pause::Exhausted) };
            if self.bound.covers(root.cost) {
                let cursor = (self.open)(self.problem, root.state.clone());
                self.walk = Some(Walk::new(cursor, root, self.order));
            }
        }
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
            let (Pause::Goal, Some(walk)) = (pause, &mut self.walk) else { return Ok(pause) };
            self.bound.to_beat = walk.cost();
            walk.prune(&self.bound);
            walk.afford_solution(self.problem, &mut monitor.budget)?;
            monitor.replace_best(walk.solution(self.problem)?);
            if !good_enough.beats(self.bound.to_beat) {
                return Ok(Pause::Goal);
            }
        }
    }

    pub(super) fn goal(&self) -> P::State {
        self.walk.as_ref().expect(AT_GOAL).cursor.state().borrow().clone()
    }

    /// Like [`solution`](Self::solution), under the memory limit.
    pub(super) fn charged_solution(
        &mut self,
        budget: &mut Budget,
    ) -> Result<SolutionOf<P>, Interrupt> {
        self.walk.as_ref().expect(AT_GOAL).afford_solution(self.problem, budget)?;
        Ok(self.solution()?)
    }

    pub(super) fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        self.walk.as_mut().expect(AT_GOAL).solution(self.problem)
    }
}
