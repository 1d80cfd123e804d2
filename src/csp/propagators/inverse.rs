//! Two lists of variables are inverse permutations.

use crate::csp::propagator::Propagator;
use crate::csp::state::{Conflict, Domains, Literal, Reason, Store, Var};

/// The scope is the two lists, of equal length.
pub(in crate::csp) struct Inverse {
    /// The number of each list's first position, which the other list's values count from.
    pub(in crate::csp) firsts: [i64; 2],
}

/// A list, and the number of its first position.
type Side<'a> = (&'a [Var], i64);

impl Inverse {
    #[inline]
    fn both_ways<'a>(&self, scope: &'a [Var]) -> [(Side<'a>, Side<'a>); 2] {
        let (f, g) = scope.split_at(scope.len() / 2);
        let (f, g) = ((f, self.firsts[0]), (g, self.firsts[1]));
        [(f, g), (g, f)]
    }
}

impl Propagator for Inverse {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        for ((own, own_first), (others, first)) in self.both_ways(scope) {
            let partner = |value: i64| others[(value - first) as usize];
            for (&var, position) in own.iter().zip(own_first..) {
                store.between(var, first, first + others.len() as i64 - 1)?;
                if !store.is_fixed(var) {
                    store.retain_by(var, |domains, value| {
                        domains.contains(partner(value), position)
                    })?;
                }
                if let Some(value) = store.value(var) {
                    store.assign(partner(value), position)?;
                }
            }
        }
        Ok(())
    }

    /// Finds a variable of which no value points back to it.
    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        for ((own, own_first), (others, first)) in self.both_ways(scope) {
            let end = first + others.len() as i64 - 1;
            for (&var, position) in own.iter().zip(own_first..) {
                let (least, most) = domains.bounds(var);
                let partners = || domains.values(var).map(|value| others[(value - first) as usize]);
                if first <= least
                    && most <= end
                    && partners().all(|partner| !domains.contains(partner, position))
                {
                    reason.add_domain(var);
                    partners().for_each(|partner| reason.add(Literal::NotEqual(partner, position)));
                    return true;
                }
            }
        }
        false
    }
}
