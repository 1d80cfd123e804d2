//! A graph as a search problem.

use std::fmt;
use std::hash::Hash;
use std::sync::OnceLock;

use petgraph::visit::{Data, GraphBase, GraphProp, IntoEdgeReferences, IntoEdges, NodeIndexable};

use super::adjacency::Adjacency;
use super::packing::{pack_both_ways, pack_by_node, pack_one_way};
use crate::{Cost, DenseIndex, Error, SearchProblem};

/// The search for a path through a graph `G`, borrowed or owned, with costs `C` and a heuristic
/// `H`. Its states are the graph's nodes, and a step's action is the cost of the edge taken.
///
/// It is dense and reversible, and knows its dearest step. Making one copies the edges into a
/// form that is quick to search, so aim the same problem at one pair of nodes after another.
///
/// ```
/// use petgraph::graphmap::UnGraphMap;
/// use statewalk::adapters::petgraph::GraphProblem;
/// use statewalk::prelude::*;
///
/// let roads = UnGraphMap::<_, u32>::from_edges([("inn", "mill", 9), ("inn", "ford", 2), ("ford", "mill", 3)]);
/// let problem = GraphProblem::new(&roads, |&miles| miles).between("mill", "inn");
/// let report = Dijkstra::default().solve(&problem);
/// assert_eq!(report.solution().unwrap().states(), ["mill", "ford", "inn"]);
/// ```
#[must_use]
pub struct GraphProblem<G: GraphBase, C, H = fn(<G as GraphBase>::NodeId) -> C> {
    graph: G,
    forward: Adjacency<G::NodeId, C>,
    /// Built when the graph is first searched from its goals. `None` if it equals `forward`.
    backward: Option<OnceLock<Adjacency<G::NodeId, C>>>,
    dearest: C,
    starts: Ends<G::NodeId>,
    goals: Ends<G::NodeId>,
    heuristic: Option<H>,
}

/// Nodes with their indices, in the order of those.
struct Ends<N>(Vec<(usize, N)>);

impl<N: Copy> Ends<N> {
    fn new(graph: &impl NodeIndexable<NodeId = N>, nodes: impl IntoIterator<Item = N>) -> Self {
        let mut ends: Vec<_> = nodes.into_iter().map(|node| (graph.to_index(node), node)).collect();
        ends.sort_unstable_by_key(|&(index, _)| index);
        ends.dedup_by_key(|&mut (index, _)| index);
        Self(ends)
    }

    fn nodes(&self) -> impl Iterator<Item = N> {
        self.0.iter().map(|&(_, node)| node)
    }

    #[inline(always)]
    fn contains(&self, index: usize) -> bool {
        self.0.binary_search_by_key(&index, |&(index, _)| index).is_ok()
    }
}

impl<G: NodeIndexable + GraphProp + Data, C: Cost> GraphProblem<G, C> {
    /// The problem of `graph`, where `cost` prices an edge by its weight. It has no starts or
    /// goals yet. The steps from a node are those that petgraph's `edges` gives for it.
    ///
    /// # Panics
    /// If the graph has more than `u32::MAX` edges, where an undirected one counts twice.
    pub fn new(graph: G, mut cost: impl FnMut(&G::EdgeWeight) -> C) -> Self
    where
        for<'g> &'g G: IntoEdges<NodeId = G::NodeId, EdgeWeight = G::EdgeWeight>,
    {
        let mut dearest = C::ZERO;
        let price = |weight: &G::EdgeWeight| {
            let cost = cost(weight);
            if cost > dearest {
                dearest = cost;
            }
            cost
        };
        // A plain graph lists each edge once and knows how many it has. A view may not.
        let (fewest, most) = (&graph).edge_references().size_hint();
        let is_symmetric = !graph.is_directed() && most == Some(fewest);
        let forward = if graph.is_directed() {
            pack_one_way(&graph, price)
        } else if is_symmetric {
            pack_both_ways(&graph, price)
        } else {
            pack_by_node(&graph, price)
        };
        let (starts, goals) = (Ends(Vec::new()), Ends(Vec::new()));
        let backward = (!is_symmetric).then(OnceLock::new);
        Self { graph, forward, backward, dearest, starts, goals, heuristic: None }
    }
}

impl<G: NodeIndexable, C, H> GraphProblem<G, C, H> {
    /// Aims it from one node at another, in place of any earlier starts and goals.
    ///
    /// A search fails if an end lies beyond the graph's indices. A node that was removed from a
    /// stable graph counts as a node without edges.
    ///
    /// # Panics
    /// Where the graph does when it is asked for the index of a node that it lacks.
    pub fn between(self, start: G::NodeId, goal: G::NodeId) -> Self {
        self.starting_at([start]).ending_at([goal])
    }

    /// Sets the nodes that a path may begin at. Panics as [`between`](Self::between) does.
    pub fn starting_at(self, starts: impl IntoIterator<Item = G::NodeId>) -> Self {
        Self { starts: Ends::new(&self.graph, starts), ..self }
    }

