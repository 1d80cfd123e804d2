//! Exactly `total` variables take one value.

use crate::csp::{Conflict, Store, Var};

pub(super) fn propagate(
    vars: &[Var],
    value: i64,
    total: Var,
    store: &mut Store,
) -> Result<(), Conflict> {
    let (mut certain, mut possible) = (0, 0);
    for &var in vars.iter().filter(|&&var| store.contains(var, value)) {
        certain += i64::from(store.is_fixed(var));
        possible += 1;
    }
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
