//! Domain consistency for all-different, by Régin's method on sets of bits.
//!
//! Give each variable a value of its own. Another variable may take that value only if the owner
//! can move on, by a chain of such moves that ends at a free value or at the taker's old one. So in
//! the graph where a value leads to the other values of its owner, a variable keeps the values that
//! reach a free one, and those in its own value's strongly connected component.
//!
//! The matching stays valid on backtracking, so each run only repairs the last one.

use smallvec::{SmallVec, smallvec};

use super::AllDifferent;
use crate::csp::state::bits::{has, insert, intersects, members, unite};
use crate::csp::state::{Conflict, Domains, Memory, Reason, Store, Var};
use crate::support::bits::set_bits;

const NONE: u32 = u32::MAX;

type List = SmallVec<[u32; 128]>;
type Set = SmallVec<[u64; 4]>;
/// Rows that have fewer values between them than their number, and those values.
type Crowd = (Vec<u32>, Set);

/// Some variables of the scope, and a row of bits for the sums that each may take.
struct Graph<'a> {
    positions: &'a [u32],
    /// Bit `i` of word `w` of a row stands for the sum `starts[w] + i`.
    starts: SmallVec<[i64; 4]>,
    rows: &'a mut Vec<u64>,
    /// For each bit the row that owns it, and for each row its bit.
    owners: List,
    held: List,
    taken: Set,
}

impl<'a> Graph<'a> {
    #[inline]
    fn new(
        rule: &AllDifferent,
        scope: &[Var],
        domains: &Domains,
        positions: &'a [u32],
        rows: &'a mut Vec<u64>,
    ) -> Self {
        let terms = || positions.iter().map(|&at| (scope[at as usize], rule.offset(at as usize)));
        let (least, most) = rule.span;
        let mut starts = SmallVec::new();
        if most - least < 256 {
            starts.extend((least..=most).step_by(64));
        } else {
            // Only the words that hold some sum.
            let next = |from: i64| {
                terms()
                    .filter_map(|(var, offset)| {
                        Some(domains.next_value(var, from - offset)? + offset)
                    })
                    .min()
            };
            starts.extend(std::iter::successors(next(least), |start| next(start + 64)));
        }
        rows.clear();
        for (var, offset) in terms() {
            rows.extend(starts.iter().map(|start| domains.bits(var, start - offset)));
        }
        let (owners, held) = (smallvec![NONE; 64 * starts.len()], smallvec![NONE; positions.len()]);
        Self { positions, taken: smallvec![0; starts.len()], starts, rows, owners, held }
    }

    #[inline]
    fn row(&self, row: u32) -> &[u64] {
        &self.rows[row as usize * self.starts.len()..][..self.starts.len()]
    }

    #[inline]
    fn give(&mut self, row: u32, value: usize) {
        (self.owners[value], self.held[row as usize]) = (row, value as u32);
        insert(&mut self.taken, value);
    }

    /// Gives each row a value, starting from the `hints` by position.
    #[inline]
    fn match_all(&mut self, hints: &[u32], last: Option<u32>) -> Result<(), Crowd> {
        let rows = 0..self.positions.len() as u32;
        for row in rows.clone().filter(|&row| Some(row) != last) {
            let hint =
                hints.get(self.positions[row as usize] as usize).map_or(NONE, |&it| it) as usize;
            if self.owners.get(hint) == Some(&NONE) && has(self.row(row), hint) {
                self.give(row, hint);
            }
        }
        for row in rows.filter(|&row| Some(row) != last).chain(last) {
            if self.held[row as usize] == NONE {
                self.augment(row)?;
            }
        }
        Ok(())
    }

    /// Looks breadth first for a chain of moves that frees a value for `root`.
    #[inline]
    fn augment(&mut self, root: u32) -> Result<(), Crowd> {
        // Each row that was reached, and the place in this queue of the row that reached it.
        let (mut queue, mut parents): (List, List) = (smallvec![root], smallvec![NONE]);
        let mut seen: Set = smallvec![0; self.starts.len()];
        let mut at = 0;
        while let Some(&row) = queue.get(at) {
            if let Some(mut value) =
                first_of(self.row(row), |word, values| values & !self.taken[word])
            {
                while let Some(&row) = queue.get(at) {
                    let freed = self.held[row as usize] as usize;
                    self.give(row, value);
                    (value, at) = (freed, parents[at] as usize);
                }
                return Ok(());
            }
            for (word, (seen, &values)) in seen.iter_mut().zip(self.row(row)).enumerate() {
                for bit in set_bits(values & !*seen) {
                    queue.push(self.owners[64 * word + bit]);
                    parents.push(at as u32);
                }
                *seen |= values;
            }
            at += 1;
        }
        Err((queue.into_vec(), seen))
    }

