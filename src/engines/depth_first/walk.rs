//! The depth-first loop.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::mem;

use super::revisits::{Revisits, Verdict};
use crate::engines::Bound;
use crate::engines::measure::Measure;
use crate::problem::{Cost, CostExt, Cursor, Error, SearchProblem, Solution, SolutionOf};
use crate::search::{Budget, Monitor, Stop, Visit};
use crate::store::{Halt, push_if};

/// The stack of untried moves keeps this much room, so that one expansion seldom grows it.
const HEADROOM: usize = 16;

/// A state to walk from.
#[derive(Clone, Debug)]
pub(super) struct Root<S, U> {
    pub(super) state: S,
    pub(super) cost: U,
    /// The state before it, which the walk does not step straight back to.
    pub(super) parent: Option<S>,
}

/// The order in which a state's moves are tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Any,
    /// By least cost plus estimate, then as offered.
    BestFirst,
}

/// Why a walk paused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pause {
    Goal,
    Exhausted,
    /// [`Revisits`] asked for the whole pass to be given up.
    Abandoned,
}

struct Branch<Move, U> {
    step: Move,
    /// The cost of the path with this step.
    cost: U,
    /// That cost plus the estimate.
    total: U,
    /// The number of steps before this one.
    depth: u32,
}

/// A depth-first search below one root, which can pause at a goal and go on.
pub(super) struct Walk<P, M, K>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    pub(super) cursor: K,
    root: Root<P::State, M::Unit>,
    order: Order,
    has_begun: bool,
    path: Vec<Branch<K::Move, M::Unit>>,
    untried: Vec<Branch<K::Move, M::Unit>>,
    charged: usize,
}

impl<P, M, K> Walk<P, M, K>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P::State, P::Action, P::Cost>,
{
    pub(super) fn new(cursor: K, root: Root<P::State, M::Unit>, order: Order) -> Self {
        let (path, untried) = (Vec::new(), Vec::new());
        Self { cursor, root, order, has_begun: false, path, untried, charged: 0 }
    }

    pub(super) fn next_goal(
        &mut self,
        problem: &P,
        bound: &mut Bound<M::Unit>,
        revisits: &mut Revisits<P::State, M::Unit>,
        monitor: &mut Monitor<P>,
    ) -> Result<Pause, Halt> {
        if !mem::replace(&mut self.has_begun, true) {
            match revisits.judge(problem, &self.root.state, self.root.cost, false, monitor)? {
                Verdict::Enter if self.cursor.is_goal() => return Ok(Pause::Goal),
                Verdict::Enter => {}
                Verdict::Skip => return Ok(Pause::Exhausted),
                Verdict::Abandon => return Ok(Pause::Abandoned),
            }
        }
        self.expand(problem, self.cost(), bound, monitor)?;
        if let Some(parent) = self.root.parent.take() {
            self.drop_moves_to(&parent);
        }
        while let Some(mut branch) = self.untried.pop() {
            self.back_up(branch.depth as usize);
            let (is_alive, cost) = (self.cursor.apply(&mut branch.step), branch.cost);
            self.path.push(branch);
            if !is_alive {
                continue;
            }
            if revisits.is_due() {
                match self.consult(problem, revisits, monitor)? {
                    Verdict::Enter => {}
                    Verdict::Skip => continue,
                    Verdict::Abandon => return Ok(Pause::Abandoned),
                }
            }
            if self.cursor.is_goal() {
                return Ok(Pause::Goal);
            }
            self.expand(problem, cost, bound, monitor)?;
        }
        Ok(Pause::Exhausted)
    }

    /// Stacks the moves from here that stay within the bound.
    #[inline(always)]
    fn expand(
        &mut self,
        problem: &P,
        cost: M::Unit,
        bound: &mut Bound<M::Unit>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        let (depth, first) = (self.path.len(), self.untried.len());
        monitor.expand_with(Visit::Depth(depth), || self.cursor.state())?;
        if first + HEADROOM > self.untried.capacity() || depth == self.path.capacity() {
            self.make_room(problem, &mut monitor.budget)?;
        }
        let (mut judge, mut generated, mut all_valid) = (*bound, 0, true);
        self.cursor.moves(
            self.path.last().map(|branch| &branch.step),
            #[inline(always)]
            |step, price, estimate| {
                generated += u64::from(estimate.is_bounded());
                all_valid &= price.is_valid() & estimate.is_valid();
                let cost = cost.plus(M::step(price));
                let (total, follow) = judge.judge(cost, M::estimate(estimate));
                push_if(
                    &mut self.untried,
                    Branch { step, cost, total, depth: depth as u32 },
                    follow,
                );
            },
        );
        *bound = judge;
        monitor.generated(generated);
        if !all_valid {
            return Err(Halt::InvalidCost);
        }
        if self.order == Order::BestFirst {
            best_on_top(&mut self.untried[first..]);
        }
        Ok(())
    }

