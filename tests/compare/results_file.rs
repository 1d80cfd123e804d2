//! The file in which a comparison's results are kept.
#![cfg(feature = "compare")]

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use statewalk::compare::{Error, Results};

const SAMPLE: &str = include_str!("../samples/results-1.jsonl");

fn read(bytes: impl AsRef<[u8]>) -> Result<Results, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Results::read([&file])
}

#[test]
fn every_line_end_reads_alike() {
    for end in ["\r\n", "\r"] {
        let results = read(SAMPLE.replace('\n', end)).unwrap();
        assert_eq!(results.records(), read(SAMPLE).unwrap().records());
    }
}

#[test]
fn a_last_line_that_is_cut_anywhere_is_left_out() {
    let first = SAMPLE.lines().next().unwrap();
    let last = first.replace("a to b", r"é\u00e9\n").replace("0.0000015", "1.5e-6");
    for length in 1..last.len() {
        for zeros in [0, 9] {
            let bytes = [SAMPLE.as_bytes(), &last.as_bytes()[..length], &vec![0; zeros]].concat();
            assert_eq!(read(bytes).unwrap().records().len(), 3);
        }
    }
}

#[test]
fn a_faulty_last_line_is_not_taken_for_one_that_was_cut() {
    let first = SAMPLE.lines().next().unwrap();
    for faulty in [first.repeat(2), first.replace("}}", "},}"), first.replace(":3,", ":NaN,")] {
        let error = read(format!("{SAMPLE}{faulty}")).unwrap_err();
        assert!(matches!(error, Error::Format { line: 4, .. }), "{error}");
    }
}

#[test]
fn whole_records_are_read_around_one_that_is_cut_anywhere() {
    let [first, second, third] = SAMPLE.lines().collect::<Vec<_>>()[..] else { panic!() };
    for length in 1..second.len() {
        for gap in ["", "\n", "\0\0\0", "\0\n"] {
            let results = read(format!("{first}\n{}{gap}{third}\n", &second[..length])).unwrap();
            assert_eq!(results.records().len(), 2, "cut at {length}");
            assert!(results.warnings()[0].contains("line 2: left out"));
        }
    }
    let lost_newline = read(format!("{first}\n{second}{third}\n")).unwrap();
    assert_eq!((lost_newline.records().len(), lost_newline.warnings().len()), (3, 0));
}

#[test]
fn zeros_may_stand_for_any_stretch_of_the_file() {
    let ends: Vec<_> = SAMPLE.match_indices('\n').map(|(end, _)| end).collect();
    for start in (0..SAMPLE.len()).step_by(3) {
        for end in [start + 1, start + 50, start + 400].map(|end| end.min(SAMPLE.len())) {
            let mut bytes = SAMPLE.as_bytes().to_vec();
            bytes[start..end].fill(0);
            let lines = [0, ends[0] + 1, ends[1] + 1].into_iter().zip(&ends);
            let whole = lines.filter(|&(first, &last)| last <= start || end <= first).count();
            assert_eq!(read(bytes).unwrap().records().len(), whole, "{start}..{end}");
        }
    }
    assert_eq!(read(format!("{SAMPLE}{}", "\0".repeat(4096))).unwrap().records().len(), 3);
    assert!(read(b"\0\0\0\x18ftypmp42").is_err());
}

#[test]
fn the_optional_fields_of_format_1_open() {
    let sample = include_str!("../samples/results-1-extended.jsonl");
    let results = read(sample).unwrap();
    let [anytime, parallel] = results.records() else { panic!("{results}") };
    assert_eq!((&*anytime.parameters["size"], &*anytime.parameters["kind"]), ("20", "maze"));
    assert_eq!((anytime.lower_bound.unwrap().to_f64(), anytime.history.len()), (40.0, 3));
    assert_eq!((anytime.stats.pruned, anytime.objective.as_deref()), (7, Some("moves")));
    assert_eq!(parallel.contender(), "ida-star (moves, 2 threads)");
    assert_eq!(parallel.origin.as_ref().unwrap().label.as_deref(), Some("nightly"));
    for (read, written) in sample.lines().zip(results.to_json_lines().lines()) {
        let [read, written] = [read, written].map(|it| serde_json::from_str::<Value>(it).unwrap());
        assert!(
            read.as_object().unwrap().iter().all(|(name, it)| written[name] == *it),
            "{written}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_read_is_written_unchanged(
        [instance, engine, variant] in prop::array::uniform("(?s).{0,12}"),
        cost in prop_oneof![any::<u64>().prop_map(Value::from), (0.0..1e20).prop_map(Value::from)],
        [expanded, generated, reopened] in any::<[u64; 3]>(),
        seconds in (0..10_u64.pow(14)).prop_map(|nanoseconds| nanoseconds as f64 / 1e9),
    ) {
        let line = json!({
            "format": 1, "instance": instance, "engine": engine, "variant": variant,
            "guarantee": "least-cost", "status": "solved", "cost": cost, "steps": 3,
            "stats": {
                "expanded": expanded, "generated": generated, "reopened": reopened,
                "seconds": seconds, "peak_bytes": 768,
            },
            "timing": { "runs": 1, "fastest": seconds, "slowest": seconds },
            "place": { "suite": "any", "case": 1, "cases": 1, "engines": 1 },
        });
        let written: Value = serde_json::from_str(&read(line.to_string())?.to_json_lines())?;
        for (field, value) in line.as_object().unwrap() {
            prop_assert_eq!(&written[field], value);
        }
    }
}
