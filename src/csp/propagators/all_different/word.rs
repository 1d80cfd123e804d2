//! The method of `matching` where all the sums fit in one word, as they do in most puzzles. Sets then
//! stay in registers, and closures are cheaper than a search for components.

use super::AllDifferent;
use crate::csp::state::bits::is_single;
use crate::csp::state::{Conflict, Store, Var};
use crate::support::bits::set_bits;

/// A value for each open variable so far.
struct Matching {
    /// For each taken value, its owner's position and values.
    owners: [u8; 64],
    rows: [u64; 64],
    taken: u64,
}

impl Matching {
    #[inline]
    fn give(&mut self, value: usize, position: u8, row: u64) {
        (self.owners[value % 64], self.rows[value % 64]) = (position, row);
        self.taken |= 1 << (value % 64);
    }

    /// Finds a value in `row`, by moving owners on from values that are not yet `seen`.
    #[inline]
    fn augment(&mut self, position: u8, row: u64, seen: &mut u64) -> bool {
        let free = set_bits(row & !self.taken).next();
        let found = free.or_else(|| {
            let unseen = row & !std::mem::replace(seen, *seen | row);
            set_bits(unseen).find(|&value| self.augment(self.owners[value], self.rows[value], seen))
        });
        found.inspect(|&value| self.give(value, position, row)).is_some()
    }

    /// `targets`, and those of `among` that lead to one.
    #[inline]
    fn leading_to(&self, mut targets: u64, among: u64) -> u64 {
        loop {
            let before = targets;
            for value in set_bits(among & !targets) {
                targets |= u64::from(self.rows[value] & targets != 0) << value;
            }
            if targets == before {
                return targets;
            }
        }
    }

    /// The strongly connected component of the least of `left`, which holds whole components.
    #[inline]
    fn first_component(&self, left: u64) -> u64 {
        let first = left & left.wrapping_neg();
        let (mut reached, mut frontier) = (first, first);
        while frontier != 0 {
            frontier =
                set_bits(frontier).fold(0, |next, it| next | self.rows[it]) & left & !reached;
            reached |= frontier;
        }
        self.leading_to(first, reached)
    }
}

#[inline]
pub(super) fn propagate(
    rule: &AllDifferent,
    scope: &[Var],
    store: &mut Store,
    hints: &mut Vec<u32>,
    rows: &mut Vec<u64>,
) -> Result<(), Conflict> {
    let start = |position: usize| rule.span.0 - rule.offset(position);
    let (mut fixed, mut open) = (0, 0_u64);
    rows.clear();
    rows.extend(scope.iter().enumerate().map(|(at, &var)| store.bits(var, start(at))));
    for (at, &row) in rows.iter().enumerate() {
        if is_single(row) && fixed & row == 0 { fixed |= row } else { open |= 1 << at }
    }

    hints.resize(scope.len(), 0);
    let mut matching = Matching { owners: [0; 64], rows: [0; 64], taken: 0 };
    let mut unmatched = 0_u64;
    for at in set_bits(open) {
        let (row, hint) = (rows[at] & !fixed, hints[at] as usize % 64);
        if (row & !matching.taken) >> hint & 1 == 1 {
            matching.give(hint, at as u8, row);
        } else {
            unmatched |= 1 << at;
        }
    }
    if !set_bits(unmatched).all(|at| matching.augment(at as u8, rows[at] & !fixed, &mut 0)) {
        return Err(Conflict);
    }

    // First the values that lead to a free one, and then each component of the rest.
    let mut usable = matching.leading_to(!matching.taken & !fixed, matching.taken);
    let mut left = matching.taken;
    while left != 0 {
        for value in set_bits(usable & left) {
            let at = usize::from(matching.owners[value]);
            (hints[at], rows[at]) = (value as u32, rows[at] & !usable);
        }
        left &= !usable;
        usable = matching.first_component(left);
    }
    let mut losers = set_bits(open).filter(|&at| rows[at] != 0);
    losers.try_for_each(|at| store.remove_bits(scope[at], start(at), rows[at]))
}
