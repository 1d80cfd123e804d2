//! Walking a cursor as an engine would, and holding it against the explored space.
//!
//! A cursor may leave out the step back, dead ends and steps that lead nowhere. On a tree it may
//! even branch in its own way, so long as the problem `allows` its steps and it meets the same goals.

use std::borrow::Borrow;

use super::graph::{Graph, Route, Routes};
use super::space::{Space, is_same};
use super::verdict::counted;
use super::{Fault, Finding};
use crate::problem::{Cost, CostExt, Cursor, SearchProblem};
use crate::search::{Budget, Stop};

/// Cursors are also set down afresh on about this many states, and as many next to goals.
const FRESH_STARTS: usize = 16;
/// Paths are taken back and made again at this many leaves of each walk.
const REPLAYS: usize = 3;
/// A walk may go this deep even when exploration has used up the memory.
const LEAST_DEPTH: usize = 32;

/// Why a walk ends early.
enum Halt {
    Fault(String),
    Stopped(Stop),
}

/// A position on the cursor's path.
struct Frame<S, M, C> {
    state: S,
    /// Its number, if exploration listed its successors.
    id: Option<usize>,
    /// The move that led here.
    last: Option<M>,
    /// The moves still to try, the next one last, each with its cost and estimate.
    untried: Vec<(M, C, C)>,
    /// The listed successors that the cursor reached, and at what cost.
    reached: Vec<(usize, C)>,
    /// Whether `apply` refused a move.
    refused: bool,
    /// Whether the cursor took a step that the successors do not list.
    strayed: bool,
    /// The goals that it met here and below, and whether it went everywhere below.
    below: Goals,
}

#[derive(Clone, Copy)]
struct Goals {
    count: u64,
    all: bool,
}

type Path<P, M> = Vec<Frame<<P as SearchProblem>::State, M, <P as SearchProblem>::Cost>>;

struct Walk<'w, P: SearchProblem> {
    problem: &'w P,
    space: &'w Space<'w, P::State, P::Cost>,
    routes: &'w Routes<P::Cost>,
    /// On a tree, the goals that exploration met under each state.
    subtrees: Option<Vec<Goals>>,
    visited: Vec<bool>,
    /// The positions and the replays that this walk may still spend.
    positions: usize,
    replays: usize,
}

/// The first disagreement between the cursor of `problem` and its explored `space`.
pub(super) fn check<P: SearchProblem>(
    problem: &P,
    space: &Space<P::State, P::Cost>,
    routes: &Routes<P::Cost>,
    budget: &Budget,
) -> Result<Option<Finding>, Stop> {
    let graph = &space.graph;
    let is_tree = problem.is_tree() && space.verdict.finding(Fault::NotATree).is_none();
    let subtrees = is_tree.then(|| subtrees(graph));
    let visited = Vec::new();
    let mut walk = Walk { problem, space, routes, subtrees, visited, positions: 0, replays: 0 };
    for (root, positions) in roots(graph, routes) {
        walk.visited = vec![false; graph.nodes.len()];
        (walk.positions, walk.replays) = (positions, REPLAYS);
        let start = P::State::clone(&space.states[root]);
        let mut path = Vec::new();
        match walk.run(&mut problem.cursor(start), root, &mut path, budget) {
            Ok(()) => {}
            Err(Halt::Stopped(stop)) => return Err(stop),
            Err(Halt::Fault(message)) => {
                let path = path.iter().map(|frame| (space.label)(&frame.state)).collect();
                return Ok(Some(Finding { fault: Fault::Cursor, message, path }));
            }
        }
    }
    Ok(None)
}

/// Where to set a cursor down, and how many positions to walk from there. Short walks come first,
/// for their counterexamples are short.
fn roots<C>(graph: &Graph<C>, routes: &Routes<C>) -> Vec<(usize, usize)> {
    let count = graph.nodes.len();
    let spread = (0..count).step_by(count / FRESH_STARTS + 1);
    let near_goals = routes.nearest_first.iter().copied().take(FRESH_STARTS);
    let starts = graph.starts.min(FRESH_STARTS);
    let short = spread.chain(near_goals).map(|id| (id, 2 * FRESH_STARTS));
    let long = (0..starts).map(|id| (id, 2 * count / starts));
    short.chain(long).filter(|&(id, _)| graph.nodes[id].expanded).collect()
}

