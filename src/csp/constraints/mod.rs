//! The constraints that a builder can post: `arithmetic` has comparisons, sums and logic, `globals`
//! those over sequences, graphs and tasks, and this file the rest.

mod arithmetic;
mod globals;

use super::builder::ModelBuilder;
use super::error::ModelError;
use super::network::ConstraintId;
use super::propagator::Propagator;
use super::propagators::{AllDifferent, Count, Element, Rule, Strength, Table};
use super::state::{Var, is_within_limit};

impl ModelBuilder {
    /// No two of `vars` are equal.
    #[inline]
    pub fn all_different(&mut self, vars: &[Var], strength: Strength) -> ConstraintId {
        self.attach_all_different(vars, Vec::new(), strength);
        self.finish()
    }

    /// No two of the sums `var + offset` are equal.
    pub fn all_different_offsets(
        &mut self,
        terms: impl IntoIterator<Item = (Var, i64)>,
        strength: Strength,
    ) -> ConstraintId {
        let (vars, offsets): (Vec<Var>, Vec<i64>) = terms.into_iter().unzip();
        if !offsets.iter().copied().all(is_within_limit) {
            return self.reject(ModelError::Overflow);
        }
        self.attach_all_different(&vars, offsets, strength);
        self.finish()
    }

    #[inline]
    fn attach_all_different(&mut self, vars: &[Var], offsets: Vec<i64>, strength: Strength) {
        let bounds = vars.iter().map(|&var| self.bounds(var));
        let rule = AllDifferent::new(offsets, strength, bounds, self.memos);
        self.memos += u32::from(matches!(strength, Strength::Bounds | Strength::Domain));
        self.attach(vars, Rule::AllDifferent(rule));
    }

    /// Exactly `total` of `vars` equal `value`.
    #[inline]
    pub fn count(&mut self, vars: &[Var], value: i64, total: Var) -> ConstraintId {
        self.add(&[&[total], vars].concat(), Rule::other(Count { value }))
    }

    /// `items[index] == result`, counting from zero.
    #[inline]
    pub fn element(&mut self, items: &[Var], index: Var, result: Var) -> ConstraintId {
        self.element_from(items, 0, index, result)
    }

    /// `items[index - first] == result`: [`element`](Self::element), counting from `first`.
    #[inline]
    pub fn element_from(
        &mut self,
        items: &[Var],
        first: i64,
        index: Var,
        result: Var,
    ) -> ConstraintId {
        if !is_within_limit(first) {
            return self.reject(ModelError::Overflow);
        }
        self.add(&[&[index, result], items].concat(), Rule::other(Element { first }))
    }

    /// `values[index - first] == result`, for a list of numbers. Each call makes a [`Table`], so to
    /// look up one long list many times, make that yourself and share it.
    #[inline]
    pub fn lookup(&mut self, values: &[i64], first: i64, index: Var, result: Var) -> ConstraintId {
        if !is_within_limit(first) {
            return self.reject(ModelError::Overflow);
        }
        self.table(
            &[index, result],
            &Table::new(values.iter().zip(first..).map(|(&value, at)| [at, value])),
        )
    }

    /// The values of `vars` form a row of `table`. One table can serve many constraints.
    #[inline]
    pub fn table(&mut self, vars: &[Var], table: &Table) -> ConstraintId {
        if !table.fits(vars.len()) {
            return self.reject(ModelError::Arity);
        }
        let rule = table
            .pairs()
            .map_or_else(|| Rule::other(table.compact()), |it| Rule::Pairs(it.clone()));
        self.add(vars, rule)
    }

    /// `holds(x, y)`. It is asked now about every pair of values, of which there may be 2^24.
    pub fn relation(
        &mut self,
        x: Var,
        y: Var,
        mut holds: impl FnMut(i64, i64) -> bool,
    ) -> ConstraintId {
        let (Some(xs), Some(ys)) = (self.runs(x), self.runs(y)) else {
            return self.reject(ModelError::ForeignVariable);
        };
        let size = |runs: &[(i64, i64)]| runs.iter().map(|run| run.1 - run.0 + 1).sum::<i64>();
        if size(&xs).saturating_mul(size(&ys)) > 1 << 24 {
            return self.reject(ModelError::RelationTooLarge);
        }
        let [xs, ys] = [&xs, &ys].map(|runs| runs.iter().flat_map(|&(first, last)| first..=last));
        let pairs = xs.flat_map(|a| ys.clone().map(move |b| [a, b]));
        self.table(&[x, y], &Table::new(pairs.filter(|&[a, b]| holds(a, b))))
    }

    /// A rule of your own, run on `scope` whenever one of those variables changes.
    pub fn post(&mut self, scope: &[Var], propagator: impl Propagator + 'static) -> ConstraintId {
        self.add(scope, Rule::other(propagator))
    }
}
