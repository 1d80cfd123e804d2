//! A weighted sum avoids a number, or a range of them.

use smallvec::SmallVec;

use super::sum::{Sum, divided, extent};
use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Run, Store, Var};

/// It waits until one variable is left. The variable of any condition ends the scope.
pub(in crate::csp) struct Outside {
    coefficients: Box<[i64]>,
    avoided: Run,
    condition: Option<Literal>,
}

impl Outside {
    #[inline]
    pub(in crate::csp) fn new(sum: &Sum, condition: Option<Literal>) -> (SmallVec<[Var; 8]>, Self) {
        let terms = || sum.terms.iter().filter(|term| term.coefficient != 0);
        let scope = terms().map(|term| term.var).chain(condition.map(Literal::var)).collect();
        let coefficients = terms().map(|term| term.coefficient).collect();
        (scope, Self { coefficients, avoided: sum.total, condition })
    }
}

impl Propagator for Outside {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let is_required = self.condition.map_or(Some(true), |condition| store.truth(condition));
        if is_required == Some(false) {
            return Ok(());
        }
        let (mut known, mut open) = (0, None);
        for (&coefficient, &var) in self.coefficients.iter().zip(scope) {
            match store.value(var) {
                Some(value) => known += coefficient * value,
                None if open.is_none() && is_required.is_some() => open = Some((coefficient, var)),
                None => return Ok(()),
            }
        }
        let (low, high) = (self.avoided.0 - known, self.avoided.1 - known);
        match open {
            Some((coefficient, var)) => store.cut(var, divided((low, high), coefficient)),
            None if low <= 0 && 0 <= high => store.impose(!self.condition.ok_or(Conflict)?),
            None => Ok(()),
        }
    }

    #[inline]
    fn wakes_on(&self, position: usize) -> Event {
        let condition = self.condition.filter(|_| position == self.coefficients.len());
        condition.map_or(Event::Fixed, |condition| Event::refuting(!condition))
    }

    #[inline]
    fn priority(&self) -> Priority {
        Priority::Early
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let (low, high) = extent(&self.coefficients, scope, domains);
        if !self.condition.is_none_or(|condition| domains.holds(condition))
            || low < self.avoided.0
            || high > self.avoided.1
        {
            return false;
        }
        self.condition.into_iter().for_each(|condition| reason.add(condition));
        for &var in &scope[..self.coefficients.len()] {
            reason.within(var, [domains.bounds(var)]);
        }
        true
    }
}
