//! A variable tells how many others take one value.

use crate::csp::propagator::Propagator;
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Store, Var};

/// `scope[0]` of the others equal `value`.
pub(in crate::csp) struct Count {
    pub(in crate::csp) value: i64,
}

impl Count {
    /// How many of `vars` must take the value, and how many may.
    #[inline]
    fn range(&self, vars: &[Var], domains: &Domains) -> (i64, i64) {
        let candidates = vars.iter().filter(|&&var| domains.contains(var, self.value));
        candidates
            .fold((0, 0), |(must, may), &var| (must + i64::from(domains.is_fixed(var)), may + 1))
    }
}

impl Propagator for Count {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let (total, vars, value) = (scope[0], &scope[1..], self.value);
        let (certain, possible) = self.range(vars, store);
        store.between(total, certain, possible)?;
        let (no_more, all_needed) = (store.max(total) == certain, store.min(total) == possible);
        if no_more || all_needed {
            for &var in vars {
                if store.contains(var, value) && !store.is_fixed(var) {
                    if no_more { store.remove(var, value)? } else { store.assign(var, value)? }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn wakes_on(&self, position: usize) -> Event {
        if position == 0 { Event::Bounds } else { Event::Domain }
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let (total, vars) = (scope[0], &scope[1..]);
        let ((certain, possible), (least, most)) =
            (self.range(vars, domains), domains.bounds(total));
        let (fact, needed): (fn(_, _) -> _, _) = if certain > most {
            reason.at_most(total, most);
            (Literal::Equal, most + 1)
        } else if possible < least {
            reason.at_least(total, least);
            (Literal::NotEqual, vars.len() as i64 - least + 1)
        } else if domains.next_value(total, certain).is_none_or(|next| next > possible) {
            reason.lacks(total, (certain, possible));
            for literal in vars.iter().map(|&var| Literal::Equal(var, self.value)) {
                if let Some(is_equal) = domains.truth(literal) {
                    reason.add(if is_equal { literal } else { !literal });
                }
            }
            return true;
        } else {
            return false;
        };
        let facts = vars.iter().map(|&var| fact(var, self.value)).filter(|&it| domains.holds(it));
        facts.take(needed.max(0) as usize).for_each(|literal| reason.add(literal));
        true
    }
}
