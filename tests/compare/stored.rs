//! Results with figures of a test's choosing, made by way of the stored format.
#![cfg(feature = "compare")]

use serde_json::{Value, json};
use statewalk::compare::Results;

/// An exact engine's record of one run, at cost 10, with `fields` in place of the usual ones.
pub(crate) fn solved(instance: &str, engine: &str, seconds: f64, fields: Value) -> Value {
    let mut line = json!({
        "format": 1, "instance": instance, "engine": engine, "guarantee": "least-cost",
        "status": "solved", "cost": 10, "steps": 5,
        "stats": { "expanded": 100, "generated": 300, "reopened": 0, "seconds": seconds, "peak_bytes": 64 },
        "timing": { "runs": 1, "fastest": seconds, "slowest": seconds },
        "place": { "suite": "", "case": 1, "cases": 1, "engines": 1 },
    });
    let Value::Object(fields) = fields else { panic!("{fields} is no object") };
    line.as_object_mut().unwrap().extend(fields);
    line
}

/// A record of these runs, whose number is odd.
pub(crate) fn timed(engine: &str, runs: &[f64]) -> Value {
    let count = runs.len();
    let timing =
        json!({ "runs": count, "fastest": runs[0], "slowest": runs[count - 1], "all": runs });
    solved("only", engine, runs[count / 2], json!({ "timing": timing }))
}

pub(crate) fn results(lines: impl IntoIterator<Item = Value>) -> Results {
    let file = tempfile::NamedTempFile::new().unwrap();
    let lines: Vec<_> = lines.into_iter().map(|line| line.to_string()).collect();
    std::fs::write(&file, lines.join("\n")).unwrap();
    Results::read([&file]).unwrap()
}

#[track_caller]
pub(crate) fn assert_near<const N: usize>(got: [f64; N], wanted: [f64; N]) {
    let is_near = got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() <= 1e-3 * wanted);
    assert!(is_near, "{got:?}, not {wanted:?}");
}
