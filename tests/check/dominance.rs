//! Dominance rules.

use proptest::prelude::*;
use statewalk::check::{self, Checker, Fault};
use statewalk::prelude::*;

use crate::{assert_sound, only_finding};

/// A state is a distance and the fuel that is left. Driving fast is cheap, and burns more.
fn trip() -> impl SearchProblem<State = (u32, u32), Cost = f64> {
    let drive = |&(km, fuel): &(u32, u32)| {
        let gears = [(1, 0.7), (3, 0.1)].into_iter().filter(move |gear| km < 6 && gear.0 <= fuel);
        gears.map(move |(burn, cost)| ((km + 1, fuel - burn), cost))
    };
    statewalk::from_weighted_fn((0, 10), drive, |&(km, _)| km == 6)
}

#[test]
fn more_fuel_is_never_worse() {
    assert_sound(&trip().with_dominance(|it| it.0, |a, b| a.1 >= b.1), "dominance");
}

#[test]
fn a_rule_that_forgets_the_fuel_is_found() {
    let finding = only_finding(&trip().with_dominance(|it| it.0, |_, _| true), Fault::Dominance);
    assert_eq!(
        finding.message,
        "(3, 1) dominates (3, 7) and is reached at no more cost, \
         but a solution through the second exists, and none through the first"
    );
    assert_eq!((finding.path.len(), &finding.path[3][..]), (7, "(3, 7)"));
}

/// An early state has more cost to go, since it waits for the last gate to open.
#[test]
fn arriving_early_to_wait_is_no_loss() {
    let go = |&(gate, time): &(u32, u32)| {
        let arrivals = [1, 4].map(|lap| (time + lap).max(if gate == 3 { 12 } else { 0 }));
        arrivals.map(|arrival| ((gate + 1, arrival), arrival - time))
    };
    let race = statewalk::from_weighted_fn((0, 0), go, |it| it.0 == 4);
    assert_sound(&race.with_dominance(|it| it.0, |_, _| true), "dominance");
}

#[test]
fn a_state_may_not_dominate_its_only_way_on() {
    let queue = statewalk::from_fn(0, |&time: &u32| [time + 1], |&time| time == 5)
        .with_dominance(|&time| time == 5, |a, b| a <= b);
    let finding = only_finding(&queue, Fault::Dominance);
    assert!(
        finding.message.starts_with("3 dominates 4, which lies on its own best path"),
        "{finding}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Four layers of three states, with any one pair of a layer in the rule.
    #[test]
    fn a_rule_that_misleads_dijkstra_is_found_and_a_true_one_passes(
        costs in proptest::collection::vec(0..6_u32, 36),
        (layer, a, b) in (1..4_usize, 0..3_usize, 0..3_usize),
    ) {
        let steps = |&(depth, from): &(usize, usize)| {
            let ends = (0..3).filter(move |_| depth < 4);
            let steps = ends.map(|to| ((depth + 1, to), costs[depth * 9 + from * 3 + to]));
            steps.filter(|step| step.1 < 5).collect::<Vec<_>>()
        };
        let plain = statewalk::from_weighted_fn((0, 0), steps, |&it| it == (4, 0));
        let ruled = (&plain).with_dominance(|it| it.0, |&x, &y| (x, y) == ((layer, a), (layer, b)));
        let least = |start| {
            let onward = statewalk::from_weighted_fn(start, steps, |&it| it == (4, 0));
            Dijkstra::default().solve(&onward).solution().map_or(u32::MAX, Solution::cost)
        };
        let found = Dijkstra::default().solve(&ruled).solution().map_or(u32::MAX, Solution::cost);
        prop_assert!(found == least((0, 0)) || !check::problem(&ruled).is_ok());
        if least((layer, a)) <= least((layer, b)) {
            for states in 0..14 {
                Checker::default().states(states).run(&ruled).assert_ok();
            }
        }
    }
}
