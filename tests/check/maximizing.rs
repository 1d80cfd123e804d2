//! Maximising problems, and others that can fail.

use statewalk::check::{self, Fault};
use statewalk::prelude::*;

use crate::{assert_sound, only_finding};

/// The next item, and the room that is left.
type Packing = (usize, u32);

fn weight(item: usize) -> u32 {
    1 + item as u32 * 7 % 5
}

fn value(item: usize) -> u32 {
    2 + item as u32 * 5 % 7
}

fn knapsack(items: usize, room: u32) -> impl SearchProblem<State = Packing, Cost = u32> {
    let choices = move |&(item, room): &Packing| {
        let take = room.checked_sub(weight(item)).map(|rest| ((item + 1, rest), value(item)));
        take.into_iter().chain([((item + 1, room), 0)]).filter(move |_| item < items)
    };
    statewalk::from_weighted_fn((0, room), choices, |_| true)
}

fn all_left(items: usize) -> impl Fn(&Packing) -> u32 {
    move |&(item, _)| (item..items).map(value).sum()
}

#[test]
fn a_knapsack_passes_with_its_dominance_rule() {
    let problem =
        knapsack(9, 12).maximizing(all_left(9)).with_dominance(|it| it.0, |a, b| a.1 >= b.1);
    assert_sound(&problem, "maximizing");
}

#[test]
fn a_wrong_rule_or_key_is_found() {
    let problem = || knapsack(9, 12).maximizing(all_left(9));
    let rule = only_finding(&problem().with_dominance(|it| it.0, |_, _| true), Fault::Dominance);
    assert!(rule.message.contains("with no less reward"), "{rule}");
    only_finding(&problem().with_key(|&(item, room)| (item, room / 4)), Fault::KeyCollision);
}

#[test]
fn a_low_bound_is_found_with_its_path() {
    let problem = knapsack(4, 20).maximizing(all_left(3));
    let finding = only_finding(&problem, Fault::Failure);
    assert!(finding.message.contains("too low: a path earns 3 where 0 was left"), "{finding}");
    assert_eq!(finding.path.len(), 4);
    // The problem remembers its failure.
    assert!(only_finding(&problem, Fault::Failure).path.is_empty());
}

#[test]
fn a_low_bound_is_found_beyond_breadth_first_reach() {
    let finding = only_finding(&knapsack(200, 900).maximizing(all_left(199)), Fault::Failure);
    assert_eq!(finding.path.len(), 200);
}

/// Its stages differ by the order of the moves, and between mirror images.
#[test]
fn an_erratic_bound_gives_no_false_finding() {
    struct Climb;
    impl SearchProblem for Climb {
        type State = [u32; 2];
        type Action = usize;
        type Cost = f64;

        fn starts(&self) -> impl IntoIterator<Item = [u32; 2]> {
            [[0, 0]]
        }
        fn successors(&self, &[a, b]: &[u32; 2]) -> impl IntoIterator<Item = (usize, [u32; 2])> {
            [(0, [a + 1, b]), (1, [a, b + 1])].into_iter().filter(|(token, to)| to[*token] < 5)
        }
        fn cost(&self, _: &[u32; 2], &token: &usize, to: &[u32; 2]) -> f64 {
            0.1 * f64::from(to[token])
        }
        fn is_goal(&self, &state: &[u32; 2]) -> bool {
            state == [4, 4]
        }
    }
    let climb = || Climb.maximizing(|&[a, b]| 2.0 + f64::from((a * 5 + b * 3 + 6) % 7));
    assert_sound(&climb().with_key(|&[a, b]| [a.min(b), a.max(b)]), "state_key");
    assert_sound(&climb().with_move_pruning(|last, next| last <= next), "may_follow");
    only_finding(&climb().with_move_pruning(|last, next| last == next), Fault::MovePruning);
}

#[test]
fn failing_successors_are_one_finding() {
    let successors = |&n: &u32| if n < 3 { Ok([n + 1]) } else { Err("the disk is gone") };
    let verdict = check::problem(&statewalk::try_from_fn(0, successors, |_| false));
    assert_eq!(verdict.findings.len(), 1, "{verdict}");
    assert_eq!(
        verdict.findings[0].to_string(),
        "failure: at 3, the successors failed: the disk is gone\n  path: 0 -> 1 -> 2 -> 3"
    );
}
