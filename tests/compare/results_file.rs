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
