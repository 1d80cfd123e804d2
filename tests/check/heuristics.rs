//! Heuristics that are told a bound, and consistency in both directions.

use statewalk::check::{self, Checker, Fault};
use statewalk::prelude::*;

use crate::{assert_sound, only_finding};

type Pair = (u32, u32);

fn descent() -> impl SearchProblem<State = Pair, Cost = u32> {
    let steps = |&(a, b): &Pair| [(a.saturating_sub(1), b), (a, b.saturating_sub(1))];
    statewalk::from_fn((5, 5), steps, |&pair| pair == (0, 0))
}

#[test]
fn only_what_a_problem_has_is_listed() {
    let bare = statewalk::from_weighted_fn(0, |&n: &u32| [((n + 1) % 5, 2_u32)], |&n| n == 3);
    assert_eq!(
        check::problem(&bare).coverage.checked,
        ["costs", "repeatable answers", "Hash and Eq"]
    );
    assert_eq!(
        check::problem(&descent().with_heuristic(|it| it.0)).coverage.checked[3..],
        ["heuristic"]
    );
}

#[test]
fn a_heuristic_may_stop_once_it_is_above_the_bound() {
    let lazy = descent().with_heuristic_within(|&(a, b), bound| if a > bound { a } else { a + b });
    assert_sound(&lazy, "heuristic_within");
}

#[test]
fn stopping_at_the_bound_or_above_the_truth_is_found() {
    let early =
        descent().with_heuristic_within(|&(a, b), bound| if a >= bound { a } else { a + b });
    assert_eq!(
        only_finding(&early, Fault::HeuristicWithin).message,
        "`heuristic_within((0, 1), 0)` is 0, but the heuristic is 1"
    );
    let cut =
        descent().with_heuristic_within(|&(a, b), bound| if a > bound { u32::MAX } else { a + b });
    assert_eq!(
        only_finding(&cut, Fault::HeuristicWithin).message,
        "`heuristic_within((1, 0), 0)` marks a dead end, but a path to a goal costs 1"
    );
}

#[test]
fn the_backward_heuristic_must_be_consistent_where_only_the_forward_search_has_been() {
    // Going backward, a hundred side roads join at each state, and use up the exploration.
    let back = |&n: &u32| {
        let side_roads = (1..=100).map(move |road| road * 100 + n);
        n.checked_sub(1).into_iter().chain(side_roads).filter(move |_| n < 100)
    };
    let onward = |&n: &u32| (n != 20).then_some(if n < 100 { n + 1 } else { n % 100 });
    let check = |dip: u32| {
        let reversed = statewalk::from_fn(20, back, |&n| n == 0)
            .with_heuristic(move |&n: &u32| if n == dip { 0 } else { n % 100 });
        let problem = statewalk::from_fn(0, onward, |&n| n == 20).with_reversed(reversed);
        Checker::default().states(50).run(&problem)
    };
    check(0).assert_ok();
    for (dip, words) in
        [(19, "from the goals, the heuristic falls"), (3, "of `reversed` falls from 4 at 4")]
    {
        let verdict = check(dip);
        assert!(verdict.finding(Fault::Inconsistent).unwrap().message.contains(words), "{verdict}");
    }
}
