//! Absolute values, products, quotients and remainders.

use smallvec::SmallVec;

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Event, Reason, Run, Shape, Store, Var};

/// `|scope[0]| == scope[1]`, with domain consistency.
pub(in crate::csp) struct Abs;

/// The values of `var` and their negations, sorted by their first values.
#[inline]
fn mirrored(domains: &Domains, var: Var) -> SmallVec<[Run; 8]> {
    let mut runs: SmallVec<_> = domains.runs(var).flat_map(|(a, b)| [(a, b), (-b, -a)]).collect();
    runs.sort_unstable();
    runs
}

impl Propagator for Abs {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        store.at_least(scope[1], 0)?;
        for (to, from) in [(scope[1], scope[0]), (scope[0], scope[1])] {
            if let Shape::Narrow { base } = store.shape(to) {
                let negated = store.bits(from, -base - 63).reverse_bits();
                store.retain_bits(to, base, store.bits(from, base) | negated)?;
            } else {
                store.keep_runs(to, &mirrored(store, from))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn priority(&self) -> Priority {
        Priority::Early
    }

    #[inline]
    fn is_idempotent(&self) -> bool {
        true
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let [x, y] = if reason.is_subject(scope[1]) { [1, 0] } else { [0, 1] }.map(|at| scope[at]);
        let images = mirrored(domains, x);
        if images.iter().any(|run| domains.next_value(y, run.0).is_some_and(|next| next <= run.1)) {
            return false;
        }
        reason.add_domain(x);
        images.into_iter().for_each(|run| reason.lacks(y, run));
        true
    }
}

/// `scope[0]` combined with `scope[1]` is `scope[2]`, by interval arithmetic. Division rounds toward
/// zero.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::csp) enum Arithmetic {
    Times,
    Divide,
    Remainder,
}

/// Wide enough for any product of two values.
type Interval = (i128, i128);

const EMPTY: Interval = (i128::MAX, i128::MIN);

#[inline]
fn is_empty(interval: Interval) -> bool {
    interval.0 > interval.1
}

#[inline]
fn meet(a: Interval, b: Interval) -> Interval {
    (a.0.max(b.0), a.1.min(b.1))
}

/// The magnitudes of the values of `interval` that have this sign, counting zero as positive.
#[inline]
fn magnitudes((low, high): Interval, sign: i128) -> Interval {
    if sign > 0 { (low.max(0), high) } else { ((-high).max(1), -low) }
}

#[inline]
fn signed((low, high): Interval, sign: i128) -> Interval {
    if sign > 0 { (low, high) } else { (-high, -low) }
}

impl Arithmetic {
    /// Narrows three intervals, by taking each pair of signs in turn. They are empty if none fits.
    #[inline]
    fn narrow(self, [x, y, z]: [Interval; 3]) -> [Interval; 3] {
        let mut hull = [EMPTY; 3];
        for (x_sign, y_sign) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let z_sign = if self == Self::Remainder { x_sign } else { x_sign * y_sign };
            let z = meet(signed(z, z_sign), (0, i128::MAX));
            let case = self.narrow_magnitudes(magnitudes(x, x_sign), magnitudes(y, y_sign), z);
            for ((hull, part), sign) in
                hull.iter_mut().zip(case.into_iter().flatten()).zip([x_sign, y_sign, z_sign])
            {
                let part = signed(part, sign);
                *hull = (hull.0.min(part.0), hull.1.max(part.1));
            }
        }
        hull
    }

    /// The same, where nothing is negative.
    #[inline]
    fn narrow_magnitudes(self, x: Interval, y: Interval, z: Interval) -> Option<[Interval; 3]> {
        let within = |a, b| Some(meet(a, b)).filter(|&both| !is_empty(both));
        let (x, z) = (within(x, x)?, within(z, z)?);
        let y = within(y, ((self != Self::Times).into(), i128::MAX))?;
        Some(match self {
            Self::Times => {
                let z = within(z, (x.0 * y.0, x.1 * y.1))?;
                let factor = |other: Interval| {
                    let least = (z.0 + other.1.max(1) - 1) / other.1.max(1);
                    (least, z.1.checked_div(other.0).unwrap_or(i128::MAX))
                };
                [within(x, factor(y))?, within(y, factor(x))?, z]
            }
            Self::Divide => {
                let z = within(z, (x.0 / y.1, x.1 / y.0))?;
                let divisor = (x.0 / (z.1 + 1) + 1, x.1.checked_div(z.0).unwrap_or(i128::MAX));
                [within(x, (y.0 * z.0, y.1 * (z.1 + 1) - 1))?, within(y, divisor)?, z]
            }
            Self::Remainder => {
                let mut z = within(z, (0, x.1.min(y.1 - 1)))?;
                let (fewest, most) = (x.0 / y.1, x.1 / y.0);
                if fewest == most {
                    z = within(z, (x.0 - most * y.1, x.1 - most * y.0))?;
                }
                let dividend = (fewest * y.0 + z.0, most * y.1 + z.1);
                [within(x, dividend)?, within(y, (z.0 + 1, i128::MAX))?, z]
            }
        })
    }
}

#[inline]
fn intervals(scope: &[Var], domains: &Domains) -> [Interval; 3] {
    [0, 1, 2].map(|at| domains.bounds(scope[at])).map(|(least, most)| (least.into(), most.into()))
}

impl Propagator for Arithmetic {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        if *self != Self::Times {
            store.remove(scope[1], 0)?;
        }
        let narrowed = self.narrow(intervals(scope, store));
        if is_empty(narrowed[0]) {
            return Err(Conflict);
        }
        let mut pairs = scope.iter().zip(narrowed);
        pairs.try_for_each(|(&var, (low, high))| store.between(var, low as i64, high as i64))
    }

    #[inline]
    fn wakes_on(&self, _: usize) -> Event {
        Event::Bounds
    }

    /// Gives up each of the six bounds in turn, if the rest still leave no solution.
    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let is_refuted = |intervals| is_empty(self.narrow(intervals)[0]);
        let (mut kept, root) = (intervals(scope, domains), intervals(scope, reason.root));
        if !is_refuted(kept) {
            return false;
        }
        for at in 0..3 {
            for is_upper in [false, true] {
                let mut wider = kept;
                wider[at] =
                    if is_upper { (kept[at].0, root[at].1) } else { (root[at].0, kept[at].1) };
                if wider != kept && !reason.is_subject(scope[at]) && is_refuted(wider) {
                    kept = wider;
                }
            }
            reason.at_least(scope[at], kept[at].0 as i64);
            reason.at_most(scope[at], kept[at].1 as i64);
        }
        true
    }
}
