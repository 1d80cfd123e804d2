//! Results files, and every form in which they are reported.
#![no_main]

use statewalk::compare::Results;
use statewalk_fuzz::file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(results) = Results::read([file(bytes)]) else { return };
    let against_itself = results.clone().baseline(results.clone());
    let reports = [
        results.to_string(),
        results.to_markdown(),
        results.to_csv(),
        results.to_latex(),
        results.to_html(""),
        results.to_svg_files().into_iter().map(|(_, svg)| svg).collect(),
        against_itself.to_string(),
    ];
    assert!(reports.iter().all(|report| report.len() < (1 << 16) + 100 * bytes.len()));

    let lines = results.to_json_lines();
    let again = Results::read([file(lines.as_bytes())]).expect("written results read");
    assert_eq!(again.records(), results.records());
});
