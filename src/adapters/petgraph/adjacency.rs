//! A graph's edges, packed by the node that they leave.

/// One direction of an edge. Packed, so that a wide cost adds no padding.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Link<N, C> {
    to: N,
    cost: C,
}

/// The edges that leave each node, side by side in one array. A search reads a node's edges from
/// one cache line, where a linked list would miss the cache once for each.
pub(super) struct Adjacency<N, C> {
    /// The links of node `i` are `links[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
    links: Vec<Link<N, C>>,
}

impl<N: Copy, C: Copy> Adjacency<N, C> {
    /// Sorts edges by counting. `sources` gives the index of the node that each of `edges` leaves.
    pub(super) fn new(
        nodes: usize,
        sources: impl Iterator<Item = usize>,
        edges: impl Iterator<Item = (usize, N, C)>,
    ) -> Self {
        // Shifted by one, each node's start serves as its write position and ends as its end.
        let mut bounds = vec![0; nodes + 2];
        sources.for_each(|source| bounds[source + 2] += 1);
        let mut total = 0;
        for bound in &mut bounds {
            total += *bound;
            *bound = total;
        }
        let mut edges = edges.peekable();
        let mut links =
            edges.peek().map_or_else(Vec::new, |&(_, to, cost)| vec![Link { to, cost }; total]);
        edges.for_each(|(source, to, cost)| {
            links[bounds[source + 1]] = Link { to, cost };
            bounds[source + 1] += 1;
        });
        bounds.pop();
        Self { bounds, links }
    }

    pub(super) fn nodes(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The cost and the target of each edge that leaves a node. An unknown node has none.
    #[inline(always)]
    pub(super) fn leaving(&self, node: usize) -> impl Iterator<Item = (C, N)> {
        let links = match self.bounds.get(node..) {
            Some(&[start, end, ..]) => &self.links[start..end],
            _ => &[],
        };
        links.iter().map(|&Link { to, cost }| (cost, to))
    }
}
