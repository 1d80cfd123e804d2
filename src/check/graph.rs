//! The explored part of a space, with ids in place of states, and the shortest paths in it.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::iter;

use crate::problem::{Cost, CostExt};
use crate::search::{Budget, Stop};

/// Rounding errors pile up along a path, so sums get this many times the tolerance of one cost.
const ROUNDING_MARGIN: f64 = 1000.0;

/// States in the order in which they were generated, so a parent comes before its children.
pub(super) struct Graph<C> {
    pub(super) nodes: Vec<Node<C>>,
    /// The first this many nodes are the starts.
    pub(super) starts: usize,
    /// False if there were too many starts to read.
    pub(super) has_every_start: bool,
    /// The costs are regrets, and one state of the user's may be several nodes, one for each bound.
    pub(super) is_maximizing: bool,
    /// A regret is a difference, so even one near zero has the rounding error of a cost this large.
    rounding_scale: C,
}

pub(super) struct Node<C> {
    pub(super) parent: Option<usize>,
    pub(super) is_goal: bool,
    pub(super) estimate: C,
    /// Each step that leaves it: where to, and at what cost.
    pub(super) steps: Vec<(usize, C)>,
    /// The actions of the steps are numbered from this on.
    pub(super) first_action: usize,
    /// Whether `steps` is the whole list.
    pub(super) is_expanded: bool,
}

/// A shortest-path tree.
pub(super) struct ShortestPaths<C> {
    /// The distance of each state, or `MAX` if it was not reached.
    pub(super) cost: Vec<C>,
    /// Each state's step toward the root: where to, and at what cost.
    pub(super) next: Vec<Option<(usize, C)>>,
    /// The states that were reached.
    pub(super) nearest_first: Vec<usize>,
}

/// Bounds on each state's least cost to a goal in the whole space, explored or not.
pub(super) struct CostToGo<'a, C> {
    pub(super) upper: &'a ShortestPaths<C>,
    pub(super) lower: Vec<C>,
}

/// An entry of a heap that pops the least cost; ties go to the greatest `T`.
pub(super) struct Cheapest<C, T>(pub(super) C, pub(super) T);

impl<C> Node<C> {
    pub(super) fn new(parent: Option<usize>, is_goal: bool, estimate: C) -> Self {
        Self { parent, is_goal, estimate, steps: Vec::new(), first_action: 0, is_expanded: false }
    }
}

impl<C: Cost> Graph<C> {
    pub(super) fn new(is_maximizing: bool) -> Self {
        let rounding_scale = if is_maximizing { C::ONE } else { C::ZERO };
        Self { nodes: Vec::new(), starts: 0, has_every_start: false, is_maximizing, rounding_scale }
    }

