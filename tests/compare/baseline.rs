//! One run held to an earlier one.
#![cfg(feature = "compare")]

use serde_json::{Value, json};
use statewalk::compare::Results;

use crate::stored::{assert_near, results, solved, timed};

fn run(seconds: [f64; 3]) -> Results {
    results(
        ["a", "b", "c"]
            .into_iter()
            .zip(seconds)
            .map(|(name, it)| solved(name, "a*", it, json!({}))),
    )
}

#[test]
fn only_a_sure_slowdown_is_a_regression() {
    let regressions = |new, margin| run(new).baseline(run([1.0, 10.0, 100.0])).regressions(margin);
    assert_eq!(
        regressions([1.3, 13.1, 129.0], 0.1),
        ["a*: takes 1.30x as long, and at least 1.28x"]
    );
    assert_eq!(regressions([1.3, 13.1, 129.0], 0.29), [""; 0]);
    assert_eq!(regressions([0.9, 30.0, 100.0], 0.1), [""; 0], "too noisy to be sure");
    assert_eq!(regressions([0.5, 5.0, 50.0], 0.0), [""; 0]);
}

#[test]
fn a_lone_instance_is_judged_by_its_runs() {
    let judge = |new: &[f64], old: &[f64]| {
        results([timed("a*", new)]).baseline(results([timed("a*", old)]))
    };
    assert_eq!(judge(&[1.9, 2.0, 2.1], &[0.95, 1.0, 1.05]).regressions(0.1).len(), 1);
    assert_eq!(judge(&[1.0, 2.0, 4.0], &[0.95, 1.0, 1.05]).regressions(0.1).len(), 0);
    let once = judge(&[2.0], &[1.0]);
    assert!(once.regressions(0.1).is_empty() && once.warnings()[0].contains("three repeats"));
}

#[test]
fn a_changed_answer_is_a_regression_where_the_engine_promised_it() {
    let judge = |guarantee: &str, mut new: Value| {
        new["guarantee"] = guarantee.into();
        let old = results([solved("a", "it", 1.0, json!({ "guarantee": guarantee }))]);
        let both = results([solved("a", "it", 1.0, new)]).baseline(old);
        (both.changes()[0].cost_changes, both.regressions(0.1).len())
    };
    assert_eq!(judge("least-cost", json!({ "cost": 9 })), (1, 1));
    assert_eq!(judge("least-cost", json!({ "cost": 10.000_000_000_01, "steps": 7 })), (0, 0));
    assert_eq!(judge("any-solution", json!({ "cost": 11 })), (1, 0));
    assert_eq!(judge("any-solution", json!({ "status": "unsolvable", "cost": null })), (1, 1));
    assert_eq!(judge("fewest-steps", json!({ "cost": 11 })), (1, 0));
    assert_eq!(judge("fewest-steps", json!({ "steps": 6 })), (0, 1));
}

#[test]
fn an_instance_that_is_lost_counts_unless_it_was_given_less_time() {
    for (seconds, regressions) in [(5.0, 1), (0.5, 0)] {
        let stopped = solved("a", "a*", seconds, json!({ "status": "stopped" }));
        let both = results([stopped]).baseline(run([1.0; 3]));
        assert_eq!((both.changes()[0].lost, both.regressions(0.1).len()), (1, regressions));
    }
}

#[test]
fn a_search_that_now_fails_is_a_regression_however_soon() {
    let failed = json!({ "status": "failed", "reason": "panicked", "cost": null, "steps": null });
    for seconds in [0.0, 5.0] {
        let both = results([solved("a", "a*", seconds, failed.clone())]).baseline(run([1.0; 3]));
        assert_eq!(both.regressions(0.1), ["a*: failed on a, was cost 10 in 5 steps"]);
    }
}

#[test]
fn runs_with_nothing_in_common_do_not_pass() {
    let both = results([solved("a", "bfs", 1.0, json!({}))]).baseline(run([1.0; 3]));
    assert_eq!(
        (both.changes().len(), both.regressions(0.1).len(), both.warnings().len()),
        (0, 1, 2)
    );
}

#[test]
fn the_first_sample_serves_as_a_baseline_under_another_suite_name() {
    let old =
        Results::read([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/results-1.jsonl")]);
    let fields = json!({ "variant": "octile", "cost": 7.5 });
    let both = results([solved("a to c", "weighted-a-star:2", 0.5, fields)]).baseline(old.unwrap());
    let [change] = &both.changes()[..] else { panic!("{both}") };
    assert_near(
        [change.time_ratio.unwrap().value, change.expanded_ratio.unwrap()],
        [2.0, 100.0 / 13.0],
    );
    assert_eq!((change.instances, change.cost_changes), (1, 0));
    assert!(both.to_markdown().contains("| weighted-a-star:2 (octile) |"), "{both}");
}

#[test]
fn namesakes_are_matched_within_their_suites() {
    let run = |suites: [(&str, f64); 2]| {
        let place =
            |suite| json!({ "place": { "suite": suite, "case": 1, "cases": 1, "engines": 1 } });
        results(suites.map(|(suite, seconds)| solved("1", "a*", seconds, place(suite))))
    };
    let both = run([("y", 3.0), ("z", 50.0)]).baseline(run([("x", 7.0), ("y", 1.0)]));
    assert_near([both.changes()[0].time_ratio.unwrap().value], [3.0]);
}
