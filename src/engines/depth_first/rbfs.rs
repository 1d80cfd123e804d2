//! Korf's recursive best-first search, with the recursion kept on the depth-first `stack`.
//!
//! ```text
//! rbfs(n, limit):
//!     if n is a goal, return it
//!     give each successor s the value F(s) = max(f(s), F(n))
//!     while the least F of a successor is within the limit
//!         F(that successor) = rbfs(it, min(limit, the second least F))
//!     return the least F
//! ```
//!
//! Invariant: no solution below a state costs less than its F, and the state entered has the least
//! F of all on the stack. So the first goal entered is a cheapest one.

use std::borrow::Borrow;
use std::ops::ControlFlow::{self, Break, Continue};

use super::descent::{Descent, Pause, Root};
use super::measure::ByCost;
use super::search::{DepthFirst, count_effort, new_search};
use super::stack::{Branch, Order};
use super::transposition::{Arrival, DepthFirstWorkspace, Policy, UNRECORDED, Verdict};
use crate::problem::{Cost, CostExt, Cursor, SearchProblem};
use crate::search::{Budget, Engine, EngineInfo, Guarantee, Monitor, SearchResult};
use crate::store::{Halt, Heap, Id};

const ON_A_ROOT: &str = "`run` gives the search a root before it descends";

/// Recursive best-first search: a cheapest path, found in A*'s order, in memory that grows only
/// with the depth.
///
/// When it leaves a subtree it keeps just the least cost that it saw there, and comes back once
/// nothing else is cheaper. Like [`IdaStar`](crate::IdaStar), it starts a transposition table when
/// it mostly meets states by a second path, which lets it prove a small space unsolvable. Where
/// nearly all costs differ it changes subtrees at almost every step, and IDA* is far faster.
///
/// ```
/// use statewalk::prelude::*;
///
/// let clock = |goal| statewalk::from_fn(0, |&n: &u32| [(n + 3) % 12, (n + 6) % 12], move |&n| n == goal);
/// assert_eq!(Rbfs::default().solve(&clock(9)).solution().unwrap().cost(), 2);
/// assert_eq!(Rbfs::default().solve(&clock(10)).outcome, Outcome::Unsolvable);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "recursive best-first search")]
#[non_exhaustive]
pub struct Rbfs;

impl EngineInfo for Rbfs {
    fn name(&self) -> String {
        "rbfs".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::LeastCost
    }
}

impl<P: SearchProblem> Engine<P> for Rbfs {
    type Workspace = DepthFirstWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let walk = new_search::<P, ByCost>(problem, &mut workspace.buffers, Order::Any);
        let (roots, calls, marks) = Default::default();
        let mut search = Recursion { walk, roots, calls, marks, least: P::Cost::ZERO };
        search.walk.adopt(Policy::Sample, &mut monitor.budget)?;
        loop {
            let pause = search.run(monitor).inspect_err(|_| monitor.prove(search.least))?;
            let DepthFirst { table, bound, .. } = &mut search.walk;
            if pause == Pause::Goal {
                return search.walk.charged_solution(&mut monitor.budget).map(Some);
            } else if pause == Pause::Exhausted && table.settle(bound, &mut monitor.budget)? {
                return Ok(bound.verdict(None)?);
            }
            monitor.restart();
        }
    }
}

/// What the transposition table needs to know of a move's state.
#[derive(Clone, Copy)]
struct Mark {
    /// A hash of the path to it.
    route: u32,
    id: Id,
}

impl Mark {
    /// The mark of the `nth` move from here.
    #[inline(always)]
    fn child(self, nth: usize) -> Self {
        let route = (self.route.rotate_left(13) ^ (nth as u32 + 1)).wrapping_mul(0x9E37_79B9);
        Self { route, id: UNRECORDED }
    }
}

/// One call of `rbfs`.
#[derive(Clone, Copy)]
struct Call<C> {
    mark: Mark,
    limit: C,
    /// Where its moves begin among the untried ones.
    first: usize,
}

/// The F of a move is the `f` of its branch. A move returns to the untried ones when it is undone.
struct Recursion<'a, P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> {
    walk: DepthFirst<'a, P, ByCost, K>,
    /// The starts that wait, by F. An entry's tie is its place among the starts.
    roots: Heap<Root<P::State, P::Cost>, P::Cost>,
    calls: Vec<Call<P::Cost>>,
    /// One for each untried move.
    marks: Vec<Mark>,
    /// The F of the latest state entered, which is a lower bound.
    least: P::Cost,
}

