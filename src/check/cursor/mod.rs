//! Walking a problem's own cursor as an engine would, and comparing it with the explored space.
//!
//! A cursor may leave out the step back, dead ends and steps that lead nowhere, and may prune by
//! its last move if `omissions` finds no path lost. On a tree it may even branch in its own way, so
//! long as the problem `allows` its steps and it reaches as many goals.

mod omissions;

use std::hash::Hash;

use omissions::Omissions;

use super::erased::{DynCapabilities, DynCursor, Offer};
use super::graph::{Graph, ShortestPaths, is_same};
use super::move_pruning::Step;
use super::space::Space;
use super::verdict::counted;
use super::{Fault, Finding};
use crate::problem::{Cost, CostExt};
use crate::search::{Budget, Stop};

/// New cursors are also placed on about this many states, and as many next to goals.
const FRESH_STARTS: usize = 16;
/// Paths are undone and applied again at this many leaves of each walk.
const REPLAYS: usize = 3;
/// A walk may go this deep even when exploration has used up the memory.
const LEAST_DEPTH: usize = 32;

/// Why a walk ends early.
enum Abort {
    Fault(String),
    Stopped(Stop),
}

/// A position on the cursor's path.
struct Frame<S, C> {
    state: S,
    /// Its id, if exploration listed its successors.
    id: Option<usize>,
    /// The move that led here.
    last: Option<usize>,
    offers: Vec<Offer<C>>,
    tried: usize,
    /// The listed successors that the cursor reached, and at what cost.
    reached: Vec<(usize, C)>,
    /// Whether `apply` refused a move.
    has_refused: bool,
    /// Whether the cursor took a step that the successors do not list.
    has_unlisted_step: bool,
    subtree: GoalCount,
}

/// The goals at and below a state of a tree.
#[derive(Clone, Copy)]
struct GoalCount {
    count: u64,
    /// Whether the whole subtree was searched.
    is_exact: bool,
}

struct Walk<'w, S, C> {
    space: &'w Space<'w, S, C>,
    to_goal: &'w ShortestPaths<C>,
    omissions: Omissions<'w, S, C>,
    /// Whether the cursor was seen to prune by its last move.
    prunes_moves: bool,
    /// On a tree, the goals that exploration found under each state.
    subtrees: Option<Vec<GoalCount>>,
    visited: Vec<bool>,
    /// The positions and the replays that this walk may still spend.
    positions: usize,
    replays: usize,
}

/// The first disagreement between the cursor of `problem` and its explored `space`.
pub(super) fn check<S: Clone + Eq + Hash, C: Cost>(
    problem: &dyn DynCapabilities<S, C>,
    space: &Space<S, C>,
    to_goal: &ShortestPaths<C>,
    budget: &Budget,
) -> Result<Option<Finding>, Stop> {
    let graph = &space.graph;
    let is_tree =
        space.problem.declared().is_tree && space.verdict.finding(Fault::NotATree).is_none();
    let mut walk = Walk {
        space,
        to_goal,
        omissions: Omissions::new(problem, space),
        prunes_moves: false,
        subtrees: is_tree.then(|| subtrees(graph)),
        visited: Vec::new(),
        positions: 0,
        replays: 0,
    };
    for (root, positions) in roots(graph, to_goal) {
        let Some(mut cursor) = problem.own_cursor(&space.states[root]) else { continue };
        walk.visited = vec![false; graph.nodes.len()];
        (walk.positions, walk.replays) = (positions, REPLAYS);
        let mut path = Vec::new();
        match walk.run(&mut *cursor, root, &mut path, budget) {
            Ok(()) => {}
            Err(Abort::Stopped(stop)) => return Err(stop),
            Err(Abort::Fault(message)) => {
                let path = path.iter().map(|frame| (space.label)(&frame.state)).collect();
                return Ok(Some(Finding { fault: Fault::Cursor, message, path }));
            }
        }
    }
    let loss = if walk.prunes_moves { walk.omissions.find_loss(budget)? } else { None };
    Ok(loss.map(|loss| Finding {
        fault: Fault::Cursor,
        message: loss.describe("the cursor's move pruning", &|id| space.name(id)),
        path: loss.path.iter().map(|&id| space.name(id)).collect(),
    }))
}

