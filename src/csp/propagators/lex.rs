//! One list of variables comes before another in lexicographic order.

use crate::csp::propagator::Propagator;
use crate::csp::state::{Conflict, Domains, Event, Reason, Store, Var};

/// The scope is the pairs `x[i], y[i]` in order.
pub(in crate::csp) struct Lex {
    pub(in crate::csp) is_strict: bool,
}

impl Lex {
    /// If `pairs` must be out of order, how many of them show it.
    #[inline]
    fn disorder(&self, pairs: &[[Var; 2]], domains: &Domains) -> Option<usize> {
        let gaps = pairs.iter().map(|&[x, y]| domains.min(x) - domains.max(y));
        match gaps.enumerate().find(|&(_, gap)| gap != 0) {
            Some((at, gap)) => (gap > 0).then_some(at + 1),
            None => self.is_strict.then_some(pairs.len()),
        }
    }
}

impl Propagator for Lex {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let pairs = scope.as_chunks().0;
        for (at, &[x, y]) in pairs.iter().enumerate() {
            let is_tied = store.min(x) >= store.max(y);
            let gap = i64::from(!is_tied && self.disorder(&pairs[at + 1..], store).is_some());
            store.at_most(x, store.max(y) - gap)?;
            store.at_least(y, store.min(x) + gap)?;
            if !is_tied {
                return Ok(());
            }
        }
        if self.is_strict { Err(Conflict) } else { Ok(()) }
    }

    #[inline]
    fn wakes_on(&self, position: usize) -> Event {
        if position.is_multiple_of(2) { Event::Min } else { Event::Max }
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let pairs = scope.as_chunks().0;
        let Some(count) = self.disorder(pairs, domains) else { return false };
        for &[x, y] in &pairs[..count] {
            let most = domains.max(y);
            reason.at_most(y, most);
            reason.at_least(x, domains.min(x).min(most + 1));
        }
        true
    }
}
