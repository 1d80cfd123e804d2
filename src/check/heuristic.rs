//! Whether the heuristic is admissible and consistent, and `heuristic_within` agrees with it.

use std::hash::Hash;

use super::Fault;
use super::erased::DynCapabilities;
use super::graph::{Graph, ShortestPaths, is_same};
use super::space::{Halt, Space};
use crate::problem::{Cost, CostExt};
use crate::search::Budget;

/// `heuristic_within` is tried on this many states next to goals, and as many spread over the rest.
const BOUNDED_SAMPLE: usize = 500;

impl<S: Clone + Eq + Hash, C: Cost> Space<'_, S, C> {
    pub(super) fn check_heuristic(&mut self, to_goal: &ShortestPaths<C>) {
        if let Some(id) = nearest_overestimate(&self.graph, to_goal) {
            let message = overestimate(
                &format!("the heuristic of {}", self.name(id)),
                self.graph.nodes[id].estimate,
                to_goal.cost[id],
            );
            self.note_along(Fault::Overestimate, &to_goal.path_from(id), message);
        }
        if let Some((from, to, cost)) = first_inconsistent_step(&self.graph) {
            let [before, after] =
                [from, to].map(|id| (self.name(id), self.graph.nodes[id].estimate));
            let message = inconsistency("the heuristic", &before, &after, cost);
            self.note_along(Fault::Inconsistent, &self.graph.path_to(from), message);
        }
        let has_heuristic = self.graph.nodes.iter().any(|node| node.estimate != C::ZERO);
        self.verdict.list_if(has_heuristic, "heuristic");
    }

    pub(super) fn check_heuristic_within(
        &mut self,
        problem: &dyn DynCapabilities<S, C>,
        to_goal: &ShortestPaths<C>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let count = self.states.len();
        let near_goals = to_goal.nearest_first.iter().copied().take(BOUNDED_SAMPLE);
        let mut stops_early = false;
        'sample: for id in near_goals.chain((0..count).step_by(count / BOUNDED_SAMPLE + 1)) {
            let full = self.graph.nodes[id].estimate;
            for bound in bounds_around(full) {
                budget.poll()?;
                let found = problem.heuristic_within(&self.states[id], bound);
                self.check_failure(Some(id))?;
                if is_same(found, full) {
                    continue;
                }
                stops_early = true;
                let call = || format!("`heuristic_within({}, {bound:?})`", self.name(id));
                let (path, message) = if !(full > bound && found > bound) {
                    let message = format!("{} is {found:?}, but the heuristic is {full:?}", call());
                    (self.graph.path_to(id), message)
                } else if found > full && self.graph.is_cheaper(to_goal.cost[id], found) {
                    (to_goal.path_from(id), overestimate(&call(), found, to_goal.cost[id]))
                } else {
                    continue;
                };
                self.note_along(Fault::HeuristicWithin, &path, message);
                break 'sample;
            }
        }
        self.verdict.list_if(stops_early, "heuristic_within");
        Ok(())
    }
}

/// Bounds below `estimate`, at it and above it. An early exit that is off by one shows only when
/// the bound equals a partial sum, so the smallest bounds are all tried.
fn bounds_around<C: Cost>(estimate: C) -> Vec<C> {
    let value = if estimate.is_bounded() { estimate.to_f64() } else { 16.0 };
    let below = [0.0, 1.0, 2.0, value / 2.0, value - 1.0].into_iter();
    let below = below.filter(|bound| (0.0..value).contains(bound)).map(C::from_f64);
    below.chain([estimate.least(C::MAX), C::MAX]).collect()
}

fn overestimate<C: Cost>(subject: &str, estimate: C, cost: C) -> String {
    let claim =
        if estimate.is_bounded() { format!("is {estimate:?}") } else { "marks a dead end".into() };
    format!("{subject} {claim}, but a path to a goal costs {cost:?}")
}

/// Describes an inconsistent step between two named states with their estimates.
pub(super) fn inconsistency<C: Cost>(
    subject: &str,
    (from, before): &(String, C),
    (to, after): &(String, C),
    cost: C,
) -> String {
    format!(
        "{subject} falls from {before:?} at {from} to {after:?} at {to}, \
         over a step that costs {cost:?}"
    )
}

/// Whether an estimate falls from `before` to `after` by more than the step's `cost`.
pub(super) fn is_inconsistent<C: Cost>(before: C, after: C, cost: C) -> bool {
    cost.is_valid() && after.is_valid() && cost.plus(after).beats(before)
}

/// A dead end need not pass its mark on to its successors.
fn first_inconsistent_step<C: Cost>(graph: &Graph<C>) -> Option<(usize, usize, C)> {
    let estimate = |id: usize| graph.nodes[id].estimate;
    let live = (0..graph.nodes.len()).filter(|&id| estimate(id).is_bounded());
    live.flat_map(|from| graph.nodes[from].steps.iter().map(move |&(to, cost)| (from, to, cost)))
        .find(|&(from, to, cost)| is_inconsistent(estimate(from), estimate(to), cost))
}

/// The nearest overestimate to a goal begins with an inconsistent step. Asking for one keeps out
/// the rounding errors that pile up along a path.
fn nearest_overestimate<C: Cost>(graph: &Graph<C>, to_goal: &ShortestPaths<C>) -> Option<usize> {
    let estimate = |id: usize| graph.nodes[id].estimate;
    to_goal.nearest_first.iter().copied().find(|&id| {
        to_goal.next[id].is_some_and(|(next, step)| {
            to_goal.cost[id].beats(estimate(id))
                && is_inconsistent(estimate(id), estimate(next), step)
        })
    })
}
