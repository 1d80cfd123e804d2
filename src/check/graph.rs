//! The explored part of a space, with numbers in place of states.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::iter;

use crate::problem::{Cost, CostExt};
use crate::search::{Budget, Stop};

/// States in the order in which they were met, so a parent comes before its children.
pub(super) struct Graph<C> {
    pub(super) nodes: Vec<Node<C>>,
    /// The first this many nodes are the starts.
    pub(super) starts: usize,
    /// False if there were too many starts to read.
    pub(super) has_every_start: bool,
}

pub(super) struct Node<C> {
    pub(super) parent: Option<usize>,
    pub(super) is_goal: bool,
    pub(super) estimate: C,
    /// Each step that leaves it: where to, and at what cost.
    pub(super) steps: Vec<(usize, C)>,
    /// Whether `steps` is the whole list.
    pub(super) expanded: bool,
}

/// The cheapest known way from a state to a goal.
#[derive(Clone, Copy)]
pub(super) struct Route<C> {
    pub(super) cost: C,
    /// Its first step: where to, and at what cost.
    pub(super) next: Option<(usize, C)>,
}

/// The route of each state that has one, and those states from the nearest to the farthest.
pub(super) struct Routes<C> {
    pub(super) from: Vec<Option<Route<C>>>,
    pub(super) nearest_first: Vec<usize>,
}

/// An entry of a heap that yields the least cost, and of equal costs the latest state.
pub(super) struct Cheapest<C>(pub(super) C, pub(super) usize);

impl<C: Cost> Graph<C> {
    pub(super) fn is_complete(&self) -> bool {
        self.has_every_start && self.nodes.iter().all(|node| node.expanded)
    }

    /// The states from a start to `id`.
    pub(super) fn path_to(&self, id: usize) -> Vec<usize> {
        let mut path: Vec<_> = iter::successors(Some(id), |&id| self.nodes[id].parent).collect();
        path.reverse();
        path
    }

    /// For each state, the steps that enter it: where from, and at what cost.
    pub(super) fn arrivals(&self) -> Vec<Vec<(usize, C)>> {
        let mut arrivals = vec![Vec::new(); self.nodes.len()];
        for (from, node) in self.nodes.iter().enumerate() {
            for &(to, cost) in node.steps.iter().filter(|(_, cost)| cost.is_valid()) {
                arrivals[to].push((from, cost));
            }
        }
        arrivals
    }

    /// Dijkstra's algorithm, backward from the goals. Unexplored steps can only make a route cheaper.
    pub(super) fn routes(&self, budget: &Budget) -> Result<Routes<C>, Stop> {
        let arrivals = self.arrivals();
        let mut routes = Routes { from: vec![None; self.nodes.len()], nearest_first: Vec::new() };
        let mut heap = BinaryHeap::new();
        for goal in (0..self.nodes.len()).filter(|&id| self.nodes[id].is_goal) {
            routes.from[goal] = Some(Route { cost: C::ZERO, next: None });
            heap.push(Cheapest(C::ZERO, goal));
        }
        while let Some(Cheapest(onward, to)) = heap.pop() {
            budget.poll()?;
            if routes.from[to].is_some_and(|route| route.cost < onward) {
                continue;
            }
            routes.nearest_first.push(to);
            for &(from, step) in &arrivals[to] {
                let cost = onward.plus(step);
                if cost < routes.from[from].map_or(C::MAX, |route| route.cost) {
                    routes.from[from] = Some(Route { cost, next: Some((to, step)) });
                    heap.push(Cheapest(cost, from));
                }
            }
        }
        Ok(routes)
    }
}

impl<C: Cost> Routes<C> {
    /// The states from `id` to a goal.
    pub(super) fn path_from(&self, id: usize) -> Vec<usize> {
        iter::successors(Some(id), |&id| Some(self.from[id]?.next?.0)).collect()
    }
}

impl<C: Cost> Ord for Cheapest<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.partial_cmp(&self.0).unwrap_or(Ordering::Equal).then(self.1.cmp(&other.1))
    }
}

impl<C: Cost> PartialOrd for Cheapest<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Cheapest<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Cheapest<C> {}
