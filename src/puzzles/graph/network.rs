//! A graph with named nodes and exact costs.

use std::borrow::Cow;
use std::fmt;

use petgraph::adj::List;

use super::Journey;
use super::decimal::Decimal;
use super::numbering::Numbering;

/// A graph with named nodes, as a [`Reader`](super::Reader) found it.
#[derive(Clone, Debug)]
pub struct Network {
    pub(super) edges: List<u128>,
    pub(super) names: Vec<Box<str>>,
    /// Costs count units of `10^-places`.
    pub(super) places: u32,
    /// A header or a size line declares the nodes from 1 to this. Only those in use are stored.
    pub(super) declared: u64,
    pub(super) notes: Vec<String>,
}

/// A name that no node of a [`Network`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownNode {
    name: String,
    hint: String,
}

impl fmt::Display for UnknownNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, hint } = self;
        write!(f, "the graph has no node `{}`{}", name.escape_debug(), hint)
    }
}

impl std::error::Error for UnknownNode {}

impl Network {
    /// What the reader took for granted and the user should hear of, such as a skipped title.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The search for the cheapest way between two nodes.
    ///
    /// # Errors
    /// If no node has one of the names. Letter case matters.
    #[inline]
    pub fn journey(mut self, from: &str, to: &str) -> Result<Journey, UnknownNode> {
        let (from, to) = (self.node(from)?, self.node(to)?);
        Ok(Journey::new(self, from, to))
    }

    #[inline]
    fn node(&mut self, name: &str) -> Result<u32, UnknownNode> {
        if let Some(node) = self.names.iter().position(|known| **known == *name) {
            return Ok(node as u32);
        }
        if is_declared(name, self.declared) {
            self.names.push(name.into());
            return Ok(self.edges.add_node());
        }
        let lowered = name.to_lowercase();
        let hint = match self.names.iter().find(|known| known.to_lowercase() == lowered) {
            Some(alike) => format!(", but it has `{}`", alike.escape_debug()),
            None => self.names.first().map_or_else(String::new, |first| {
                format!("; its first is `{}`", first.escape_debug().take(60).collect::<String>())
            }),
        };
        Err(UnknownNode { name: name.to_owned(), hint })
    }
}

/// Whether `name` is one of the numbers from 1 to `declared`, plainly written.
#[inline]
pub(super) fn is_declared(name: &str, declared: u64) -> bool {
    !name.starts_with(['0', '+']) && name.parse().is_ok_and(|number: u64| number <= declared)
}

/// Gathers edges whose nodes are named in a text that outlives it.
#[derive(Default)]
pub(super) struct Builder<'a> {
    numbering: Numbering<'a>,
    /// Edges whose names wait to be looked up together, so that the cache misses overlap.
    pending: Vec<([Cow<'a, str>; 2], Decimal)>,
    edges: Vec<(u32, u32, Decimal)>,
    /// Whether every edge leads both ways.
    pub(super) is_undirected: bool,
    pub(super) declared: u64,
    pub(super) notes: Vec<String>,
}

impl<'a> Builder<'a> {
    const BATCH: usize = 256;

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len() + self.pending.len()
    }

    #[inline]
    pub(super) fn add(&mut self, from: Cow<'a, str>, to: Cow<'a, str>, cost: Decimal) {
        self.pending.push(([from, to], cost));
        if self.pending.len() == Self::BATCH {
            self.flush();
        }
    }

    /// Adds an edge that leads both ways, whatever the others do.
    pub(super) fn add_both_ways(&mut self, from: Cow<'a, str>, to: Cow<'a, str>, cost: Decimal) {
        let back = (!self.is_undirected && from != to).then(|| (to.clone(), from.clone()));
        self.add(from, to, cost);
        if let Some((from, to)) = back {
            self.add(from, to, cost);
        }
    }

    pub(super) fn has_node(&mut self, name: &str) -> bool {
        self.flush();
        self.numbering.contains(name)
    }

    fn flush(&mut self) {
        let names = self.pending.iter().flat_map(|(names, _)| names);
        let numbers = self.numbering.numbers(names);
        let edges = numbers.chunks_exact(2).zip(self.pending.drain(..));
        self.edges.extend(edges.map(|(ends, (_, cost))| (ends[0], ends[1], cost)));
    }

    pub(super) fn finish(mut self) -> Network {
        self.flush();
        let names = self.numbering.into_names();
        let directions = |&(from, to, cost): &(u32, u32, Decimal)| {
            let count = if self.is_undirected && from != to { 2 } else { 1 };
            [(from, to, cost), (to, from, cost)].into_iter().take(count)
        };
        let mut degrees = vec![0_u32; names.len()];
        self.edges.iter().flat_map(directions).for_each(|(from, ..)| degrees[from as usize] += 1);
        let mut edges = List::with_capacity(names.len());
        for degree in degrees {
            edges.add_node_with_capacity(degree as usize);
        }
        let places = self.edges.iter().map(|(.., cost)| cost.places).max().unwrap_or(0);
        for (from, to, cost) in self.edges.iter().flat_map(directions) {
            edges.add_edge(from, to, cost.in_units(places));
        }
        Network { edges, names, places, declared: self.declared, notes: self.notes }
    }
}
