//! Counting a diagram's paths by the number of true variables on them.
//!
//! Every node has a [`Table`] of the ways to reach it. The components' sinks are then multiplied in
//! pairs up to one root, which the free variables complete to the total. A second pass, from the
//! root down, counts the ways to finish from each entry, and the two together give probabilities.

use std::ops::Range;

use super::diagram::{Diagram, Edge};
use super::plan::{Plan, Step};
use super::reduce::FREE;
use super::weight::{Real, Weight};
use crate::search::Budget;
use crate::search::Stop;

/// A system that is ready to be counted.
#[derive(Clone, Copy)]
pub(super) struct Shape<'s> {
    pub(super) plan: &'s Plan,
    pub(super) diagram: &'s Diagram,
    pub(super) free: usize,
    /// How many of the open variables must be true.
    pub(super) total: Option<usize>,
}

impl Shape<'_> {
    /// How far an edge moves along a table. Without a total, tables need only one entry.
    fn shift(self, edge: Edge) -> usize {
        if self.total.is_some() { edge.trues as usize } else { 0 }
    }

    fn edges(&self, step: usize) -> &[Edge] {
        &self.diagram.edges[self.diagram.layers[step].edges.clone()]
    }
}

/// Weights for `least..end` true variables, which begin at `start` in an arena.
#[derive(Clone, Copy, Debug)]
struct Table {
    start: usize,
    least: usize,
    end: usize,
}

impl Table {
    const EMPTY: Self = Self { start: 0, least: usize::MAX, end: 0 };

    fn len(self) -> usize {
        self.end - self.least
    }

    fn at(self, trues: usize) -> usize {
        self.start + trues - self.least
    }

    fn entries(self) -> Range<usize> {
        self.start..self.start + self.len()
    }
}

/// The tables of one system, in weights of one kind.
#[derive(Debug)]
pub(super) struct Tables<W> {
    of_node: Vec<Table>,
    /// The leaves, then for each `i` the product of entries `2 * i` and `2 * i + 1`.
    tree: Vec<Table>,
    reaching: Vec<W>,
    finishing: Vec<W>,
    /// For each entry of the root, the ways in which the free variables complete it.
    completions: Vec<W>,
    binomials: Vec<W>,
}

impl<W> Default for Tables<W> {
    fn default() -> Self {
        let (of_node, tree) = (Vec::new(), Vec::new());
        let [reaching, finishing, completions, binomials] = [const { Vec::new() }; 4];
        Self { of_node, tree, reaching, finishing, completions, binomials }
    }
}

impl<W: Weight> Tables<W> {
    /// The number of solutions, except that without a total the free variables count as one.
    pub(super) fn count(&mut self, shape: Shape, budget: &mut Budget) -> Result<W, Stop> {
        self.of_node.clear();
        self.tree.clear();
        self.reaching.clear();
        budget.extend(&mut self.of_node, shape.diagram.nodes, &Table::EMPTY)?;
        budget.extend(&mut self.reaching, 1, &W::one())?;
        let unit = Table { start: 0, least: 0, end: 1 };
        for component in &shape.plan.components {
            self.of_node[shape.edges(component.start)[0].from as usize] = unit;
            for step in component.clone() {
                self.advance(shape, step, budget)?;
            }
            self.tree.push(self.of_node[shape.diagram.layers[component.end - 1].nodes.start]);
        }
        if self.tree.is_empty() {
            self.tree.push(unit);
        }
        for pair in 0..self.tree.len() - 1 {
            let product = self.multiply(self.tree[2 * pair], self.tree[2 * pair + 1], budget)?;
            self.tree.push(product);
        }
        self.complete(shape, budget)
    }

    fn root(&self) -> Table {
        self.tree[self.tree.len() - 1]
    }

    fn load_binomials(&mut self, step: &Step, edges: &[Edge]) {
        let most = edges.iter().map(|edge| edge.trues as usize).max().unwrap_or(0);
        self.binomials.clear();
        self.binomials.push(W::one());
        for trues in 0..most {
            let mut next = self.binomials[trues].clone();
            next.scale(step.size as usize - trues, trues + 1);
            self.binomials.push(next);
        }
    }

