//! Keys, and the inverses of keys and of dense indices.

use std::cell::Cell;

use statewalk::check::Fault;
use statewalk::prelude::*;

use crate::{assert_sound, only_finding};

type Pair = (u32, u32);

/// Two tokens climb without end, each at its own price.
fn ladder(prices: Pair, goal: Pair) -> impl SearchProblem<State = Pair, Cost = u32> {
    let climb = move |&(a, b): &Pair| [((a + 1, b), prices.0), ((a, b + 1), prices.1)];
    statewalk::from_weighted_fn((0, 0), climb, move |&pair| pair == goal)
}

fn sorted((a, b): Pair) -> Pair {
    (a.min(b), a.max(b))
}

#[test]
fn a_true_symmetry_passes_with_its_inverse() {
    let swapped = |&(a, b): &Pair| (b, a);
    assert_sound(
        &ladder((2, 2), (3, 3)).with_key_and_inverse(|&it| sorted(it), swapped),
        "state_key",
    );
}

#[test]
fn states_that_differ_in_goal_cost_or_successors_may_not_share_a_key() {
    let goal =
        only_finding(&ladder((1, 1), (0, 1)).with_key(|&it| sorted(it)), Fault::KeyCollision);
    assert_eq!(goal.message, "(1, 0) and (0, 1) have one key, but only one is a goal");
    assert_eq!(goal.path, ["(0, 0)", "(0, 1)"]);

    let cost =
        only_finding(&ladder((1, 2), (3, 3)).with_key(|&it| sorted(it)), Fault::KeyCollision);
    assert!(
        cost.message.ends_with("to (2, 0) for 1, and (0, 1) pays 2 to reach that key"),
        "{cost}"
    );

    let steps =
        only_finding(&ladder((1, 1), (3, 3)).with_key(|&(a, b)| a ^ b), Fault::KeyCollision);
    assert!(steps.message.ends_with("has no step to that key"), "{steps}");
}

#[test]
fn a_key_that_changes_is_unstable() {
    let calls = Cell::new(0_u32);
    let counting = ladder((1, 1), (3, 3)).with_key(|_| calls.replace(calls.get() + 1));
    let finding = only_finding(&counting, Fault::Unstable);
    assert_eq!(finding.message, "the key of (0, 0) differs between calls");
}

#[test]
fn a_wrong_inverse_of_a_key_is_found() {
    let shifted = ladder((1, 1), (3, 3)).with_key_and_inverse(|&it| it, |&(a, b)| (a, b.min(1)));
    assert_eq!(
        only_finding(&shifted, Fault::WrongInverse).message,
        "at the key of (0, 2), the inverse gives (0, 1), which has another key"
    );
    // The key leaves out the stride, which never changes, and the inverse restores it wrongly.
    let walk = statewalk::from_fn((0, 2), |&(at, by): &Pair| [((at + by) % 9, by)], |it| it.0 == 7);
    assert_sound(&(&walk).with_key_and_inverse(|it| it.0, |&at| (at, 2)), "state_key");
    only_finding(&walk.with_key_and_inverse(|it| it.0, |&at| (at, 1)), Fault::WrongInverse);
}

#[test]
fn a_wrong_inverse_of_a_dense_index_is_found() {
    let ring = statewalk::from_fn(0, |&n: &usize| [(n + 1) % 9], |&n| n == 7);
    assert_sound(&(&ring).with_dense_index_and_inverse(9, |&n| 8 - n, |i| 8 - i), "dense_index");
    let wrong = ring.with_dense_index_and_inverse(9, |&n| n, |i| i % 8);
    let finding = only_finding(&wrong, Fault::WrongInverse);
    assert_eq!(finding.message, "8 has the index 8, but the inverse gives 0");
}
