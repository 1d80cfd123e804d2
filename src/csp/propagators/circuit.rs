//! Successor variables form one loop, through every node or through those that do not name
//! themselves. An all-different constraint stands beside this one.
//!
//! A node that cannot name itself is *visited*. There is no solution if a set of nodes that no step
//! leaves has one visited node inside it and another outside. Each removal here prevents that, and
//! each reason names such a set.

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::bits::{has, insert, members};
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Store, Var};

#[derive(Clone, Copy)]
pub(in crate::csp) struct Circuit {
    /// The value that names the first node.
    pub(in crate::csp) first: i64,
    /// Whether this is the half that looks at every possible step. The other follows fixed ones.
    pub(in crate::csp) checks_reach: bool,
}

const NONE: u32 = u32::MAX;

/// The successor variables in some domains.
#[derive(Clone, Copy)]
struct Graph<'a> {
    next: &'a [Var],
    first: i64,
    domains: &'a Domains,
}

impl Graph<'_> {
    #[inline]
    fn name(self, node: usize) -> i64 {
        self.first + node as i64
    }

    #[inline]
    fn is_visited(self, node: usize) -> bool {
        !self.domains.contains(self.next[node], self.name(node))
    }

    #[inline]
    fn steps(self, node: usize) -> impl Iterator<Item = usize> {
        self.domains.values(self.next[node]).map(move |value| (value - self.first) as usize)
    }

    /// The other node that `node` is fixed to.
    #[inline]
    fn fixed_step(self, node: usize) -> Option<usize> {
        Some((self.domains.value(self.next[node])? - self.first) as usize).filter(|&to| to != node)
    }

    #[inline]
    fn no_nodes(self) -> Vec<u64> {
        vec![0; self.next.len().div_ceil(64)]
    }

    /// The nodes that `root` reaches.
    #[inline]
    fn closure(self, root: usize) -> Vec<u64> {
        let (mut reached, mut stack) = (self.no_nodes(), vec![root]);
        insert(&mut reached, root);
        while let Some(node) = stack.pop() {
            for to in self.steps(node) {
                if !has(&reached, to) {
                    insert(&mut reached, to);
                    stack.push(to);
                }
            }
        }
        reached
    }

    /// The nodes that lie on a loop with `root`: its strongly connected component, by Tarjan's method.
    #[inline]
    fn component(self, root: usize) -> Vec<u64> {
        // When each node was entered, or `NONE`, or `CLOSED` once it is in another component.
        const CLOSED: u32 = NONE - 1;
        let (mut entered, mut pending) = (vec![NONE; self.next.len()], vec![root]);
        let (mut path, mut time) = (vec![(root, 0, self.steps(root))], 0);
        entered[root] = 0;
        while let Some((node, oldest, steps)) = path.last_mut() {
            if let Some(to) = steps.next() {
                *oldest = entered[to].min(*oldest);
                if entered[to] == NONE {
                    time += 1;
                    entered[to] = time;
                    pending.push(to);
                    path.push((to, time, self.steps(to)));
                }
                continue;
            }
            let (node, oldest) = (*node, *oldest);
            path.pop();
            let Some(parent) = path.last_mut() else { break };
            parent.1 = parent.1.min(oldest);
            if oldest == entered[node] {
                while let Some(member) = pending.pop_if(|member| entered[*member] >= oldest) {
                    entered[member] = CLOSED;
                }
            }
        }
        let mut component = self.no_nodes();
        for node in pending {
            insert(&mut component, node);
        }
        component
    }

    /// A visited node inside `set`, or outside it. One whose literal costs nothing is preferred.
    #[inline]
    fn witness(self, set: &[u64], is_inside: bool, reason: &Reason<'_>) -> Option<Literal> {
        let nodes =
            (0..self.next.len()).filter(|&it| has(set, it) == is_inside && self.is_visited(it));
        let literals = nodes.map(|node| Literal::NotEqual(self.next[node], self.name(node)));
        literals.min_by_key(|&it| !reason.root.holds(it) && !reason.is_subject(it.var()))
    }

    /// Explains by `set`, which no step leaves, if there are visited nodes on both sides of it.
    #[inline]
    fn blame(self, set: &[u64], reason: &mut Reason<'_>) -> bool {
        let [Some(inside), Some(outside)] =
            [true, false].map(|side| self.witness(set, side, reason))
        else {
            return false;
        };
        reason.add(inside);
        reason.add(outside);
        let others: Vec<u64> = set.iter().map(|word| !word).collect();
        members(set).for_each(|node| reason.lacks_bits(self.next[node], self.first, &others));
        true
    }
}

