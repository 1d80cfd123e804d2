//! The constraints that a builder can post.

use std::ops::RangeBounds;

use super::builder::{ends, is_within_limit};
use super::propagators::{AllDifferent, Linear, Rule, Term};
use super::{ConstraintId, ModelBuilder, ModelError, Propagator, Strength, Table, Var};

impl ModelBuilder {
    /// `x == y`.
    pub fn equal(&mut self, x: Var, y: Var) -> ConstraintId {
        self.equal_offset(x, y, 0)
    }

    /// `x == y + offset`.
    pub fn equal_offset(&mut self, x: Var, y: Var, offset: i64) -> ConstraintId {
        if !is_within_limit(offset) {
            return self.reject(ModelError::Overflow);
        }
        self.add(&[x, y], Rule::Equal { offset })
    }

    /// `x != y`.
    pub fn not_equal(&mut self, x: Var, y: Var) -> ConstraintId {
        self.all_different(&[x, y], Strength::Value)
    }

    /// `x != y + offset`.
    pub fn not_equal_offset(&mut self, x: Var, y: Var, offset: i64) -> ConstraintId {
        self.all_different_offsets([(x, 0), (y, offset)], Strength::Value)
    }

    /// `x < y`.
    pub fn less(&mut self, x: Var, y: Var) -> ConstraintId {
        self.linear([(1, x), (-1, y)], ..0)
    }

    /// `x <= y`.
    pub fn less_or_equal(&mut self, x: Var, y: Var) -> ConstraintId {
        self.linear([(1, x), (-1, y)], ..=0)
    }

    /// No two of `vars` are equal.
    pub fn all_different(&mut self, vars: &[Var], strength: Strength) -> ConstraintId {
        self.different(vars, Vec::new(), strength)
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
        self.different(&vars, offsets, strength)
    }

    fn different(&mut self, vars: &[Var], offsets: Vec<i64>, strength: Strength) -> ConstraintId {
        let rule = AllDifferent::new(offsets, strength, vars.iter().map(|&var| self.bounds(var)));
        self.add(vars, Rule::AllDifferent(rule))
    }

    /// The sum of `vars` lies in `total`: `3..=3` for exactly three, `..=3` for at most three.
    pub fn sum(&mut self, vars: &[Var], total: impl RangeBounds<i64>) -> ConstraintId {
        self.linear(vars.iter().map(|&var| (1, var)), total)
    }

    /// The sum of the products `coefficient * var` lies in `total`. To equate it with a variable,
    /// add that variable with the coefficient -1 and make the total `0..=0`.
    ///
    /// It narrows bounds. A long sum of booleans costs constant time for each one that is fixed.
    pub fn linear(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        total: impl RangeBounds<i64>,
    ) -> ConstraintId {
        let term = |(coefficient, var)| Term { coefficient, var, bounds: self.bounds(var) };
        match Linear::new(terms.into_iter().map(term).collect(), ends(&total)) {
            Some((scope, rule)) => self.add(&scope, Rule::Linear(rule)),
            None => self.reject(ModelError::Overflow),
        }
    }

    /// Exactly `total` of `vars` equal `value`.
    pub fn count(&mut self, vars: &[Var], value: i64, total: Var) -> ConstraintId {
        self.add(&[&[total], vars].concat(), Rule::Count { value })
    }

    /// `items[index] == result`, counting from zero.
    pub fn element(&mut self, items: &[Var], index: Var, result: Var) -> ConstraintId {
        self.add(&[&[index, result], items].concat(), Rule::Element)
    }

    /// The values of `vars` form a row of `table`. One table can serve many constraints.
    #[inline]
    pub fn table(&mut self, vars: &[Var], table: &Table) -> ConstraintId {
        if !table.fits(vars.len()) {
            return self.reject(ModelError::Arity);
        }
        self.add(vars, Rule::Table(table.clone()))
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
        self.add(scope, Rule::Custom(Box::new(propagator)))
    }
}
