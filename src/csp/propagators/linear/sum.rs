//! A weighted sum in the form that its propagators read.

use smallvec::SmallVec;

use crate::csp::state::{Domains, Run, Var};

/// No sum passes this, so that adding two never overflows.
const REACH: i64 = 2 * Var::LIMIT;

#[derive(Clone, Copy)]
pub(in crate::csp) struct Term {
    pub(in crate::csp) coefficient: i64,
    pub(in crate::csp) var: Var,
    pub(in crate::csp) bounds: Run,
}

impl Term {
    #[inline]
    pub(super) fn is_two_valued(&self) -> bool {
        self.bounds.1 - self.bounds.0 <= 1
    }

    #[inline]
    fn is_wide(&self) -> bool {
        self.bounds.1 - self.bounds.0 >= 64
    }
}

/// The least and greatest products of `coefficient` and a value within `bounds`.
#[inline(always)]
pub(super) fn scaled(coefficient: i64, bounds: Run) -> Run {
    let (a, b) = (coefficient * bounds.0, coefficient * bounds.1);
    (a.min(b), a.max(b))
}

/// The least and greatest values of a whole sum.
#[inline]
pub(super) fn extent(coefficients: &[i64], scope: &[Var], domains: &Domains) -> Run {
    let terms = coefficients.iter().zip(scope).map(|(&it, &var)| scaled(it, domains.bounds(var)));
    terms.fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1))
}

#[inline]
pub(super) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// The values whose product with `factor`, which is not zero, lies in `low..=high`.
#[inline]
pub(super) fn divided((low, high): Run, factor: i64) -> Run {
    let (low, high, factor) = if factor > 0 { (low, high, factor) } else { (-high, -low, -factor) };
    (-(-low).div_euclid(factor), high.div_euclid(factor))
}

/// Terms, and a range that their sum is compared with.
#[derive(Clone)]
pub(in crate::csp) struct Sum {
    pub(in crate::csp) terms: SmallVec<[Term; 8]>,
    pub(in crate::csp) total: Run,
}

impl Sum {
    /// `None` if the sum could pass [`Var::LIMIT`] by much.
    #[inline]
    pub(in crate::csp) fn new(mut terms: SmallVec<[Term; 8]>, total: Run) -> Option<Self> {
        let reach = terms.iter().try_fold(0_i64, |reach, term| {
            let largest = term.bounds.0.abs().max(term.bounds.1.abs()).max(1);
            reach.checked_add(term.coefficient.checked_abs()?.checked_mul(largest)?)
        });
        reach.filter(|&reach| reach <= REACH)?;
        merge_wide_repeats(&mut terms);

        let clamp = |end: i64| end.clamp(-REACH - 1, REACH + 1);
        let factor = terms.iter().fold(0, |factor, term| gcd(term.coefficient, factor)).max(1);
        terms.iter_mut().for_each(|term| term.coefficient /= factor);
        Some(Self { terms, total: divided((clamp(total.0), clamp(total.1)), factor) })
    }

    /// Whether the declared bounds let the sum fall below the range, and rise above it.
    #[inline]
    pub(in crate::csp) fn may_miss(&self) -> (bool, bool) {
        let terms = self.terms.iter().map(|term| scaled(term.coefficient, term.bounds));
        let (low, high) = terms.fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
        (low < self.total.0, high > self.total.1)
    }

    /// The same sum compared with everything outside the range, if that is a range too.
    #[inline]
    pub(in crate::csp) fn complement(&self) -> Option<Self> {
        let total = match self.may_miss() {
            (true, true) => return None,
            (true, false) => (-REACH - 1, self.total.0 - 1),
            (false, _) => (self.total.1 + 1, REACH + 1),
        };
        Some(Self { terms: self.terms.clone(), total })
    }
}

/// Bounds reasoning on `x - x` moves one value at a time, which only a wide domain makes slow.
#[inline]
fn merge_wide_repeats(terms: &mut SmallVec<[Term; 8]>) {
    let wide = terms.iter().enumerate().filter(|(_, term)| term.is_wide());
    let mut places: SmallVec<[_; 8]> = wide.map(|(at, term)| (term.var, at)).collect();
    places.sort_unstable();
    for pair in places.windows(2).rev().filter(|pair| pair[0].0 == pair[1].0) {
        terms[pair[0].1].coefficient += std::mem::take(&mut terms[pair[1].1].coefficient);
    }
}