impl Circuit {
    #[inline]
    fn graph<'a>(self, next: &'a [Var], domains: &'a Domains) -> Graph<'a> {
        Graph { next, first: self.first, domains }
    }

    /// Keeps each chain of fixed steps from closing while a visited node is left out.
    #[inline]
    fn prevent_short_loops(self, next: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let graph = self.graph(next, store);
        let (mut has_source, mut is_chained) = (graph.no_nodes(), graph.no_nodes());
        let (mut visited, mut removals) = (0, Vec::new());
        for node in 0..next.len() {
            visited += usize::from(graph.is_visited(node));
            graph.fixed_step(node).into_iter().for_each(|to| insert(&mut has_source, to));
        }
        for start in (0..next.len()).filter(|&node| !has(&has_source, node)) {
            let (mut end, mut length) = (start, 0);
            while let Some(to) = graph.fixed_step(end).filter(|_| !has(&is_chained, end)) {
                insert(&mut is_chained, end);
                (end, length) = (to, length + 1);
            }
            if length > 0 && length + usize::from(graph.is_visited(end)) < visited {
                removals.push((next[end], graph.name(start)));
            }
        }
        // A fixed step that lies on no chain lies on a loop, which is then the whole circuit.
        let on_loop =
            (0..next.len()).find(|&it| graph.fixed_step(it).is_some() && !has(&is_chained, it));
        if let Some(node) = on_loop {
            return self.skip_all_but(&graph.closure(node), next, store);
        }
        removals.into_iter().try_for_each(|(var, value)| store.remove(var, value))
    }

    #[inline]
    fn skip_all_but(self, kept: &[u64], next: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let mut others = (0..next.len()).filter(|&node| !has(kept, node));
        others.try_for_each(|node| store.assign(next[node], self.first + node as i64))
    }
}

impl Propagator for Circuit {
    #[inline]
    fn propagate(&self, next: &[Var], store: &mut Store) -> Result<(), Conflict> {
        if store.state(0) == 0 {
            let last = self.first + next.len() as i64 - 1;
            next.iter().try_for_each(|&var| store.between(var, self.first, last))?;
            store.set_state(0, 1);
        }
        if !self.checks_reach {
            return self.prevent_short_loops(next, store);
        }
        let graph = self.graph(next, store);
        let Some(root) = (0..next.len()).find(|&node| graph.is_visited(node)) else {
            return Ok(());
        };
        self.skip_all_but(&graph.component(root), next, store)
    }

    #[inline]
    fn wakes_on(&self, _: usize) -> Event {
        if self.checks_reach { Event::Domain } else { Event::Fixed }
    }

    #[inline]
    fn priority(&self) -> Priority {
        if self.checks_reach { Priority::Late } else { Priority::Normal }
    }

    /// Whether the values that name no node have been removed.
    #[inline]
    fn initial_state(&self) -> Vec<u64> {
        vec![0]
    }

    #[inline]
    fn explain(&self, next: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let graph = self.graph(next, domains);
        let subject = next.iter().position(|&var| reason.is_subject(var));
        if subject.is_some_and(|node| graph.blame(&graph.closure(node), reason)) {
            return true;
        }
        let mut visited = (0..next.len()).filter(|&node| graph.is_visited(node));
        let Some(root) = visited.next() else { return false };
        let component = graph.component(root);
        let Some(stranger) = visited.find(|&node| !has(&component, node)) else { return false };
        let mut sets = [root, stranger].map(|node| graph.closure(node));
        sets.sort_by_key(|set| members(set).count());
        sets.iter().any(|set| graph.blame(set, reason))
    }
}