    pub(super) fn add_step(&mut self, from: usize, to: usize, cost: C) {
        self.nodes[from].steps.push((to, cost));
        if self.is_maximizing && cost.is_bounded() {
            self.rounding_scale = self.rounding_scale.greatest(cost);
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.has_every_start && self.nodes.iter().all(|node| node.is_expanded)
    }

    /// The states from a start to `id`.
    pub(super) fn path_to(&self, id: usize) -> Vec<usize> {
        let mut path: Vec<_> = iter::successors(Some(id), |&id| self.nodes[id].parent).collect();
        path.reverse();
        path
    }

    /// Where the cheapest step from `id` leads, of those to unexpanded states that are no goals.
    pub(super) fn cheapest_open_successor(&self, id: usize) -> Option<usize> {
        let steps = self.nodes[id].steps.iter();
        let open = steps.filter(|&&(to, _)| !self.nodes[to].is_expanded && !self.nodes[to].is_goal);
        open.map(|&(to, cost)| Cheapest(cost, to)).max().map(|Cheapest(_, to)| to)
    }

    /// For each state, the steps that enter it: where from, and at what cost.
    pub(super) fn predecessors(&self) -> Vec<Vec<(usize, C)>> {
        let mut predecessors = vec![Vec::new(); self.nodes.len()];
        for (from, node) in self.nodes.iter().enumerate() {
            for &(to, cost) in node.steps.iter().filter(|(_, cost)| cost.is_valid()) {
                predecessors[to].push((from, cost));
            }
        }
        predecessors
    }

    /// The cheapest known path from each state to a goal. Unexplored steps may hide a cheaper one.
    pub(super) fn paths_to_goals(&self, budget: &Budget) -> Result<ShortestPaths<C>, Stop> {
        self.search_backward(&|node| if node.is_goal { C::ZERO } else { C::MAX }, budget)
    }

    /// A path to a goal either stays in the explored part, or passes an unexpanded state.
    pub(super) fn cost_to_go<'a>(
        &self,
        upper: &'a ShortestPaths<C>,
        trusts_heuristic: bool,
        budget: &Budget,
    ) -> Result<CostToGo<'a, C>, Stop> {
        let rest = |node: &Node<C>| match node {
            Node { is_goal: true, .. } => C::ZERO,
            Node { is_expanded: true, .. } => C::MAX,
            _ if trusts_heuristic => node.estimate,
            _ => C::ZERO,
        };
        Ok(CostToGo { upper, lower: self.search_backward(&rest, budget)?.cost })
    }

    fn search_backward(
        &self,
        initial: &dyn Fn(&Node<C>) -> C,
        budget: &Budget,
    ) -> Result<ShortestPaths<C>, Stop> {
        let (predecessors, initial) = (self.predecessors(), self.nodes.iter().map(initial));
        dijkstra(initial.collect(), &|id| &predecessors[id], &|_, _| true, budget)
    }

    /// The cheapest paths from the states that `initial` gives a bounded cost. They enter a state
    /// only at a cost that `admits` accepts.
    pub(super) fn search_forward(
        &self,
        initial: &dyn Fn(usize) -> C,
        admits: &dyn Fn(usize, C) -> bool,
        budget: &Budget,
    ) -> Result<ShortestPaths<C>, Stop> {
        let initial = (0..self.nodes.len()).map(initial).collect();
        dijkstra(initial, &|id| &self.nodes[id].steps, admits, budget)
    }

    /// Whether the path cost `a` is below `b` by more than rounding can explain.
    pub(super) fn is_cheaper(&self, a: C, b: C) -> bool {
        if !a.beats(b) || !b.is_bounded() || b.to_whole().is_some() {
            return a.is_bounded() && a.beats(b);
        }
        let (size, gap) = (b.greatest(self.rounding_scale), b.to_f64() - a.to_f64());
        gap * ROUNDING_MARGIN > size.to_f64()
            || !size.ties(C::from_f64(size.to_f64() + gap / ROUNDING_MARGIN))
    }
}

/// Dijkstra's algorithm, from every state whose initial `cost` is bounded.
fn dijkstra<'g, C: Cost + 'g>(
    cost: Vec<C>,
    steps: &dyn Fn(usize) -> &'g [(usize, C)],
    admits: &dyn Fn(usize, C) -> bool,
    budget: &Budget,
) -> Result<ShortestPaths<C>, Stop> {
    let roots = cost.iter().enumerate().filter(|(_, cost)| cost.is_bounded());
    let mut open: BinaryHeap<_> = roots.map(|(id, &cost)| Cheapest(cost, id)).collect();
    let mut paths = ShortestPaths { next: vec![None; cost.len()], cost, nearest_first: Vec::new() };
    while let Some(Cheapest(g, id)) = open.pop() {
        budget.poll()?;
        if paths.cost[id] < g {
            continue;
        }
        paths.nearest_first.push(id);
        for &(other, step) in steps(id) {
            let cost = g.plus(step);
            if cost < paths.cost[other].least(C::MAX) && admits(other, cost) {
                (paths.cost[other], paths.next[other]) = (cost, Some((id, step)));
                open.push(Cheapest(cost, other));
            }
        }
    }
    Ok(paths)
}

impl<C: Cost> ShortestPaths<C> {
    pub(super) fn reaches(&self, id: usize) -> bool {
        self.cost[id].is_bounded()
    }

    /// The states from `id` to its root.
    pub(super) fn walk(&self, id: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(id), |&id| Some(self.next[id]?.0))
    }

    pub(super) fn path_from(&self, id: usize) -> Vec<usize> {
        self.walk(id).collect()
    }
}

/// Equal but for rounding. Invalid costs are all alike, for they are a finding of their own.
pub(super) fn is_same<C: Cost>(a: C, b: C) -> bool {
    a == b || !(a.is_valid() || b.is_valid()) || !(a.is_bounded() || b.is_bounded()) || a.ties(b)
}

impl<C: Cost, T: Ord> Ord for Cheapest<C, T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.partial_cmp(&self.0).unwrap_or(Ordering::Equal).then(self.1.cmp(&other.1))
    }
}

impl<C: Cost, T: Ord> PartialOrd for Cheapest<C, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost, T: Ord> PartialEq for Cheapest<C, T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost, T: Ord> Eq for Cheapest<C, T> {}
