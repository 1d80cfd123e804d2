//! Gaps, groups, intervals and ratios, and the tables that show them.
#![cfg(feature = "compare")]

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};
use statewalk::compare::{Error, GapBasis};

use crate::stored::{assert_near, results, solved, timed};

fn rough(instance: &str, cost: u32) -> Value {
    solved(instance, "rough", 0.5, json!({ "guarantee": "any-solution", "cost": cost }))
}

#[test]
fn a_gap_counts_from_the_surest_basis_and_names_it() {
    let stopped = |bound: u32| json!({ "status": "stopped", "cost": null, "lower_bound": bound });
    for (other, gap, basis) in [
        (json!({}), 2.0, GapBasis::Optimum),
        (stopped(30), 0.0, GapBasis::Optimum),
        (stopped(12), 1.5, GapBasis::LowerBound),
        (json!({ "guarantee": { "within-factor": 2.0 } }), 5.0, GapBasis::LowerBound),
        (json!({ "guarantee": "fewest-steps" }), 2.0, GapBasis::BestFound),
        (stopped(0), 0.0, GapBasis::BestFound),
        (stopped(31), 0.0, GapBasis::BestFound),
    ] {
        let results = results([rough("a", 30), solved("a", "other", 1.0, other)]);
        let summary = &results.summaries()[0];
        assert_eq!((summary.mean_gap, &summary.gap_bases[..]), (Some(gap), &[basis][..]));
        assert!(results.to_string().contains(&basis.to_string()));
    }
}

#[test]
fn the_summary_shows_what_speed_was_paid_with() {
    let exact = |name| solved(name, "exact", 2.0, json!({}));
    let results = results([exact("a"), exact("b"), rough("a", 12), rough("b", 80)]);
    let text = results.to_string();
    let row = text.lines().last().unwrap().split("  ").map(str::trim).filter(|it| !it.is_empty());
    assert_eq!(
        row.collect::<Vec<_>>().join("|"),
        "rough|any solution|2 of 2|360%|700%|optimum|500 ms|500–500 ms|0.250 (0.250–0.250)|100|200|64 B"
    );
}

#[test]
fn groups_are_in_numeric_order_and_have_their_own_means() {
    let line = |(name, size, seconds)| {
        solved(name, "a*", seconds, json!({ "parameters": { "size": size } }))
    };
    let lines = [("a", 10, 4.0), ("b", 9, 1.0), ("c", 10, 9.0)].map(line);
    let all = results(lines.into_iter().chain([solved("d", "a*", 7.0, json!({ "cost": 3 }))]));
    let means = |name| -> Vec<_> {
        let summaries = all.clone().group_by([name]).unwrap().summaries().into_iter();
        summaries.map(|it| format!("{:?} {:.2?}", it.group[0], it.time.unwrap())).collect()
    };
    assert_eq!(means("size"), [r#"Some("9") 1.00s"#, r#"Some("10") 6.00s"#, "None 7.00s"]);
    assert_eq!(means("optimum"), [r#"Some("3") 7.00s"#, r#"Some("10") 3.30s"#]);
    assert!(all.to_csv().lines().next().unwrap().ends_with(",parameter_size"));
    assert!(matches!(all.group_by(["sise"]), Err(Error::Parameter(it)) if it.contains("size")));
}

#[test]
fn no_effort_at_all_has_a_mean_of_zero() {
    let stats =
        json!({ "expanded": 0, "generated": 0, "reopened": 0, "seconds": 1, "peak_bytes": 0 });
    let idle = |name| solved(name, "a*", 1.0, json!({ "stats": stats }));
    assert_eq!(results([idle("a"), idle("b")]).summaries()[0].expanded, Some(0.0));
    let mixed = results([idle("a"), solved("b", "a*", 1.0, json!({}))]);
    assert_near([mixed.summaries()[0].expanded.unwrap()], [10.0]);
}

#[test]
fn intervals_match_the_tables() {
    let interval = |runs: &[f64]| {
        let ends = results([timed("a*", runs)]).records()[0].time_interval();
        ends.map(|ends| ends.map(|end| end.as_secs_f64()))
    };
    assert_eq!(interval(&[1.0]), None);
    // The logarithms have a deviation of ln 2, and t is 4.303 for two degrees of freedom.
    assert_near(interval(&[1.0, 2.0, 4.0]).unwrap(), [0.3575, 11.19]);
    // Of 15 runs the 4th and the 12th hold the median, whatever the slowest does.
    let runs: Vec<_> = (1..15).map(f64::from).chain([9000.0]).collect();
    assert_near(interval(&runs).unwrap(), [4.0, 12.0]);
}

#[test]
fn a_ratio_is_paired_by_instance() {
    let stopped = json!({ "status": "stopped" });
    let pair = |(name, fast, factor): (&str, f64, f64)| {
        [solved(name, "fast", fast, json!({})), solved(name, "slow", fast * factor, json!({}))]
    };
    let lone = [solved("d", "fast", 1.0, json!({})), solved("d", "slow", 99.0, stopped)];
    let pairs = [("a", 0.001, 1.0), ("b", 1.0, 2.0), ("c", 1000.0, 4.0)].map(pair);
    let results = results(pairs.into_iter().chain([lone]).flatten());
    let ratio = results.time_ratio("slow", "fast").unwrap();
    let [low, high] = ratio.interval.unwrap();
    assert_near([low, ratio.value, high], [0.3575, 2.0, 11.19]);
    assert_eq!((ratio.instances, results.summaries()[1].time_ratio), (3, Some(ratio)));
    assert!(results.clone().against("quick").is_err());
    assert_near([results.against("slow").unwrap().summaries()[0].time_ratio.unwrap().value], [0.5]);
}

#[test]
fn the_interval_of_a_ratio_holds_the_truth_about_19_times_in_20() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut noise = || (0..4).map(|_| f64::from(random.next_u32()) / 4e10).sum::<f64>().exp();
    let holds = (0..400).filter(|_| {
        let pair = |name| {
            [("old", 1.0), ("new", 1.5)]
                .map(|(it, time)| solved(name, it, time * noise(), json!({})))
        };
        let results = results(["a", "b", "c", "d"].map(pair).concat());
        let [low, high] = results.time_ratio("new", "old").unwrap().interval.unwrap();
        (low..high).contains(&1.5)
    });
    assert!((365..395).contains(&holds.count()));
}

#[test]
fn latex_has_a_row_for_each_summary_and_keeps_names_as_text() {
    let name = "[x] 5% \\input{a_b}\n& $#~^";
    let latex = results([solved("a", name, 2e-6, json!({})), rough("a", 15)]).to_latex();
    let lines: Vec<_> = latex.lines().filter(|line| !line.starts_with('%')).collect();
    let escaped = r"{[}x] 5\% \textbackslash{}input\{a\_b\}\textbackslash{}n\& \$\#\textasciitilde{}\textasciicircum{} &";
    assert!(lines[4].starts_with(escaped) && lines[4].contains(r"2.00 $\mu$s"), "{latex}");
    assert!(lines[5].starts_with(r"rough & any solution & 1 of 1 & 50.0\% & "), "{latex}");
    let columns = lines[0].len() - r"\begin{tabular}{}".len();
    assert!([2, 4, 5].iter().all(|&row| lines[row].split(" & ").count() == columns));
}