    #[inline(always)]
    fn back_up(&mut self, depth: usize) {
        if let Some(above) = self.path.get_mut(depth..) {
            above.iter_mut().rev().for_each(|branch| self.cursor.undo(&mut branch.step));
            self.path.truncate(depth);
        }
    }

    #[inline(never)]
    fn consult(
        &self,
        problem: &P,
        revisits: &mut Revisits<P::State, M::Unit>,
        monitor: &mut Monitor<P>,
    ) -> Result<Verdict, Halt> {
        let before = self.path.iter().rev().nth(1).map_or(self.root.cost, |branch| branch.cost);
        let was_free = !before.beats(self.cost());
        revisits.judge(problem, self.cursor.state().borrow(), self.cost(), was_free, monitor)
    }

    /// Grows both stacks by half, and charges for them as if they were full.
    #[cold]
    fn make_room(&mut self, problem: &P, budget: &mut Budget) -> Result<(), Halt> {
        let room = |len: usize| len + len / 2 + 2 * HEADROOM;
        let (path, untried) = (room(self.path.len()), room(self.untried.len()));
        let branches = path.max(self.path.capacity()) + untried.max(self.untried.capacity());
        // A move that owns memory is taken to hold a state like the present one.
        let owned = if mem::needs_drop::<K::Move>() { self.state_owns(problem) } else { 0 };
        let bytes = branches * (size_of::<Branch<K::Move, M::Unit>>() + owned);
        budget.reserve(bytes.saturating_sub(self.charged))?;
        self.charged = self.charged.max(bytes);
        self.path.reserve_exact(path - self.path.len());
        self.untried.reserve_exact(untried - self.untried.len());
        Ok(())
    }

    fn state_owns(&self, problem: &P) -> usize {
        Budget::allocated(problem.heap_bytes(self.cursor.state().borrow()))
    }

    /// Checks that the states of the present path, which `solution` copies, fit the memory limit.
    pub(super) fn afford_solution(&self, problem: &P, budget: &mut Budget) -> Result<(), Stop> {
        let bytes =
            self.path.len() * (size_of::<(P::State, P::Action)>() + self.state_owns(problem));
        budget.reserve(bytes).map(|()| budget.release(bytes))
    }

    fn drop_moves_to(&mut self, state: &P::State) {
        self.untried.retain_mut(|branch| {
            let leads_there =
                self.cursor.apply(&mut branch.step) && self.cursor.state().borrow() == state;
            self.cursor.undo(&mut branch.step);
            !leads_there
        });
    }

    /// Forgets the untried moves that a tighter bound no longer covers.
    pub(super) fn prune(&mut self, bound: &Bound<M::Unit>) {
        self.untried.retain(|branch| bound.covers(branch.total));
    }

    /// The cost of the path that the cursor stands on.
    pub(super) fn cost(&self) -> M::Unit {
        self.path.last().map_or(self.root.cost, |branch| branch.cost)
    }

    /// The path from the root. Its states are read by making its moves again.
    pub(super) fn solution(&mut self, problem: &P) -> Result<SolutionOf<P>, Error> {
        self.path.iter_mut().rev().for_each(|branch| self.cursor.undo(&mut branch.step));
        let mut solution = Solution::at(self.root.state.clone(), self.path.len());
        for Branch { step, .. } in &mut self.path {
            if !self.cursor.apply(step) {
                return Err(Error::Invalid("the cursor refused a move that it had made".into()));
            }
            solution.step(
                problem,
                self.cursor.action(step),
                self.cursor.state().borrow().clone(),
            )?;
        }
        Ok(solution)
    }

    /// Frees the stacks.
    pub(super) fn finish(self, budget: &mut Budget) {
        budget.release(self.charged);
    }
}

/// Orders one state's moves so that the stack hands out the least total, offered first, first.
#[inline]
fn best_on_top<Move, U: Cost>(branches: &mut [Branch<Move, U>]) {
    branches.reverse();
    if !branches.is_sorted_by(|below, above| below.total >= above.total) {
        branches.sort_by(|a, b| b.total.partial_cmp(&a.total).unwrap_or(Ordering::Equal));
    }
}
