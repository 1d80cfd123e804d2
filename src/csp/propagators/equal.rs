//! One variable equals another plus an offset.

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Store, Var};

/// `scope[0] == scope[1] + offset`, if the condition holds. Its variable ends the scope.
pub(in crate::csp) struct Equal {
    pub(in crate::csp) offset: i64,
    pub(in crate::csp) condition: Option<Literal>,
}

impl Propagator for Equal {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let (x, y) = (scope[0], scope[1]);
        if let Some(condition) = self.condition {
            match store.truth(condition) {
                Some(true) => {}
                None if !store.overlap(x, y, self.offset) => return store.impose(!condition),
                _ => return Ok(()),
            }
        }
        if x == y && self.offset != 0 {
            return Err(Conflict);
        }
        store.keep_shared(x, y, self.offset)?;
        store.keep_shared(y, x, -self.offset)
    }

    #[inline]
    fn wakes_on(&self, position: usize) -> Event {
        self.condition.filter(|_| position == 2).map_or(Event::Domain, |it| Event::refuting(!it))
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
        if !self.condition.is_none_or(|condition| domains.holds(condition))
            || domains.overlap(scope[0], scope[1], self.offset)
        {
            return false;
        }
        self.condition.into_iter().for_each(|condition| reason.add(condition));
        reason.apart(scope[0], scope[1], self.offset);
        true
    }
}
