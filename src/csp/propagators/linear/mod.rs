//! A weighted sum lies between two numbers. `outside` has the opposite, and `sum` what they share.

mod outside;
mod sum;

use smallvec::SmallVec;

pub(in crate::csp) use outside::Outside;
pub(in crate::csp) use sum::{Sum, Term};
use sum::{divided, extent, gcd, scaled};

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Run, Store, Var};

/// From this many two-valued terms, keeping their totals beats adding them up each time.
const LONG: usize = 32;
/// A term that spans more than this is worth testing for divisibility, lest its bounds creep.
const HUGE: i64 = 1 << 12;

/// Bounds consistency. The variable of any condition ends the scope.
pub(in crate::csp) struct Linear {
    coefficients: SmallVec<[i64; 3]>,
    total: Run,
    /// Whether the sum can fall below the total, and rise above it.
    may_miss: (bool, bool),
    condition: Option<Literal>,
    running: Option<Box<Running>>,
}

/// The first terms, which have two values each. The state holds the bounds of their sum.
struct Running {
    /// The bounds of each before it is fixed.
    unfixed: Vec<Run>,
    widest: i64,
}

impl Linear {
    #[inline]
    pub(in crate::csp) fn new(sum: Sum, condition: Option<Literal>) -> (SmallVec<[Var; 8]>, Self) {
        let may_miss = sum.may_miss();
        let Sum { mut terms, total } = sum;
        let two_valued = terms.iter().filter(|term| term.is_two_valued()).count();
        let running = (two_valued >= LONG).then(|| {
            let (first, rest): (Vec<Term>, Vec<Term>) =
                terms.iter().partition(|t| t.is_two_valued());
            let unfixed: Vec<Run> = first.iter().map(|t| scaled(t.coefficient, t.bounds)).collect();
            let widest = unfixed.iter().fold(0, |widest, run| widest.max(run.1 - run.0));
            terms = first.into_iter().chain(rest).collect();
            Box::new(Running { unfixed, widest })
        });
        let coefficients = terms.iter().map(|term| term.coefficient).collect();
        let scope = terms.iter().map(|term| term.var).chain(condition.map(Literal::var)).collect();
        (scope, Self { coefficients, total, may_miss, condition, running })
    }

    /// Whether some multiple of the open terms' common factor makes up the total.
    #[cold]
    #[inline]
    fn is_divisible(&self, scope: &[Var], domains: &Domains) -> bool {
        let (mut known, mut factor) = (0, 0);
        for (&coefficient, &var) in self.coefficients.iter().zip(scope) {
            match domains.value(var) {
                Some(value) => known += coefficient * value,
                None => factor = gcd(coefficient, factor),
            }
        }
        let (low, high) = divided((self.total.0 - known, self.total.1 - known), factor.max(1));
        low <= high
    }
}

impl Propagator for Linear {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let is_required = self.condition.map_or(Some(true), |condition| store.truth(condition));
        if is_required == Some(false) {
            return Ok(());
        }
        let (mut low, mut high, mut untracked, mut widest_tracked) = (0, 0, 0, 0);
        if let Some(running) = &self.running {
            (low, high) = (store.state(0) as i64, store.state(1) as i64);
            (untracked, widest_tracked) = (running.unfixed.len(), running.widest.min(high - low));
        }
        let terms = |first: usize| self.coefficients[first..].iter().zip(&scope[first..]);
        let mut widest = widest_tracked;
        for (&coefficient, &var) in terms(untracked) {
            let term = scaled(coefficient, store.bounds(var));
            (low, high, widest) = (low + term.0, high + term.1, widest.max(term.1 - term.0));
        }

        // How far one term may rise above its least, and fall below its greatest.
        let (rise, fall) = (self.total.1 - low, high - self.total.0);
        let slack = rise.min(fall);
        if slack < 0 || self.total.0 > self.total.1 {
            return store.impose(!self.condition.ok_or(Conflict)?);
        }
        if widest <= slack || is_required.is_none() {
            return Ok(());
        }
        if widest > HUGE && self.may_miss == (true, true) && !self.is_divisible(scope, store) {
            return Err(Conflict);
        }
        for (&coefficient, &var) in terms(if widest_tracked > slack { 0 } else { untracked }) {
            let ((least, most), step) = (store.bounds(var), coefficient.abs());
            if step * (most - least) > slack {
                let (up, down) = if coefficient > 0 { (rise, fall) } else { (fall, rise) };
                let (up, down) = if step == 1 { (up, down) } else { (up / step, down / step) };
                store.between(var, most - down, least + up)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn wakes_on(&self, position: usize) -> Event {
        let Some(&coefficient) = self.coefficients.get(position) else {
            return self.condition.map_or(Event::Never, |condition| Event::refuting(!condition));
        };
        match self.may_miss {
            (true, true) => Event::Bounds,
            (_, may_exceed) if may_exceed == (coefficient > 0) => Event::Min,
            _ => Event::Max,
        }
    }

    #[inline]
    fn priority(&self) -> Priority {
        if self.coefficients.len() <= 3 { Priority::Early } else { Priority::Normal }
    }

    /// With one side only, it moves only the bounds that it does not read.
    #[inline]
    fn is_idempotent(&self) -> bool {
        self.may_miss != (true, true)
    }

    #[inline]
    fn initial_state(&self) -> Vec<u64> {
        let Some(running) = &self.running else { return Vec::new() };
        let sum = running.unfixed.iter().fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
        vec![sum.0 as u64, sum.1 as u64]
    }

    #[inline]
    fn follows_fixes(&self) -> bool {
        self.running.is_some()
    }

    #[inline]
    fn fixed(&self, scope: &[Var], position: usize, store: &mut Store) -> Result<(), Conflict> {
        if let Some(&(low, high)) = self.running.as_ref().and_then(|it| it.unfixed.get(position)) {
            let value = self.coefficients[position] * store.min(scope[position]);
            store.set_state(0, store.state(0).wrapping_add_signed(value - low));
            store.set_state(1, store.state(1).wrapping_add_signed(value - high));
        }
        Ok(())
    }

    /// Names the bounds that push the sum past the total, each as weak as the excess allows.
    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        if !self.condition.is_none_or(|condition| domains.holds(condition)) {
            return false;
        }
        self.condition.into_iter().for_each(|condition| reason.add(condition));
        let (low, high) = extent(&self.coefficients, scope, domains);
        let (sign, mut excess) = if low > self.total.1 {
            (1, low - self.total.1 - 1)
        } else {
            (-1, self.total.0 - high - 1)
        };
        if excess < 0 {
            return self.total.0 > self.total.1;
        }
        let mut needed: SmallVec<[(i64, Var); 16]> = SmallVec::new();
        for (&coefficient, &var) in self.coefficients.iter().zip(scope) {
            let factor = sign * coefficient;
            let gain =
                scaled(factor, domains.bounds(var)).0 - scaled(factor, reason.root.bounds(var)).0;
            if gain <= excess && !reason.is_subject(var) {
                excess -= gain;
            } else if factor != 0 {
                needed.push((factor, var));
            }
        }
        for (factor, var) in needed {
            let give =
                if excess == 0 || reason.is_subject(var) { 0 } else { excess / factor.abs() };
            excess -= give * factor.abs();
            if factor > 0 {
                reason.at_least(var, domains.min(var) - give);
            } else {
                reason.at_most(var, domains.max(var) + give);
            }
        }
        true
    }
}
