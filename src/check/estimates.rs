//! Holding the heuristic against the steps and the routes that exploration found.

use std::hash::Hash;

use super::Fault;
use super::graph::Routes;
use super::space::Space;
use crate::problem::{Cost, CostExt};

impl<S: Clone + Eq + Hash, C: Cost> Space<'_, S, C> {
    pub(super) fn check_estimates(&mut self, routes: &Routes<C>) {
        if let Some((id, cost)) = self.nearest_overestimate(routes) {
            let claim = match self.graph.nodes[id].estimate {
                estimate if estimate.is_bounded() => format!("is {estimate:?}"),
                _ => "marks a dead end".into(),
            };
            let state = self.name(id);
            let message =
                format!("the heuristic of {state} {claim}, but a path to a goal costs {cost:?}");
            self.fault_along(Fault::Overestimate, &routes.path_from(id), message);
        }
        if let Some((from, to, cost)) = self.first_steep_step() {
            let [before, after] = [from, to].map(|id| self.graph.nodes[id].estimate);
            self.fault(Fault::Inconsistent, from, &|space| {
                let (from, to) = (space.name(from), space.name(to));
                format!(
                    "the heuristic falls from {before:?} at {from} to {after:?} at {to}, \
                     over a step that costs {cost:?}"
                )
            });
        }
    }

    /// Whether the heuristic falls by more than `cost` between two states.
    fn is_steep(&self, from: usize, to: usize, cost: C) -> bool {
        let [before, after] = [from, to].map(|id| self.graph.nodes[id].estimate);
        cost.is_valid() && after.is_valid() && cost.plus(after).beats(before)
    }

    /// A dead end need not pass its mark on to its successors.
    fn first_steep_step(&self) -> Option<(usize, usize, C)> {
        let live =
            self.graph.nodes.iter().enumerate().filter(|(_, node)| node.estimate.is_bounded());
        live.flat_map(|(from, node)| node.steps.iter().map(move |&(to, cost)| (from, to, cost)))
            .find(|&(from, to, cost)| self.is_steep(from, to, cost))
    }

    /// A true overestimate begins with a steep step. Asking for one keeps out the rounding errors
    /// that pile up along a route.
    fn nearest_overestimate(&self, routes: &Routes<C>) -> Option<(usize, C)> {
        routes.nearest_first.iter().find_map(|&id| {
            let route = routes.from[id]?;
            let (next, step) = route.next?;
            let is_above = route.cost.beats(self.graph.nodes[id].estimate);
            (is_above && self.is_steep(id, next, step)).then_some((id, route.cost))
        })
    }
}