    /// Fills the tables of the nodes that one step leads to.
    fn advance(&mut self, shape: Shape, step: usize, budget: &mut Budget) -> Result<(), Stop> {
        let edges = shape.edges(step);
        for &edge in edges {
            budget.tick(2)?;
            let (from, shift) = (self.of_node[edge.from as usize], shape.shift(edge));
            let to = &mut self.of_node[edge.to as usize];
            (to.least, to.end) = (to.least.min(from.least + shift), to.end.max(from.end + shift));
        }
        let first = self.reaching.len();
        let mut end = first;
        for table in &mut self.of_node[shape.diagram.layers[step].nodes.clone()] {
            table.start = end;
            end += table.len();
        }
        budget.extend(&mut self.reaching, end - first, &W::zero())?;
        self.load_binomials(&shape.plan.steps[step], edges);

        let (earlier, layer) = self.reaching.split_at_mut(first);
        for &edge in edges {
            let (from, to) = (self.of_node[edge.from as usize], self.of_node[edge.to as usize]);
            let sums = &mut layer[to.at(from.least + shape.shift(edge)) - first..];
            add_multiple(
                sums,
                &earlier[from.entries()],
                &self.binomials[edge.trues as usize],
                budget,
            )?;
        }
        Ok(())
    }

    fn multiply(&mut self, a: Table, b: Table, budget: &mut Budget) -> Result<Table, Stop> {
        let start = self.reaching.len();
        let product = Table { start, least: a.least + b.least, end: a.end + b.end - 1 };
        budget.extend(&mut self.reaching, product.len(), &W::zero())?;
        let (factors, sums) = self.reaching.split_at_mut(start);
        for (offset, factor) in factors[b.entries()].iter().enumerate() {
            add_multiple(&mut sums[offset..], &factors[a.entries()], factor, budget)?;
        }
        Ok(product)
    }

    fn complete(&mut self, shape: Shape, budget: &mut Budget) -> Result<W, Stop> {
        let root = self.root();
        self.completions.clear();
        budget.extend(&mut self.completions, root.len(), &W::zero())?;
        match shape.total {
            None => self.completions[0] = W::one(),
            Some(total) => {
                let mut ways = W::one();
                for left in 0..(total + 1).saturating_sub(root.least).min(shape.free + 1) {
                    if total - left < root.end {
                        budget.reserve(ways.heap_bytes())?;
                        self.completions[total - left - root.least] = ways.clone();
                    }
                    budget.tick(1 + ways.heap_bytes())?;
                    ways.scale(shape.free - left, left + 1);
                }
            }
        }
        let mut count = W::zero();
        for (reached, ways) in self.reaching[root.entries()].iter().zip(&self.completions) {
            budget.tick(1 + 16 * ways.heap_bytes())?;
            count.add_product(reached, ways);
        }
        Ok(count)
    }

    /// After a count that is not zero: sets how many members of each group one solution makes true.
    pub(super) fn choose(&self, shape: Shape, trues_of_group: &mut [usize]) {
        let reaches = |table: Table, trues: usize| {
            (table.least..table.end).contains(&trues) && !self.reaching[table.at(trues)].is_zero()
        };
        let root = self.root();
        let mut shares = vec![0; self.tree.len()];
        let used = (root.least..root.end)
            .find(|&trues| reaches(root, trues) && !self.completions[trues - root.least].is_zero())
            .expect("the count is not zero");
        shares[self.tree.len() - 1] = used;
        trues_of_group[FREE as usize] = shape.total.map_or(0, |total| total - used);

        let leaves = self.tree.len().div_ceil(2);
        for pair in (0..leaves - 1).rev() {
            let (a, b, both) =
                (self.tree[2 * pair], self.tree[2 * pair + 1], shares[leaves + pair]);
            let first = (a.least..=both)
                .find(|&first| reaches(a, first) && reaches(b, both - first))
                .expect("a product is reached through its factors");
            (shares[2 * pair], shares[2 * pair + 1]) = (first, both - first);
        }
        for (component, mut share) in shape.plan.components.iter().zip(shares) {
            let mut node = shape.diagram.layers[component.end - 1].nodes.start as u32;
            for step in component.clone().rev() {
                let leads_here = |edge: &&Edge| {
                    let before = share.checked_sub(shape.shift(**edge));
                    edge.to == node
                        && before.is_some_and(|t| reaches(self.of_node[edge.from as usize], t))
                };
                let edge = *shape.edges(step).iter().find(leads_here).expect("the node is reached");
                trues_of_group[shape.plan.steps[step].group as usize] = edge.trues as usize;
                (node, share) = (edge.from, share - shape.shift(edge));
            }
        }
    }
}

