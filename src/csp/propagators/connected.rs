//! The chosen nodes of a graph form one region.
//!
//! A depth-first search from a chosen node, through the nodes that may still be chosen, refuses those
//! that it does not reach. It also chooses each cut vertex that separates two chosen nodes.

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Store, Var};

/// The scope has a boolean for each node.
pub(in crate::csp) struct Connected {
    neighbours: Vec<Vec<u32>>,
}

/// A node on the path of the search.
struct Visit {
    node: usize,
    next_neighbour: usize,
    /// The earliest time of entry that an edge from its subtree leads to.
    oldest: u32,
    holds_chosen: bool,
}

impl Connected {
    #[inline]
    pub(in crate::csp) fn new(nodes: usize, edges: &[(usize, usize)]) -> Self {
        let mut neighbours = vec![Vec::new(); nodes];
        for &(a, b) in edges {
            neighbours[a].push(b as u32);
            neighbours[b].push(a as u32);
        }
        Self { neighbours }
    }

    /// When the search from `root` enters each node, from 1, or else 0; and the cut vertices.
    #[inline]
    fn search(&self, root: usize, scope: &[Var], domains: &Domains) -> (Vec<u32>, Vec<usize>) {
        let (mut entered, mut cuts, mut time) = (vec![0; scope.len()], Vec::new(), 1);
        let visit = |node: usize, oldest| Visit {
            node,
            next_neighbour: 0,
            oldest,
            holds_chosen: domains.min(scope[node]) > 0,
        };
        let mut path = vec![visit(root, 1)];
        entered[root] = 1;
        while let Some(here) = path.last_mut() {
            if let Some(&to) = self.neighbours[here.node].get(here.next_neighbour) {
                let to = to as usize;
                here.next_neighbour += 1;
                if entered[to] != 0 {
                    here.oldest = here.oldest.min(entered[to]);
                } else if domains.max(scope[to]) > 0 {
                    time += 1;
                    entered[to] = time;
                    path.push(visit(to, time));
                }
            } else if let (Some(child), Some(parent)) = (path.pop(), path.last_mut()) {
                if child.holds_chosen && child.oldest >= entered[parent.node] {
                    cuts.push(parent.node);
                }
                parent.oldest = parent.oldest.min(child.oldest);
                parent.holds_chosen |= child.holds_chosen;
            }
        }
        (entered, cuts)
    }
}

impl Propagator for Connected {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let Some(root) = scope.iter().position(|&var| store.min(var) > 0) else { return Ok(()) };
        let (entered, cuts) = self.search(root, scope, store);
        let mut unreached = scope.iter().zip(entered).filter(|&(_, time)| time == 0);
        unreached.try_for_each(|(&var, _)| store.impose(!var))?;
        cuts.into_iter().try_for_each(|node| store.impose(scope[node].into()))
    }

    #[inline]
    fn wakes_on(&self, _: usize) -> Event {
        Event::Bounds
    }

    #[inline]
    fn priority(&self) -> Priority {
        Priority::Late
    }

    /// Names two chosen nodes, and the refused ones that wall in the one with less room.
    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let mut chosen: Vec<usize> =
            (0..scope.len()).filter(|&it| domains.min(scope[it]) > 0).collect();
        let costs =
            |literal: Literal| !reason.is_subject(literal.var()) && !reason.root.holds(literal);
        chosen.sort_by_key(|&node| costs(scope[node].into()));
        let Some(&one) = chosen.first() else { return false };
        let around_one = self.search(one, scope, domains).0;
        let Some(&other) = chosen.iter().find(|&&node| around_one[node] == 0) else { return false };
        let around_other = self.search(other, scope, domains).0;
        let size = |region: &[u32]| region.iter().copied().max();
        let region =
            if size(&around_one) <= size(&around_other) { around_one } else { around_other };
        reason.add(scope[one].into());
        reason.add(scope[other].into());
        for (node, neighbours) in self.neighbours.iter().enumerate() {
            if region[node] == 0 && neighbours.iter().any(|&it| region[it as usize] != 0) {
                reason.add(!scope[node]);
            }
        }
        true
    }
}