impl<P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> Recursion<'_, P, K> {
    /// Searches afresh. The starts are treated as the successors of one state.
    fn run(&mut self, monitor: &mut Monitor<P>) -> Result<Pause, Halt> {
        self.walk.begin(P::Cost::MAX, u64::MAX, &mut monitor.budget)?;
        self.roots.drain().for_each(drop);
        self.calls.clear();
        self.marks.clear();
        for (nth, root) in (0..).zip(self.walk.roots.drain(..).rev()) {
            let h = self.walk.problem.heuristic(&root.state);
            self.roots.push(h, nth, root, &mut monitor.budget)?;
        }
        while let Some((f, nth)) = self.roots.peek()
            && let Some(root) = self.roots.pop()
        {
            let limit = self.roots.peek().map_or(P::Cost::MAX, |(second, _)| second);
            let mark = Mark { route: 0, id: UNRECORDED }.child(nth as usize);
            self.walk.stand_on(root);
            let ended = self.descend(Call { mark, limit, first: 0 }, f, monitor);
            let (root, cursor) = self.walk.current.as_mut().expect(ON_A_ROOT);
            count_effort(cursor, &mut monitor.budget);
            match ended? {
                Break(pause) => return Ok(pause),
                Continue(f) if f.is_bounded() => {
                    self.roots.push(f, nth, root.clone(), &mut monitor.budget)?;
                }
                Continue(_) => {}
            }
        }
        Ok(Pause::Exhausted)
    }

    /// The loop below one root. Unless it pauses, it returns the root's new F.
    #[inline(never)]
    fn descend(
        &mut self,
        mut call: Call<P::Cost>,
        mut f: P::Cost,
        monitor: &mut Monitor<P>,
    ) -> Result<ControlFlow<Pause, P::Cost>, Halt> {
        let mut is_alive = true;
        loop {
            self.least = f;
            if !is_alive {
                monitor.budget.tick(512)?;
            } else if let Break(pause) = self.enter(&mut call.mark, f, monitor)? {
                return Ok(Break(pause));
            }
            let DepthFirst { stack, current, .. } = &mut self.walk;
            let (_, cursor) = current.as_mut().expect(ON_A_ROOT);
            let (best, second) = loop {
                let (best, [least, second]) = two_least(&stack.untried[call.first..]);
                monitor.budget.tick(stack.untried.len() - call.first)?;
                if least.is_bounded() && !call.limit.beats(least) {
                    break (call.first + best, second);
                }
                stack.untried.truncate(call.first);
                self.marks.truncate(call.first);
                let (Some(mut branch), Some(caller)) = (stack.path.pop(), self.calls.pop()) else {
                    return Ok(Continue(least));
                };
                cursor.undo(&mut branch.step);
                stack.untried.push(Branch { f: least, ..branch });
                self.marks.push(call.mark);
                call = caller;
            };
            let (mut branch, mark) =
                (stack.untried.swap_remove(best), self.marks.swap_remove(best));
            (is_alive, f) = (cursor.apply(&mut branch.step), branch.f);
            stack.path.push(branch);
            monitor.budget.push(&mut self.calls, call)?;
            call = Call { mark, limit: call.limit.least(second), first: stack.untried.len() };
        }
    }

    /// Stacks the moves of the state under the cursor, unless it is a goal or is to be skipped.
    #[inline(always)]
    fn enter(
        &mut self,
        mark: &mut Mark,
        f: P::Cost,
        monitor: &mut Monitor<P>,
    ) -> Result<ControlFlow<Pause>, Halt> {
        if self.walk.table.is_in_use() || self.walk.table.is_due() {
            match self.consult(mark, false, &mut monitor.budget)? {
                Verdict::Enter => {}
                Verdict::Skip => return Ok(Continue(())),
                Verdict::Abandon => return Ok(Break(Pause::Abandoned)),
            }
        }
        let DepthFirst { problem, table, bound, stack, current, .. } = &mut self.walk;
        let (root, cursor) = current.as_mut().expect(ON_A_ROOT);
        if cursor.is_goal() {
            return Ok(Break(Pause::Goal));
        }
        let (first, g) = (stack.untried.len(), stack.path.last().map_or(P::Cost::ZERO, |it| it.g));
        Descent::<P, ByCost, K>::new((problem, Order::Any), root, cursor, stack, bound, table)
            .expand(monitor)?;
        let moves = &mut stack.untried[first..];
        monitor.budget.make_room(&mut self.marks, moves.len())?;
        for (nth, branch) in moves.iter_mut().enumerate() {
            branch.f = branch.f.greatest(f);
            self.marks.push(mark.child(nth));
        }
        // No limit ends a cycle of free steps, so their states go even into a full table.
        if table.is_in_use() && mark.id == UNRECORDED && moves.iter().any(|it| !g.beats(it.g)) {
            self.consult(mark, true, &mut monitor.budget)?;
        }
        Ok(Continue(()))
    }

    /// Asks the table about the state under the cursor, and notes its id in `mark`.
    #[inline(never)]
    fn consult(
        &mut self,
        mark: &mut Mark,
        must_record: bool,
        budget: &mut Budget,
    ) -> Result<Verdict, Halt> {
        let DepthFirst { table, stack, current, .. } = &mut self.walk;
        let mut costs = stack.path.iter().rev().map(|branch| branch.g);
        let [g, before] = [(); 2].map(|()| costs.next().unwrap_or(P::Cost::ZERO));
        let caller = self.calls.last();
        let arrival = Arrival {
            g,
            parent: caller.map_or(UNRECORDED, |caller| caller.mark.id),
            was_free: caller.is_some() && !before.beats(g),
            route: mark.route,
        };
        let state = current.as_ref().expect(ON_A_ROOT).1.state();
        let (verdict, id) =
            table.consult_by_parent(state.borrow(), arrival, must_record, budget)?;
        // Two moves from one parent may lead to the same state.
        let mut siblings =
            stack.untried.iter().zip(&self.marks).skip(caller.map_or(0, |it| it.first));
        if id != UNRECORDED && siblings.any(|(it, mark)| mark.id == id && !g.beats(it.g)) {
            return Ok(Verdict::Skip);
        }
        mark.id = id;
        Ok(verdict)
    }
}

/// The place of the least F among `branches`, that F, and the second least.
#[inline(always)]
fn two_least<Move, C: Cost>(branches: &[Branch<Move, C>]) -> (usize, [C; 2]) {
    let (mut best, mut least, mut second) = (0, C::MAX, C::MAX);
    for (place, branch) in branches.iter().enumerate() {
        best = if branch.f < least { place } else { best };
        (least, second) = (least.least(branch.f), second.least(least.greatest(branch.f)));
    }
    (best, [least, second])
}
