//! Holding a constraint to brute force.

use statewalk::check;
use statewalk::csp::{ModelBuilder, Var};

/// Values that fit in vector lanes, in one word, in a bitmap, and in none of those.
const VALUE_SETS: [&[i64]; 4] = [
    &[-1, 0, 1, 2],
    &[-20, 0, 1, 2, 40],
    &[-63, -2, 0, 1, 2, 3, 130],
    &[-1_000_000_000, -1, 0, 1, 2, 70],
];

#[track_caller]
pub(crate) fn agrees<R>(
    arity: usize,
    post: impl Fn(&mut ModelBuilder, &[Var]) -> R,
    holds: impl Fn(&[i64]) -> bool,
) {
    for values in VALUE_SETS {
        agrees_on(arity, values.iter().copied(), &post, &holds);
    }
}

#[track_caller]
pub(crate) fn agrees_on<R>(
    arity: usize,
    values: impl IntoIterator<Item = i64>,
    post: impl Fn(&mut ModelBuilder, &[Var]) -> R,
    holds: impl Fn(&[i64]) -> bool,
) {
    let verdict = check::propagator(arity, values, post, holds);
    verdict.assert_ok();
    assert!((1..verdict.coverage.states).contains(&verdict.coverage.goals), "a trivial check");
}
