//! At least one of some literals holds.

use smallvec::SmallVec;

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Store, Var};

/// Its scope is the variable of each literal.
#[derive(Clone)]
pub(in crate::csp) struct Clause(pub(in crate::csp) SmallVec<[Literal; 2]>);

impl Propagator for Clause {
    #[inline]
    fn propagate(&self, _: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let mut last_hope = None;
        for &literal in &self.0 {
            match store.truth(literal) {
                Some(false) => {}
                None if last_hope.is_none() => last_hope = Some(literal),
                _ => return Ok(()),
            }
        }
        store.impose(last_hope.ok_or(Conflict)?)
    }

    #[inline]
    fn wakes_on(&self, position: usize) -> Event {
        Event::refuting(self.0[position])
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
    fn explain(&self, _: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let is_refuted = self.0.iter().all(|&literal| domains.holds(!literal));
        if is_refuted {
            self.0.iter().for_each(|&literal| reason.add(!literal));
        }
        is_refuted
    }
}
