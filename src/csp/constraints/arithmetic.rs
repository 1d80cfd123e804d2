//! Comparisons, sums, arithmetic and logic.

use std::ops::RangeBounds;

use smallvec::SmallVec;

use crate::csp::builder::{ModelBuilder, ends};
use crate::csp::error::ModelError;
use crate::csp::network::ConstraintId;
use crate::csp::propagators::{
    Abs, Arithmetic, Clause, Equal, Extremum, Linear, Outside, Rule, Strength, Sum, Term,
};
use crate::csp::state::{Literal, Var, is_within_limit};

impl ModelBuilder {
    /// `x == y`.
    #[inline]
    pub fn equal(&mut self, x: Var, y: Var) -> ConstraintId {
        self.equal_offset(x, y, 0)
    }

    /// `x == y + offset`.
    #[inline]
    pub fn equal_offset(&mut self, x: Var, y: Var, offset: i64) -> ConstraintId {
        if !is_within_limit(offset) {
            return self.reject(ModelError::Overflow);
        }
        self.add(&[x, y], Rule::other(Equal { offset, condition: None }))
    }

    /// `x != y`.
    #[inline]
    pub fn not_equal(&mut self, x: Var, y: Var) -> ConstraintId {
        self.all_different(&[x, y], Strength::Value)
    }

    /// `x != y + offset`.
    #[inline]
    pub fn not_equal_offset(&mut self, x: Var, y: Var, offset: i64) -> ConstraintId {
        self.all_different_offsets([(x, 0), (y, offset)], Strength::Value)
    }

    /// `x < y`.
    #[inline]
    pub fn less(&mut self, x: Var, y: Var) -> ConstraintId {
        self.linear([(1, x), (-1, y)], ..0)
    }

    /// `x <= y`.
    #[inline]
    pub fn less_or_equal(&mut self, x: Var, y: Var) -> ConstraintId {
        self.linear([(1, x), (-1, y)], ..=0)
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
        self.with_sum(terms, total, |builder, sum| builder.attach_inside(sum, None))
    }

    /// The sum is not `value`.
    pub fn linear_not_equal(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        value: i64,
    ) -> ConstraintId {
        self.with_sum(terms, value..=value, |builder, sum| builder.attach_outside(&sum, None))
    }

