//! A variable picks which of several others a result equals.

use crate::csp::propagator::Propagator;
use crate::csp::state::{Conflict, Domains, Literal, Reason, Run, Shape, Store, Var};

/// `scope[2..][scope[0] - first] == scope[1]`.
pub(in crate::csp) struct Element {
    pub(in crate::csp) first: i64,
}

impl Propagator for Element {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let (index, result, items) = (scope[0], scope[1], &scope[2..]);
        let item = |at: i64| items[(at - self.first) as usize];
        store.between(index, self.first, self.first + items.len() as i64 - 1)?;
        store.retain_by(index, |domains, at| domains.overlap(item(at), result, 0))?;

        let possible = store.values(index).map(item);
        if let Shape::Narrow { base } = store.shape(result) {
            let offered = possible.fold(0, |offered, item| offered | store.bits(item, base));
            store.retain_bits(result, base, offered)?;
        } else {
            let mut offered: Vec<Run> = possible.flat_map(|item| store.runs(item)).collect();
            offered.sort_unstable();
            store.keep_runs(result, &offered)?;
        }
        store.value(index).map_or(Ok(()), |only| store.keep_shared(item(only), result, 0))
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let (index, result, items) = (scope[0], scope[1], &scope[2..]);
        let known = reason.literals.len();
        for at in (self.first..).take(items.len()).filter(|&at| !domains.contains(index, at)) {
            reason.add(Literal::NotEqual(index, at));
        }
        reason.shorten(index, known);
        for (&item, _) in items.iter().zip(self.first..).filter(|it| domains.contains(index, it.1))
        {
            if domains.overlap(item, result, 0) {
                return false;
            }
            reason.apart(item, result, 0);
        }
        true
    }
}