impl<W: Real> Tables<W> {
    /// After a count that is not zero: sets the probability of the members of each group.
    pub(super) fn weigh(
        &mut self,
        shape: Shape,
        of_group: &mut [f64],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.finishing.clear();
        budget.extend(&mut self.finishing, self.reaching.len(), &W::zero())?;
        let root = self.root();
        self.finishing[root.entries()].copy_from_slice(&self.completions);
        of_group[FREE as usize] = shape.total.map_or(0.5, |total| {
            let mut split = Split::default();
            for trues in root.least..root.end {
                let mut mass = W::zero();
                mass.add_product(&self.reaching[root.at(trues)], &self.finishing[root.at(trues)]);
                split.add(mass, total.saturating_sub(trues).min(shape.free), shape.free);
            }
            split.probability()
        });

        let leaves = self.tree.len().div_ceil(2);
        for pair in (0..leaves - 1).rev() {
            let (a, b, product) =
                (self.tree[2 * pair], self.tree[2 * pair + 1], self.tree[leaves + pair]);
            let (factors, ahead) = self.finishing.split_at_mut(product.start);
            for (own, other) in [(a, b), (b, a)] {
                for (offset, ways) in self.reaching[other.entries()].iter().enumerate() {
                    let ahead = &ahead[offset..offset + own.len()];
                    add_multiple(&mut factors[own.entries()], ahead, ways, budget)?;
                }
            }
        }
        for step in (0..shape.plan.steps.len()).rev() {
            of_group[shape.plan.steps[step].group as usize] = self.retreat(shape, step, budget)?;
        }
        Ok(())
    }

    /// Carries the ways to finish back over one step, and gives the probability of its group.
    fn retreat(&mut self, shape: Shape, step: usize, budget: &mut Budget) -> Result<f64, Stop> {
        let (edges, step) = (shape.edges(step), &shape.plan.steps[step]);
        self.load_binomials(step, edges);
        let mut split = Split::default();
        for &edge in edges {
            let (from, to) = (self.of_node[edge.from as usize], self.of_node[edge.to as usize]);
            budget.tick(2 * from.len())?;
            let (earlier, ahead) =
                self.finishing.split_at_mut(to.at(from.least + shape.shift(edge)));
            let behind = earlier[from.entries()].iter_mut().zip(&self.reaching[from.entries()]);
            let mut mass = W::zero();
            for ((finishing, reaching), ahead) in behind.zip(ahead) {
                let mut ways = W::zero();
                ways.add_product(ahead, &self.binomials[edge.trues as usize]);
                finishing.add_product(&ways, &W::one());
                mass.add_product(&ways, reaching);
            }
            split.add(mass, edge.trues as usize, step.size as usize);
        }
        Ok(split.probability())
    }
}

/// Adds `terms * factor` to the first entries of `sums`.
#[inline]
fn add_multiple<W: Weight>(
    sums: &mut [W],
    terms: &[W],
    factor: &W,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (mut grown, mut handled) = (0, 0);
    for (sum, term) in sums.iter_mut().zip(terms) {
        let before = sum.heap_bytes();
        sum.add_product(term, factor);
        grown += sum.heap_bytes() - before;
        handled += sum.heap_bytes();
    }
    if grown > 0 {
        budget.reserve(grown)?;
    }
    budget.tick(terms.len() + handled)
}

/// The solutions in which a member of a group is true, and those in which it is false.
struct Split<W> {
    yes: W,
    no: W,
}

impl<W: Real> Default for Split<W> {
    fn default() -> Self {
        Self { yes: W::zero(), no: W::zero() }
    }
}

impl<W: Real> Split<W> {
    /// Adds `mass` solutions that make `trues` of `size` members true.
    fn add(&mut self, mass: W, trues: usize, size: usize) {
        for (side, members) in [(&mut self.yes, trues), (&mut self.no, size - trues)] {
            let mut factor = W::one();
            factor.scale(members, 1);
            side.add_product(&mass, &factor);
        }
    }

    /// Rounding never turns a doubt into a certainty.
    fn probability(&self) -> f64 {
        match (self.yes.is_zero(), self.no.is_zero()) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => self.yes.share(self.no).clamp(f64::MIN_POSITIVE, 1f64.next_down()),
        }
    }
}
