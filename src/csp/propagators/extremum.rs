//! A result is the greatest, or the least, of several variables.

use crate::csp::propagator::Propagator;
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Run, Store, Var};

/// `scope[0]` is the greatest of the others. A minimum is the same with every value negated.
pub(in crate::csp) struct Extremum {
    pub(in crate::csp) is_minimum: bool,
}

impl Extremum {
    #[inline]
    fn bounds(&self, domains: &Domains, var: Var) -> Run {
        let (least, most) = domains.bounds(var);
        if self.is_minimum { (-most, -least) } else { (least, most) }
    }

    #[inline]
    fn at_least(&self, var: Var, value: i64) -> Literal {
        if self.is_minimum { Literal::AtMost(var, -value) } else { Literal::AtLeast(var, value) }
    }

    #[inline]
    fn at_most(&self, var: Var, value: i64) -> Literal {
        !self.at_least(var, value + 1)
    }
}

impl Propagator for Extremum {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let (result, vars) = (scope[0], &scope[1..]);
        let bounds = vars.iter().map(|&var| self.bounds(store, var));
        let (low, high) = bounds.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).ok_or(Conflict)?;
        store.impose(self.at_least(result, low))?;
        store.impose(self.at_most(result, high))?;
        let (least, most) = self.bounds(store, result);
        if high > most {
            vars.iter().try_for_each(|&var| store.impose(self.at_most(var, most)))?;
        }
        let mut able = vars.iter().filter(|&&var| self.bounds(store, var).1 >= least);
        match (able.next(), able.next()) {
            (Some(&only), None) => store.impose(self.at_least(only, least)),
            _ => Ok(()),
        }
    }

    #[inline]
    fn wakes_on(&self, _: usize) -> Event {
        Event::Bounds
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let (result, vars) = (scope[0], &scope[1..]);
        let (least, most) = self.bounds(domains, result);
        if let Some(&above) = vars.iter().find(|&&var| self.bounds(domains, var).0 > most) {
            reason.add(self.at_most(result, most));
            reason.add(self.at_least(above, most + 1));
        } else if vars.iter().all(|&var| self.bounds(domains, var).1 < least) {
            reason.add(self.at_least(result, least));
            for &var in vars {
                reason.add(self.at_most(var, least - 1));
            }
        } else {
            return false;
        }
        true
    }
}