    /// At least one of `literals` holds.
    #[doc(alias = "or", alias = "disjunction")]
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) -> ConstraintId {
        self.attach_clause(literals);
        self.finish()
    }

    /// Both literals hold, or neither does.
    #[doc(alias = "reify")]
    #[inline]
    pub fn equivalent(&mut self, a: Literal, b: Literal) -> ConstraintId {
        self.attach_clause([!a, b]);
        self.clause([a, !b])
    }

    /// If `condition` holds, the sum lies in `total`. This is half reification: nothing follows from a
    /// condition that is false.
    ///
    /// ```
    /// use statewalk::csp::Model;
    ///
    /// // Two jobs of three and five hours, in either order.
    /// let mut builder = Model::builder();
    /// let (a, b, a_first) = (builder.int(1..=6), builder.int(0..=3), builder.bool());
    /// builder.linear_if(a_first.into(), [(1, b), (-1, a)], 3..);
    /// builder.linear_if(!a_first, [(1, a), (-1, b)], 5..);
    /// assert_eq!(builder.build()?.propagated().unwrap().value(a_first), Some(0));
    /// # Ok::<(), statewalk::csp::ModelError>(())
    /// ```
    #[doc(alias = "implies")]
    pub fn linear_if(
        &mut self,
        condition: Literal,
        terms: impl IntoIterator<Item = (i64, Var)>,
        total: impl RangeBounds<i64>,
    ) -> ConstraintId {
        self.with_sum(terms, total, |builder, sum| builder.attach_inside(sum, Some(condition)))
    }

    /// `condition` holds exactly if the sum lies in `total`.
    #[doc(alias = "reify")]
    pub fn linear_iff(
        &mut self,
        condition: Literal,
        terms: impl IntoIterator<Item = (i64, Var)>,
        total: impl RangeBounds<i64>,
    ) -> ConstraintId {
        self.with_sum(terms, total, |builder, sum| {
            builder.attach_outside(&sum, Some(!condition));
            builder.attach_inside(sum, Some(condition));
        })
    }

    /// If `condition` holds, the sum is not `value`.
    pub fn linear_not_equal_if(
        &mut self,
        condition: Literal,
        terms: impl IntoIterator<Item = (i64, Var)>,
        value: i64,
    ) -> ConstraintId {
        self.with_sum(terms, value..=value, |builder, sum| {
            builder.attach_outside(&sum, Some(condition));
        })
    }

    /// If `condition` holds, `x == y`.
    #[inline]
    pub fn equal_if(&mut self, condition: Literal, x: Var, y: Var) -> ConstraintId {
        self.add(
            &[x, y, condition.var()],
            Rule::other(Equal { offset: 0, condition: Some(condition) }),
        )
    }

    /// `condition` holds exactly if `x == y`.
    #[inline]
    pub fn equal_iff(&mut self, condition: Literal, x: Var, y: Var) -> ConstraintId {
        self.attach(
            &[x, y, condition.var()],
            Rule::other(Equal { offset: 0, condition: Some(condition) }),
        );
        self.linear_not_equal_if(!condition, [(1, x), (-1, y)], 0)
    }

    /// `|x| == result`.
    #[inline]
    pub fn abs(&mut self, x: Var, result: Var) -> ConstraintId {
        self.add(&[x, result], Rule::other(Abs))
    }

    /// `result` is the least of `vars`. An empty list leaves no solution.
    #[inline]
    pub fn minimum(&mut self, vars: &[Var], result: Var) -> ConstraintId {
        self.add(&[&[result], vars].concat(), Rule::other(Extremum { is_minimum: true }))
    }

    /// `result` is the greatest of `vars`. An empty list leaves no solution.
    #[inline]
    pub fn maximum(&mut self, vars: &[Var], result: Var) -> ConstraintId {
        self.add(&[&[result], vars].concat(), Rule::other(Extremum { is_minimum: false }))
    }

    /// `x * y == result`.
    #[inline]
    pub fn times(&mut self, x: Var, y: Var, result: Var) -> ConstraintId {
        self.add(&[x, y, result], Rule::other(Arithmetic::Times))
    }

    /// `x / y == result`, rounded toward zero as in Rust. `y` is not zero.
    #[inline]
    pub fn divide(&mut self, x: Var, y: Var, result: Var) -> ConstraintId {
        self.add(&[x, y, result], Rule::other(Arithmetic::Divide))
    }

    /// `x % y == result`, which has the sign of `x` as in Rust. `y` is not zero.
    #[doc(alias = "mod")]
    #[inline]
    pub fn remainder(&mut self, x: Var, y: Var, result: Var) -> ConstraintId {
        self.add(&[x, y, result], Rule::other(Arithmetic::Remainder))
    }

    pub(super) fn attach_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let clause = Clause(literals.into_iter().collect());
        let scope: SmallVec<[Var; 8]> = clause.0.iter().map(|literal| literal.var()).collect();
        self.attach(&scope, Rule::Clause(clause));
    }

    /// Lets `attach` make one constraint of the sum, unless it could overflow.
    fn with_sum(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        total: impl RangeBounds<i64>,
        attach: impl FnOnce(&mut Self, Sum),
    ) -> ConstraintId {
        let term = |(coefficient, var)| Term { coefficient, var, bounds: self.bounds(var) };
        let Some(sum) = Sum::new(terms.into_iter().map(term).collect(), ends(&total)) else {
            return self.reject(ModelError::Overflow);
        };
        attach(self, sum);
        self.finish()
    }

    #[inline]
    fn attach_inside(&mut self, sum: Sum, condition: Option<Literal>) {
        let (scope, linear) = Linear::new(sum, condition);
        self.attach(&scope, Rule::other(linear));
    }

    #[inline]
    fn attach_outside(&mut self, sum: &Sum, condition: Option<Literal>) {
        if let Some(complement) = sum.complement() {
            return self.attach_inside(complement, condition);
        }
        let (scope, outside) = Outside::new(sum, condition);
        self.attach(&scope, Rule::other(outside));
    }
}