/// The goals under each state of a tree, but for those that a dead end's mark hides.
fn subtrees<C: Cost>(graph: &Graph<C>) -> Vec<Goals> {
    let mut below: Vec<_> = (graph.nodes.iter())
        .map(|node| Goals { count: node.is_goal.into(), all: node.expanded })
        .collect();
    for (id, node) in graph.nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent.filter(|_| node.estimate.is_bounded()) {
            below[parent] = below[parent].and(below[id]);
        }
    }
    below
}

impl Goals {
    fn and(self, other: Self) -> Self {
        Self { count: self.count + other.count, all: self.all && other.all }
    }
}

impl<P: SearchProblem> Walk<'_, P> {
    fn run<K: Cursor<P::State, P::Action, P::Cost>>(
        &mut self,
        cursor: &mut K,
        root: usize,
        path: &mut Path<P, K::Move>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let start: P::State = cursor.state().borrow().clone();
        if start != *self.space.states[root] {
            let (wanted, found) = (self.space.name(root), self.name(&start));
            return Err(Halt::Fault(format!("a cursor set down on {wanted} stands on {found}")));
        }
        self.check_goal(cursor.is_goal(), &start)?;
        path.push(self.enter(cursor, start, Some(root), None));
        loop {
            budget.poll().map_err(Halt::Stopped)?;
            let depth = path.len();
            let Some(frame) = path.last_mut() else { return Ok(()) };
            let Some((mut step, cost, estimate)) = frame.untried.pop() else {
                self.leave(cursor, path)?;
                continue;
            };
            if cursor.apply(&mut step) {
                let state: P::State = cursor.state().borrow().clone();
                self.check_step(&frame.state, &cursor.action(&step), &state, cost, estimate)?;
                self.check_goal(cursor.is_goal(), &state)?;
                let id = self.space.id(&state);
                // Each level holds its untried moves, and a move may hold a whole state.
                let bytes = size_of::<P::State>() + self.problem.heap_bytes(&state);
                let held = bytes.saturating_mul((frame.untried.len() + 2) * depth);
                if self.admit(frame, id, cost) && (depth < LEAST_DEPTH || held < budget.spare()) {
                    path.push(self.enter(cursor, state, id, Some(step)));
                    continue;
                }
                frame.below.all = false;
            } else {
                frame.refused = true;
            }
            cursor.undo(&mut step);
        }
    }

    fn name(&self, state: &P::State) -> String {
        (self.space.label)(state)
    }

    fn enter<K: Cursor<P::State, P::Action, P::Cost>>(
        &mut self,
        cursor: &mut K,
        state: P::State,
        id: Option<usize>,
        last: Option<K::Move>,
    ) -> Frame<P::State, K::Move, P::Cost> {
        self.positions = self.positions.saturating_sub(1);
        if let Some(id) = id {
            self.visited[id] = true;
        }
        let id = id.filter(|&id| self.space.graph.nodes[id].expanded);
        let below = Goals { count: self.problem.is_goal(&state).into(), all: true };
        let mut untried = Vec::new();
        cursor.moves(last.as_ref(), |step, cost, estimate| {
            if estimate.is_bounded() {
                untried.push((step, cost, estimate));
            }
        });
        untried.reverse();
        Frame { state, id, last, untried, reached: vec![], refused: false, strayed: false, below }
    }

    /// Notes a step from `frame` to the state numbered `id`, and says whether to go on from there.
    /// The walk stays within the explored space unless the cursor has a tree of its own.
    fn admit<M>(
        &self,
        frame: &mut Frame<P::State, M, P::Cost>,
        id: Option<usize>,
        cost: P::Cost,
    ) -> bool {
        let nodes = &self.space.graph.nodes;
        let is_listed = |&to: &usize| {
            frame.id.is_some_and(|from| nodes[from].steps.iter().any(|step| step.0 == to))
        };
        let is_worthwhile = if let Some(to) = id.filter(is_listed) {
            frame.reached.push((to, cost));
            nodes[to].expanded && !self.visited[to]
        } else {
            frame.strayed = true;
            self.subtrees.is_some()
        };
        is_worthwhile && self.positions > 0
    }

    fn leave<K: Cursor<P::State, P::Action, P::Cost>>(
        &mut self,
        cursor: &mut K,
        path: &mut Path<P, K::Move>,
    ) -> Result<(), Halt> {
        let previous = path.len().checked_sub(2).and_then(|index| path[index].id);
        if let Some(frame) = path.last() {
            self.check_omissions(frame, previous)?;
            self.check_goal_count(frame)?;
        }
        if self.replays > 0 {
            self.replays -= 1;
            self.replay(cursor, path)?;
        }
        if let Some(Frame { last: Some(mut step), below, .. }) = path.pop()
            && let Some(parent) = path.last_mut()
        {
            cursor.undo(&mut step);
            parent.below = parent.below.and(below);
        }
        Ok(())
    }

    /// Undoes the path and makes it again, as an engine does to read a solution off.
    fn replay<K: Cursor<P::State, P::Action, P::Cost>>(
        &self,
        cursor: &mut K,
        path: &mut Path<P, K::Move>,
    ) -> Result<(), Halt> {
        for step in path.iter_mut().rev().filter_map(|frame| frame.last.as_mut()) {
            cursor.undo(step);
        }
        for Frame { state, last, .. } in path {
            if let Some(step) = last
                && !(cursor.apply(step) && cursor.state().borrow() == state)
            {
                let state = self.name(state);
                let message = format!("undone and applied again, a move no longer reaches {state}");
                return Err(Halt::Fault(message));
            }
        }
        Ok(())
    }

    fn check_goal(&self, claimed: bool, state: &P::State) -> Result<(), Halt> {
        if claimed == self.problem.is_goal(state) {
            return Ok(());
        }
        let state = self.name(state);
        Err(Halt::Fault(format!(
            "the cursor's `is_goal` is {claimed} at {state}; the problem's is not"
        )))
    }

    fn check_step(
        &self,
        from: &P::State,
        action: &P::Action,
        to: &P::State,
        cost: P::Cost,
        estimate: P::Cost,
    ) -> Result<(), Halt> {
        let complaint = if self.problem.allows(from, action, to) {
            let (price, heuristic) =
                (self.problem.cost(from, action, to), self.problem.heuristic(to));
            if !is_same(cost, price) {
                format!("for {cost:?}, but `cost` is {price:?}")
            } else if !is_same(estimate, heuristic) {
                format!("with the estimate {estimate:?}, but `heuristic` is {heuristic:?}")
            } else {
                return Ok(());
            }
        } else {
            "by a step that the problem lacks; look at `apply` and `undo`".into()
        };
        let (from, to) = (self.name(from), self.name(to));
        Err(Halt::Fault(format!("the cursor moves from {from} to {to} {complaint}")))
    }

    fn check_omissions<M>(
        &self,
        frame: &Frame<P::State, M, P::Cost>,
        previous: Option<usize>,
    ) -> Result<(), Halt> {
        let (Some(from), false) = (frame.id, frame.strayed) else { return Ok(()) };
        let nodes = &self.space.graph.nodes;
        let may_prune = frame.refused || self.subtrees.is_some();
        for &(to, cost) in &nodes[from].steps {
            let leads_on = |route: Route<_>| route.next.is_none_or(|next| next.0 != from);
            let is_needed = to != from
                && Some(to) != previous
                && nodes[to].estimate.is_bounded()
                && (!may_prune || self.routes.from[to].is_some_and(leads_on));
            if is_needed && !frame.reached.iter().any(|got| got.0 == to && !cost.beats(got.1)) {
                let (from, to) = (self.space.name(from), self.space.name(to));
                return Err(Halt::Fault(format!("the cursor misses the step from {from} to {to}")));
            }
        }
        Ok(())
    }

    fn check_goal_count<M>(&self, frame: &Frame<P::State, M, P::Cost>) -> Result<(), Halt> {
        let (Some(id), Some(subtrees)) = (frame.id, &self.subtrees) else { return Ok(()) };
        let (met, listed) = (frame.below, subtrees[id]);
        if (met.all && met.count < listed.count) || (listed.all && met.count > listed.count) {
            let (state, met) = (self.space.name(id), counted(met.count, "goal"));
            return Err(Halt::Fault(format!(
                "from {state} the cursor reaches {met}, but the successors reach {}",
                listed.count
            )));
        }
        Ok(())
    }
}
