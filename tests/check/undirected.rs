//! The claim that every step has a step back.

use statewalk::check::Fault;
use statewalk::prelude::*;

use crate::{assert_sound, only_finding};

#[test]
fn a_step_back_may_cost_anything() {
    let slope = statewalk::from_weighted_fn(0, |&n: &i32| [(n + 1, 3), (n - 1, 1)], |&n| n == 9);
    assert_sound(&slope.assume_undirected(), "is_undirected");
}

#[test]
fn a_one_way_step_is_found() {
    let steps = |&n: &u32| [n.saturating_sub(1), (n + 1).min(99), if n == 50 { 2 } else { n }];
    let chute = statewalk::from_fn(0, steps, |&n| n == 99).assume_undirected();
    let finding = only_finding(&chute, Fault::NotUndirected);
    assert_eq!(finding.message, "`is_undirected` is true, but the step from 50 to 2 has none back");
    assert_eq!(finding.path.last().unwrap(), "50");
}

#[test]
fn a_step_back_to_a_state_of_the_same_key_will_do() {
    let steps = |&(at, moves): &(i8, u32)| [1, 6].map(|by| ((at + by) % 7, moves + 1));
    let timed = statewalk::from_fn((0, 0), steps, |state| state.0 == 3).assume_undirected();
    only_finding(&timed, Fault::NotUndirected);
    assert_sound(&timed.with_key(|state| state.0 as u8), "is_undirected");
}