/// Where to place a cursor, and how many positions to walk from there. Short walks come first,
/// for their counterexamples are short.
fn roots<C>(graph: &Graph<C>, to_goal: &ShortestPaths<C>) -> Vec<(usize, usize)> {
    let count = graph.nodes.len();
    let spread = (0..count).step_by(count / FRESH_STARTS + 1);
    let near_goals = to_goal.nearest_first.iter().copied().take(FRESH_STARTS);
    let starts = graph.starts.min(FRESH_STARTS);
    let short = spread.chain(near_goals).map(|id| (id, 2 * FRESH_STARTS));
    let long = (0..starts).map(|id| (id, 2 * count / starts));
    short.chain(long).filter(|&(id, _)| graph.nodes[id].is_expanded).collect()
}

/// The goals under each state of a tree, but for those below a dead end.
fn subtrees<C: Cost>(graph: &Graph<C>) -> Vec<GoalCount> {
    let mut below: Vec<_> = (graph.nodes.iter())
        .map(|node| GoalCount { count: node.is_goal.into(), is_exact: node.is_expanded })
        .collect();
    for (id, node) in graph.nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent.filter(|_| node.estimate.is_bounded()) {
            below[parent] = below[parent].plus(below[id]);
        }
    }
    below
}

impl GoalCount {
    fn plus(self, other: Self) -> Self {
        Self { count: self.count + other.count, is_exact: self.is_exact && other.is_exact }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Walk<'_, S, C> {
    fn run(
        &mut self,
        cursor: &mut dyn DynCursor<S, C>,
        root: usize,
        path: &mut Vec<Frame<S, C>>,
        budget: &Budget,
    ) -> Result<(), Abort> {
        let start = cursor.state();
        if start != *self.space.states[root] {
            let (wanted, found) = (self.space.name(root), self.name(&start));
            return Err(Abort::Fault(format!("a cursor placed on {wanted} stands on {found}")));
        }
        self.check_goal(cursor.is_goal(), &start)?;
        path.push(self.enter(cursor, start, Some(root), None));
        loop {
            budget.poll().map_err(Abort::Stopped)?;
            let depth = path.len();
            let Some(frame) = path.last_mut() else { return Ok(()) };
            let Some(&offer) = frame.offers.get(frame.tried) else {
                self.leave(cursor, path)?;
                continue;
            };
            frame.tried += 1;
            if cursor.apply(offer.step) {
                let state = cursor.state();
                self.check_step(cursor, &frame.state, offer, &state)?;
                self.check_goal(cursor.is_goal(), &state)?;
                let id = self.space.id(&state);
                // Each level holds its moves, and a move may hold a whole state.
                let bytes = size_of::<S>() + self.space.problem.heap_bytes(&state);
                let held = bytes.saturating_mul((frame.offers.len() + 1) * depth);
                let fits = depth < LEAST_DEPTH || held < budget.spare();
                if self.admit(frame, id, offer.cost) && fits {
                    path.push(self.enter(cursor, state, id, Some(offer.step)));
                    continue;
                }
                frame.subtree.is_exact = false;
            } else {
                frame.has_refused = true;
            }
            cursor.undo(offer.step);
        }
    }

    fn name(&self, state: &S) -> String {
        (self.space.label)(state)
    }

    fn enter(
        &mut self,
        cursor: &mut dyn DynCursor<S, C>,
        state: S,
        id: Option<usize>,
        last: Option<usize>,
    ) -> Frame<S, C> {
        self.positions = self.positions.saturating_sub(1);
        if let Some(id) = id {
            self.visited[id] = true;
        }
        Frame {
            subtree: GoalCount { count: self.space.problem.is_goal(&state).into(), is_exact: true },
            state,
            id: id.filter(|&id| self.space.graph.nodes[id].is_expanded),
            last,
            offers: cursor.moves(last),
            tried: 0,
            reached: Vec::new(),
            has_refused: false,
            has_unlisted_step: false,
        }
    }

    /// Notes a step from `frame` to the state `id`, and says whether to go on from there.
    /// The walk stays within the explored space unless the cursor has a tree of its own.
    fn admit(&self, frame: &mut Frame<S, C>, id: Option<usize>, cost: C) -> bool {
        let nodes = &self.space.graph.nodes;
        let is_listed = |&to: &usize| {
            frame.id.is_some_and(|from| nodes[from].steps.iter().any(|step| step.0 == to))
        };
        let is_worthwhile = if let Some(to) = id.filter(is_listed) {
            frame.reached.push((to, cost));
            nodes[to].is_expanded && !self.visited[to]
        } else {
            frame.has_unlisted_step = true;
            self.subtrees.is_some()
        };
        is_worthwhile && self.positions > 0
    }

    fn leave(
        &mut self,
        cursor: &mut dyn DynCursor<S, C>,
        path: &mut Vec<Frame<S, C>>,
    ) -> Result<(), Abort> {
        let previous = path.len().checked_sub(2).and_then(|index| path[index].id);
        if let Some(frame) = path.last() {
            self.check_omissions(frame, previous)?;
            self.check_goal_count(frame)?;
        }
        if self.replays > 0 {
            self.replays -= 1;
            self.replay(cursor, path)?;
        }
        if let Some(Frame { last: Some(step), subtree, offers, .. }) = path.pop()
            && let Some(parent) = path.last_mut()
        {
            cursor.pop_moves(offers.len());
            cursor.undo(step);
            parent.subtree = parent.subtree.plus(subtree);
        }
        Ok(())
    }

    /// Undoes the path and applies it again, as an engine does to read a solution.
    fn replay(&self, cursor: &mut dyn DynCursor<S, C>, path: &[Frame<S, C>]) -> Result<(), Abort> {
        for step in path.iter().rev().filter_map(|frame| frame.last) {
            cursor.undo(step);
        }
        for Frame { state, last, .. } in path {
            if last.is_some_and(|step| !(cursor.apply(step) && cursor.state() == *state)) {
                let state = self.name(state);
                let message = format!("undone and applied again, a move no longer reaches {state}");
                return Err(Abort::Fault(message));
            }
        }
        Ok(())
    }

    fn check_goal(&self, claimed: bool, state: &S) -> Result<(), Abort> {
        if claimed == self.space.problem.is_goal(state) {
            return Ok(());
        }
        let state = self.name(state);
        Err(Abort::Fault(format!(
            "the cursor's `is_goal` is {claimed} at {state}; the problem's is not"
        )))
    }

    fn check_step(
        &self,
        cursor: &dyn DynCursor<S, C>,
        from: &S,
        Offer { step, cost, estimate }: Offer<C>,
        to: &S,
    ) -> Result<(), Abort> {
        let listed = cursor.legal_cost(from, step, to);
        let complaint = match listed.map(|listed| (listed, self.space.problem.heuristic(to))) {
            None => "by a step that the problem lacks; look at `apply` and `undo`".into(),
            Some((listed, _)) if !is_same(cost, listed) => {
                format!("for {cost:?}, but `cost` is {listed:?}")
            }
            Some((_, heuristic)) if !is_same(estimate, heuristic) => {
                format!("with the estimate {estimate:?}, but `heuristic` is {heuristic:?}")
            }
            Some(_) => return Ok(()),
        };
        let (from, to) = (self.name(from), self.name(to));
        Err(Abort::Fault(format!("the cursor moves from {from} to {to} {complaint}")))
    }

    fn check_omissions(
        &mut self,
        frame: &Frame<S, C>,
        previous: Option<usize>,
    ) -> Result<(), Abort> {
        let (Some(from), false) = (frame.id, frame.has_unlisted_step) else { return Ok(()) };
        let (nodes, to_goal) = (&self.space.graph.nodes, self.to_goal);
        let may_omit_dead_ends = frame.has_refused || self.subtrees.is_some();
        for (place, &(to, cost)) in nodes[from].steps.iter().enumerate() {
            let leads_on = to_goal.reaches(to) && to_goal.next[to].is_none_or(|it| it.0 != from);
            let is_needed = to != from
                && Some(to) != previous
                && nodes[to].estimate.is_bounded()
                && (leads_on || !may_omit_dead_ends);
            if !is_needed || frame.reached.iter().any(|it| it.0 == to && !cost.beats(it.1)) {
                continue;
            }
            if !previous.is_some_and(|id| self.omissions.is_pruned(id, Step { from, place })) {
                let (from, to) = (self.space.name(from), self.space.name(to));
                return Err(Abort::Fault(format!(
                    "the cursor misses the step from {from} to {to}"
                )));
            }
            self.prunes_moves = true;
        }
        Ok(())
    }

    fn check_goal_count(&self, frame: &Frame<S, C>) -> Result<(), Abort> {
        let (Some(id), Some(subtrees)) = (frame.id, &self.subtrees) else { return Ok(()) };
        let (walked, listed) = (frame.subtree, subtrees[id]);
        if (walked.is_exact && walked.count < listed.count)
            || (listed.is_exact && walked.count > listed.count)
        {
            let (state, walked) = (self.space.name(id), counted(walked.count, "goal"));
            return Err(Abort::Fault(format!(
                "from {state} the cursor reaches {walked}, but the successors reach {}",
                listed.count
            )));
        }
        Ok(())
    }
}
