//! Copying a graph's edges into an [`Adjacency`].

use std::any::type_name;

use petgraph::visit::{Data, EdgeRef, IntoEdgeReferences, IntoEdges, NodeIndexable};

use super::adjacency::Adjacency;

/// For a directed graph.
pub(super) fn pack_one_way<'g, G: NodeIndexable + Data, C: Copy>(
    graph: &'g G,
    mut cost: impl FnMut(&G::EdgeWeight) -> C,
) -> Adjacency<G::NodeId, C>
where
    &'g G: IntoEdges<NodeId = G::NodeId, EdgeWeight = G::EdgeWeight>,
{
    let sources = graph.edge_references().map(|edge| graph.to_index(edge.source()));
    let edges = graph
        .edge_references()
        .map(|edge| (graph.to_index(edge.source()), edge.target(), cost(edge.weight())));
    Adjacency::new(graph.node_bound(), sources, edges)
}

/// For an undirected graph that lists each edge once.
pub(super) fn pack_both_ways<'g, G: NodeIndexable + Data, C: Copy>(
    graph: &'g G,
    mut cost: impl FnMut(&G::EdgeWeight) -> C,
) -> Adjacency<G::NodeId, C>
where
    &'g G: IntoEdges<NodeId = G::NodeId, EdgeWeight = G::EdgeWeight>,
{
    let directions = |edge: <&'g G as IntoEdgeReferences>::EdgeRef| {
        let (a, b) = (edge.source(), edge.target());
        [(a, b), (b, a)].into_iter().take(if a == b { 1 } else { 2 })
    };
    let sources =
        graph.edge_references().flat_map(directions).map(|(from, _)| graph.to_index(from));
    let edges = graph.edge_references().flat_map(|edge| {
        let cost = cost(edge.weight());
        directions(edge).map(move |(from, to)| (graph.to_index(from), to, cost))
    });
    Adjacency::new(graph.node_bound(), sources, edges)
}

/// For any other undirected graph. Its list of edges can't be trusted: `Csr` lists each from both
/// ends, and a filter may pass an edge in one direction only. So each node is asked for its own.
pub(super) fn pack_by_node<'g, G: NodeIndexable + Data, C: Copy>(
    graph: &'g G,
    mut cost: impl FnMut(&G::EdgeWeight) -> C,
) -> Adjacency<G::NodeId, C>
where
    &'g G: IntoEdges<NodeId = G::NodeId, EdgeWeight = G::EdgeWeight>,
{
    // A node filter must not be shown the index of a removed node, which it may look up. Alone it
    // treats both directions alike, so the nodes that have edges are those of the listed edges.
    let view = type_name::<G>();
    let filters_only_nodes = view.contains("NodeFiltered") && !view.contains("EdgeFiltered");
    let mut may_have_edges = vec![!filters_only_nodes; graph.node_bound()];
    if filters_only_nodes {
        for node in graph.edge_references().flat_map(|edge| [edge.source(), edge.target()]) {
            may_have_edges[graph.to_index(node)] = true;
        }
    }

    let mut edges = Vec::new();
    for index in (0..graph.node_bound()).filter(|&index| may_have_edges[index]) {
        let leaving = graph.edges(graph.from_index(index));
        edges.extend(leaving.map(|edge| (index, edge.target(), cost(edge.weight()))));
    }
    Adjacency::new(graph.node_bound(), edges.iter().map(|edge| edge.0), edges.iter().copied())
}
