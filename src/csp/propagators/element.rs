//! A variable picks which of several others a result equals.

use crate::csp::ranges::Run;
use crate::csp::{Conflict, Domains, Store, Var};

pub(super) fn propagate(
    items: &[Var],
    index: Var,
    result: Var,
    store: &mut Store,
) -> Result<(), Conflict> {
    store.between(index, 0, items.len() as i64 - 1)?;
    let item = |at: i64| items[at as usize];
    let possible: Vec<i64> =
        store.values(index).filter(|&at| overlap(store, item(at), result)).collect();
    store.keep_runs(index, possible.iter().map(|&at| (at, at)))?;

    let mut offered: Vec<Run> = possible.iter().flat_map(|&at| store.runs(item(at))).collect();
    offered.sort_unstable();
    store.keep_runs(result, offered)?;
    match possible[..] {
        [only] => store.keep_shared(item(only), result, 0),
        _ => Ok(()),
    }
}

fn overlap(domains: &Domains, x: Var, y: Var) -> bool {
    let mut others = domains.runs(y).peekable();
    domains.runs(x).any(|(first, last)| {
        while others.next_if(|other| other.1 < first).is_some() {}
        others.peek().is_some_and(|other| other.0 <= last)
    })
}
