//! A graph's edges, packed by the node that they leave.

use std::mem;

use crate::store::{prefer_huge_pages, prefetch};

/// So many nodes' edges usually fit the second-level cache.
const GROUP: usize = 1 << 13;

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
    bounds: Vec<u32>,
    links: Vec<Link<N, C>>,
}

impl<N: Copy, C: Copy> Adjacency<N, C> {
    /// Sorts edges by their sources; `sources` lists those of `edges` once more.
    ///
    /// Placing each edge directly would miss the cache three times. So one counting sort deals
    /// them out to groups of nodes, and another orders each group while it is in the cache.
    pub(super) fn new(
        nodes: usize,
        sources: impl Iterator<Item = usize>,
        edges: impl Iterator<Item = (usize, N, C)>,
    ) -> Self {
        let mut ends = vec![0; nodes.div_ceil(GROUP)];
        sources.for_each(|source| ends[source / GROUP] += 1);
        let total = turn_into_starts(&mut ends);
        assert!(u32::try_from(total).is_ok(), "a graph has at most u32::MAX edge directions");

        let mut edges = edges.map(|(source, to, cost)| (source, Link { to, cost })).peekable();
        let mut links = edges.peek().map_or_else(Vec::new, |&(_, link)| filled(link, total));
        let mut members = filled(0_u16, total);
        edges.for_each(|(source, link)| {
            let place = take(&mut ends[source / GROUP]);
            (links[place], members[place]) = (link, (source % GROUP) as u16);
        });

        let mut bounds = filled(0, nodes + 1);
        let (mut start, mut dealt, mut places) = (0, Vec::new(), Vec::new());
        for (end, bounds) in ends.into_iter().zip(bounds[1..].chunks_mut(GROUP)) {
            let (links, members) = (&mut links[start..end], &members[start..end]);
            places.clear();
            places.resize(bounds.len(), 0);
            for &member in members {
                places[usize::from(member)] += 1;
            }
            turn_into_starts(&mut places);
            links.clone_into(&mut dealt);
            for (&member, &link) in members.iter().zip(&dealt) {
                links[take(&mut places[usize::from(member)])] = link;
            }
            bounds.iter_mut().zip(&places).for_each(|(bound, end)| *bound = (start + end) as u32);
            start = end;
        }
        Self { bounds, links }
    }

    pub(super) fn nodes(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Starts loading a node's edges, which may straddle two cache lines.
    #[inline(always)]
    pub(super) fn prefetch(&self, node: usize) {
        if let Some(&[start, end, ..]) = self.bounds.get(node..) {
            prefetch(&self.links, start as usize);
            prefetch(&self.links, (end as usize).wrapping_sub(1));
        }
    }

    /// The cost and the target of each edge that leaves a node. An unknown node has none.
    #[inline(always)]
    pub(super) fn leaving(&self, node: usize) -> impl Iterator<Item = (C, N)> {
        let links = match self.bounds.get(node..) {
            Some(&[start, end, ..]) => &self.links[start as usize..end as usize],
            _ => &[],
        };
        links.iter().map(|&Link { to, cost }| (cost, to))
    }
}

fn filled<T: Copy>(item: T, length: usize) -> Vec<T> {
    let mut items = Vec::with_capacity(length);
    prefer_huge_pages(&mut items);
    items.resize(length, item);
    items
}

/// Replaces each count by the sum of those before it, and returns the sum of all.
fn turn_into_starts(counts: &mut [usize]) -> usize {
    counts.iter_mut().fold(0, |sum, count| sum + mem::replace(count, sum))
}

/// The next free place, which is then taken.
#[inline(always)]
fn take(next: &mut usize) -> usize {
    mem::replace(next, *next + 1)
}
