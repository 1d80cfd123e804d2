//! Bounds consistency for all-different, after López-Ortiz, Quimper, Tromp and van Beek.
//!
//! Take the variables by rising upper bound, and give each the first free value from its lower
//! bound. If a block of taken values then ends at the current upper bound, it is a Hall interval:
//! its variables need all of it, and a later variable's lower bound must leave it. Upper bounds are
//! treated the same way, with every value negated.

use smallvec::{SmallVec, smallvec};

use super::AllDifferent;
use crate::csp::state::{Conflict, Domains, Reason, Run, Store, Var};

type List<T> = SmallVec<[T; 64]>;

/// The values from one lower bound up to the next. They are taken from the bottom up.
#[derive(Clone, Copy, Default)]
struct Bucket {
    /// Its first free value, and the first value of the next bucket.
    free: i64,
    end: i64,
    /// The first value of the block of taken values that reaches into it.
    block: i64,
    /// Itself while it has room, and then a later bucket.
    onward: u32,
}

/// Calls `raise` with each position whose lower bound moves, or fails with an overfull interval.
fn sweep(
    ranges: &[Run],
    by_min: impl Iterator<Item = usize>,
    by_max: impl Iterator<Item = usize>,
    mut raise: impl FnMut(usize, i64),
) -> Result<(), Run> {
    let (mut buckets, mut halls) = (List::<Bucket>::new(), List::<Run>::new());
    let mut first_bucket: List<u32> = smallvec![0; ranges.len()];
    for at in by_min {
        let least = ranges[at].0;
        if buckets.last().is_none_or(|last| last.free != least) {
            if let Some(last) = buckets.last_mut() {
                last.end = least;
            }
            let onward = buckets.len() as u32;
            buckets.push(Bucket { free: least, end: i64::MAX, block: least, onward });
        }
        first_bucket[at] = buckets.len() as u32 - 1;
    }
    let buckets = &mut buckets[..];
    let with_room = |buckets: &mut [Bucket], mut at: usize| {
        while buckets[at].onward as usize != at {
            let next = buckets[at].onward as usize;
            buckets[at].onward = buckets[next].onward;
            at = next;
        }
        at
    };
    for at in by_max {
        let (least, most) = ranges[at];
        let mut bucket = with_room(buckets, first_bucket[at] as usize);
        let Bucket { free, end, block, .. } = buckets[bucket];
        if free > most {
            return Err((block, most));
        }
        if let Some(hall) = halls.iter().rev().take_while(|hall| hall.1 >= least).last()
            && hall.0 <= least
        {
            raise(at, hall.1 + 1);
        }
        buckets[bucket].free += 1;
        if free + 1 == end {
            buckets[bucket].onward += 1;
            bucket = with_room(buckets, bucket);
            buckets[bucket].block = block;
        }
        if buckets[bucket].free > most {
            while halls.last().is_some_and(|hall| hall.0 >= block) {
                halls.pop();
            }
            halls.push((block, most));
        }
    }
    Ok(())
}

/// Insertion sort, as the order of the last run is nearly right.
fn resort(order: &mut [u32], key: impl Fn(usize) -> i64) {
    for end in 1..order.len() {
        let (item, mut at) = (order[end], end);
        let own = key(item as usize);
        while at > 0 && key(order[at - 1] as usize) > own {
            order[at] = order[at - 1];
            at -= 1;
        }
        order[at] = item;
    }
}

#[inline]
fn ranges(rule: &AllDifferent, scope: &[Var], domains: &Domains) -> List<Run> {
    let range = |(at, &var): (usize, &Var)| {
        let (least, most) = domains.bounds(var);
        (least + rule.offset(at), most + rule.offset(at))
    };
    scope.iter().enumerate().map(range).collect()
}

/// Sorts `orders` into the positions by lower bound, and then those by upper bound.
#[inline]
fn sort<'o>(
    ranges: &[Run],
    orders: &'o mut Vec<u32>,
) -> [impl DoubleEndedIterator<Item = usize> + Clone + use<'o>; 2] {
    if orders.is_empty() {
        orders.extend((0..ranges.len() as u32).chain(0..ranges.len() as u32));
    }
    let (by_min, by_max) = orders.split_at_mut(ranges.len());
    resort(by_min, |at| ranges[at].0);
    resort(by_max, |at| ranges[at].1);
    [&*by_min, &*by_max].map(|order| order.iter().map(|&at| at as usize))
}

#[inline]
pub(super) fn propagate(
    rule: &AllDifferent,
    scope: &[Var],
    store: &mut Store,
    orders: &mut Vec<u32>,
    _: &mut Vec<u64>,
) -> Result<(), Conflict> {
    let mut ranges = ranges(rule, scope, store);
    let [by_min, by_max] = sort(&ranges, orders);
    let mut moves = List::<(usize, Run)>::new();
    sweep(&ranges, by_min.clone(), by_max.clone(), |at, least| {
        moves.push((at, (least, 2 * Var::LIMIT)));
    })
    .map_err(|_| Conflict)?;
    ranges.iter_mut().for_each(|range| *range = (-range.1, -range.0));
    sweep(&ranges, by_max.rev(), by_min.rev(), |at, least| {
        moves.push((at, (-2 * Var::LIMIT, -least)));
    })
    .map_err(|_| Conflict)?;
    for (at, (least, most)) in moves {
        store.between(scope[at], least - rule.offset(at), most - rule.offset(at))?;
    }
    Ok(())
}

/// Finds an interval that holds more variables than values.
#[inline]
pub(super) fn explain(
    rule: &AllDifferent,
    scope: &[Var],
    domains: &Domains,
    reason: &mut Reason<'_>,
) -> bool {
    let ranges = ranges(rule, scope, domains);
    let mut orders = reason.memos.get(rule.memo as usize).cloned().unwrap_or_default();
    let [by_min, by_max] = sort(&ranges, &mut orders);
    let Err((_, high)) = sweep(&ranges, by_min.clone(), by_max, |_, _| {}) else { return false };
    // The shortest overfull interval that ends there.
    let mut inside = List::new();
    for at in by_min.rev().filter(|&at| ranges[at].1 <= high) {
        inside.push(at);
        let low = ranges[at].0;
        if inside.len() as i64 > high - low + 1 {
            for at in inside {
                reason.at_least(scope[at], low - rule.offset(at));
                reason.at_most(scope[at], high - rule.offset(at));
            }
            return true;
        }
    }
    false
}