    /// Sets the nodes that a path may end at. Panics as [`between`](Self::between) does.
    pub fn ending_at(self, goals: impl IntoIterator<Item = G::NodeId>) -> Self {
        Self { goals: Ends::new(&self.graph, goals), ..self }
    }

    /// Sets the estimate of the cheapest way from a node to a goal. The way back has none.
    pub fn with_heuristic<F: Fn(G::NodeId) -> C>(self, heuristic: F) -> GraphProblem<G, C, F> {
        let Self { graph, forward, backward, dearest, starts, goals, .. } = self;
        let heuristic = Some(heuristic);
        GraphProblem { graph, forward, backward, dearest, starts, goals, heuristic }
    }

    /// The graph that it was made from.
    pub fn graph(&self) -> &G {
        &self.graph
    }
}

impl<G: NodeIndexable + GraphProp, C: Cost, H> GraphProblem<G, C, H> {
    fn backward(&self) -> &Adjacency<G::NodeId, C> {
        let Some(backward) = &self.backward else { return &self.forward };
        backward.get_or_init(|| {
            let Self { graph, forward, .. } = self;
            let turned = || {
                (0..forward.nodes()).flat_map(|from| {
                    let turn = move |(cost, to)| (graph.to_index(to), graph.from_index(from), cost);
                    forward.leaving(from).map(turn)
                })
            };
            Adjacency::new(forward.nodes(), turned().map(|(source, ..)| source), turned())
        })
    }
}

impl<G, C, H> SearchProblem for GraphProblem<G, C, H>
where
    G: NodeIndexable<NodeId: Eq + Hash> + GraphProp,
    C: Cost,
    H: Fn(G::NodeId) -> C,
{
    type State = G::NodeId;
    type Action = C;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = G::NodeId> {
        self.starts.nodes()
    }

    #[inline(always)]
    fn successors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (C, G::NodeId)> {
        self.forward.leaving(self.graph.to_index(node))
    }

    #[inline(always)]
    fn is_goal(&self, &node: &G::NodeId) -> bool {
        self.goals.contains(self.graph.to_index(node))
    }

    #[inline(always)]
    fn cost(&self, _: &G::NodeId, &cost: &C, _: &G::NodeId) -> C {
        cost
    }

    #[inline(always)]
    fn heuristic(&self, &node: &G::NodeId) -> C {
        self.heuristic.as_ref().map_or(C::ZERO, |estimate| estimate(node))
    }

    fn failure(&self) -> Option<Error> {
        let last = |ends: &Ends<_>| ends.0.last().map(|&(index, _)| index);
        let index = last(&self.starts).max(last(&self.goals))?;
        let is_missing = index >= self.forward.nodes();
        is_missing.then(|| Error::Invalid(format!("the graph has no node with the index {index}")))
    }

    fn dense_index(&self) -> Option<impl DenseIndex<G::NodeId>> {
        let index = |&node: &G::NodeId| self.graph.to_index(node);
        Some((self.forward.nodes(), index, |index| self.graph.from_index(index)))
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = G::NodeId, Cost = C>> {
        Some(Reversed { problem: self, edges: self.backward() })
    }

    fn max_step_cost(&self) -> Option<C> {
        Some(self.dearest)
    }

    #[inline(always)]
    fn prefetch(&self, &node: &G::NodeId) {
        self.forward.prefetch(self.graph.to_index(node));
    }
}

struct Reversed<'p, G: GraphBase, C, H> {
    problem: &'p GraphProblem<G, C, H>,
    edges: &'p Adjacency<G::NodeId, C>,
}

impl<G, C, H> SearchProblem for Reversed<'_, G, C, H>
where
    G: NodeIndexable<NodeId: Eq + Hash> + GraphProp,
    C: Cost,
    H: Fn(G::NodeId) -> C,
{
    type State = G::NodeId;
    type Action = C;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = G::NodeId> {
        self.problem.goals.nodes()
    }

    #[inline(always)]
    fn successors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (C, G::NodeId)> {
        self.edges.leaving(self.problem.graph.to_index(node))
    }

    #[inline(always)]
    fn is_goal(&self, &node: &G::NodeId) -> bool {
        self.problem.starts.contains(self.problem.graph.to_index(node))
    }

    #[inline(always)]
    fn cost(&self, _: &G::NodeId, &cost: &C, _: &G::NodeId) -> C {
        cost
    }

    fn failure(&self) -> Option<Error> {
        self.problem.failure()
    }

    fn dense_index(&self) -> Option<impl DenseIndex<G::NodeId>> {
        self.problem.dense_index()
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = G::NodeId, Cost = C>> {
        Some(self.problem)
    }

    fn max_step_cost(&self) -> Option<C> {
        self.problem.max_step_cost()
    }
}

impl<G: GraphBase, C: Cost, H> fmt::Debug for GraphProblem<G, C, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphProblem").field("nodes", &self.forward.nodes()).finish_non_exhaustive()
    }
}