    /// Narrows each row to its usable values, and returns the values that a variable outside the
    /// graph may still take. It finds the components by Gabow's path-based search.
    #[inline]
    fn prune(&mut self) -> Set {
        let width = self.starts.len();
        let mut escapes: Set = self.taken.iter().map(|taken| !taken).collect();
        let (mut unseen, mut pending): (Set, Set) = (self.taken.clone(), smallvec![0; width]);
        // For each open component, its first value and the values that were pending before it.
        let (mut path, mut roots, mut older) =
            (List::new(), List::new(), SmallVec::<[u64; 128]>::new());
        loop {
            let last = path.last().map(|&value| (value, self.row(self.owners[value as usize])));
            let next =
                first_of(last.map_or(&unseen[..], |last| last.1), |word, it| it & unseen[word]);
            if let Some(value) = next {
                path.push(value as u32);
                roots.push(value as u32);
                older.extend_from_slice(&pending);
                insert(&mut pending, value);
                unseen[value / 64] &= !pending[value / 64];
                continue;
            }
            let Some((value, row)) = last else { return escapes };
            path.pop();
            while intersects(row, &older[older.len() - width..]) {
                roots.pop();
                older.truncate(older.len() - width);
            }
            if roots.last() == Some(&value) {
                let before = &older[older.len() - width..];
                let component: Set =
                    pending.iter().zip(before).map(|(now, before)| now & !before).collect();
                pending.copy_from_slice(before);
                roots.pop();
                older.truncate(older.len() - width);
                self.close(&component, &mut escapes);
            }
        }
    }

    /// Every component that this one reaches is closed already, so its fate is known.
    #[inline]
    fn close(&mut self, component: &[u64], escapes: &mut [u64]) {
        let (width, mut is_escape) = (component.len(), false);
        for value in members(component) {
            let row = &mut self.rows[self.owners[value] as usize * width..][..width];
            for word in 0..width {
                is_escape |= row[word] & escapes[word] != 0;
                row[word] &= component[word] | escapes[word];
            }
        }
        if is_escape {
            unite(escapes, component);
        }
    }
}

/// The first bit that `keep` leaves in some word of `set`.
#[inline]
fn first_of(set: &[u64], keep: impl Fn(usize, u64) -> u64) -> Option<usize> {
    set.iter().enumerate().find_map(|(word, &values)| {
        let kept = keep(word, values);
        (kept != 0).then(|| 64 * word + kept.trailing_zeros() as usize)
    })
}

/// Splits `positions` into those that may lie in a Hall set, and the rest. The `k` variables of such
/// a set have at most `k` values each, so large domains stay out of the graph.
fn tight_and_loose(
    scope: &[Var],
    domains: &Domains,
    positions: impl Iterator<Item = usize>,
) -> (List, List) {
    let size = |at: usize| domains.size(scope[at]).min(scope.len() as u64 + 1) as u32;
    let sizes: SmallVec<[(u32, u32); 64]> = positions.map(|at| (at as u32, size(at))).collect();
    let mut with_size: List = smallvec![0; scope.len() + 2];
    sizes.iter().for_each(|&(_, size)| with_size[size as usize] += 1);
    let (mut so_far, mut largest) = (0, 0);
    for (size, &count) in (0..).zip(&with_size[..=sizes.len()]) {
        so_far += count;
        if so_far >= size {
            largest = size;
        }
    }
    let (mut tight, mut loose) = (List::new(), List::new());
    for (at, size) in sizes {
        if size <= largest { tight.push(at) } else { loose.push(at) }
    }
    (tight, loose)
}

#[inline]
pub(super) fn propagate(
    rule: &AllDifferent,
    scope: &[Var],
    store: &mut Store,
    hints: &mut Vec<u32>,
    rows: &mut Vec<u64>,
) -> Result<(), Conflict> {
    // On a trail, the value of a fixed variable has left the others before this runs.
    let matters = |&at: &usize| store.memory < Memory::Trail || !store.is_fixed(scope[at]);
    let (tight, loose) = tight_and_loose(scope, store, (0..scope.len()).filter(matters));
    if tight.is_empty() {
        return Ok(());
    }
    let mut graph = Graph::new(rule, scope, store, &tight, rows);
    graph.match_all(hints, None).map_err(|_| Conflict)?;
    hints.resize(scope.len(), NONE);
    tight.iter().zip(&graph.held).for_each(|(&at, &value)| hints[at as usize] = value);

    let escapes = graph.prune();
    let kept = (0..).zip(&tight).map(|(row, at)| (at, graph.row(row)));
    for (&at, kept) in kept.chain(loose.iter().map(|at| (at, &escapes[..]))) {
        for (start, kept) in graph.starts.iter().zip(kept) {
            store.remove_bits(scope[at as usize], start - rule.offset(at as usize), !kept)?;
        }
    }
    Ok(())
}

/// Finds variables that have fewer values between them than their number.
#[inline]
pub(super) fn explain(
    rule: &AllDifferent,
    scope: &[Var],
    domains: &Domains,
    reason: &mut Reason<'_>,
) -> bool {
    let (tight, _) = tight_and_loose(scope, domains, 0..scope.len());
    let mut rows = Vec::new();
    let mut graph = Graph::new(rule, scope, domains, &tight, &mut rows);
    let subject = tight.iter().position(|&at| reason.is_subject(scope[at as usize]));
    let hints =
        reason.memos.get(rule.memo as usize).filter(|_| rule.strength == super::Strength::Domain);
    let found = graph.match_all(hints.map_or(&[], |hints| hints), subject.map(|row| row as u32));
    let Err((crowd, values)) = found else { return false };
    let is_dense = rule.span.1 - rule.span.0 < 256;
    let absent: Set = values.iter().map(|word| !word).collect();
    for row in crowd {
        let at = tight[row as usize] as usize;
        if is_dense {
            reason.lacks_bits(scope[at], rule.span.0 - rule.offset(at), &absent);
        } else {
            let allowed = members(&values)
                .map(|bit| graph.starts[bit / 64] + (bit % 64) as i64 - rule.offset(at));
            reason.within(scope[at], allowed.map(|value| (value, value)));
        }
    }
    true
}
