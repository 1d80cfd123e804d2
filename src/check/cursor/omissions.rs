//! The steps that a cursor leaves out because of its last move.

use std::hash::Hash;

use crate::check::erased::{DynCapabilities, DynCursor};
use crate::check::move_pruning::{self, Loss, Step};
use crate::check::space::Space;
use crate::problem::{Cost, CostExt};
use crate::search::{Budget, Stop};
use crate::support::hash::StateMap;

/// Asks fresh cursors what they omit, and remembers the answers.
pub(super) struct Omissions<'a, S, C> {
    problem: &'a dyn DynCapabilities<S, C>,
    space: &'a Space<'a, S, C>,
    /// For the previous state, if any, and the present one: the places of the omitted steps.
    known: StateMap<(Option<usize>, usize), Vec<usize>>,
}

impl<'a, S: Clone + Eq + Hash, C: Cost> Omissions<'a, S, C> {
    pub(super) fn new(problem: &'a dyn DynCapabilities<S, C>, space: &'a Space<'a, S, C>) -> Self {
        Self { problem, space, known: StateMap::default() }
    }

    /// Whether `step` is omitted after a move from `previous`, and only because of that move.
    pub(super) fn is_pruned(&mut self, previous: usize, step: Step) -> bool {
        self.omits(Some(previous), step) && !self.omits(None, step)
    }

    /// Unlike `may_follow`, a cursor's pruning stays on beside a transposition table, which enters
    /// a state by only one of its cheapest paths. So a step counts only if it follows all of them.
    pub(super) fn find_loss(&mut self, budget: &Budget) -> Result<Option<Loss>, Stop> {
        let graph = &self.space.graph;
        let allows = &mut |arrivals: &[Step], step: Step| {
            !arrivals.iter().any(|last| self.is_pruned(last.from, step))
        };
        move_pruning::find_loss(graph, allows, budget)
    }

    fn omits(&mut self, previous: Option<usize>, Step { from, place }: Step) -> bool {
        if !self.known.contains_key(&(previous, from)) {
            self.known.insert((previous, from), self.ask(previous, from));
        }
        self.known[&(previous, from)].contains(&place)
    }

    fn ask(&self, previous: Option<usize>, id: usize) -> Vec<usize> {
        let start = &self.space.states[previous.unwrap_or(id)];
        let Some(mut cursor) = self.problem.own_cursor(start) else { return Vec::new() };
        if previous.is_none() {
            return self.omitted_here(&mut *cursor, id, None);
        }
        let mut omitted = Vec::new();
        for offer in cursor.moves(None) {
            if cursor.apply(offer.step) && cursor.state() == *self.space.states[id] {
                omitted.extend(self.omitted_here(&mut *cursor, id, Some(offer.step)));
            }
            cursor.undo(offer.step);
        }
        omitted
    }

    /// The places of the steps of state `id` that the cursor, which stands on it, does not match.
    fn omitted_here(
        &self,
        cursor: &mut dyn DynCursor<S, C>,
        id: usize,
        last: Option<usize>,
    ) -> Vec<usize> {
        let mut reached = Vec::new();
        for offer in cursor.moves(last) {
            if cursor.apply(offer.step) {
                reached.push((self.space.id(&cursor.state()), offer.cost));
            }
            cursor.undo(offer.step);
        }
        let steps = &self.space.graph.nodes[id].steps;
        let is_matched = |(to, cost): (usize, C)| {
            reached.iter().any(|found| found.0 == Some(to) && !cost.beats(found.1))
        };
        (0..steps.len()).filter(|&place| !is_matched(steps[place])).collect()
    }
}
