//! The front end that all text readers share.
#![no_main]

use statewalk::text::{Source, Span};
use statewalk_fuzz::{accepted, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = source(bytes) else { return };
    let untitled = source.lines().keep_hashes().skip_title(|symbol| symbol.is_ascii_digit());
    for line in untitled.chain(source.lines().blocks().flatten()).chain(source.raw_lines()) {
        let symbols = line.symbols().map(|(_, span)| span);
        for part in line.fields().chain(line.cells(';')).chain(symbols).take(32) {
            check_place(&source, part);
            accepted(part.number::<u8>());
            accepted(part.number::<f64>());
        }
        accepted(line.dimensions::<2>());
        accepted(line.dimensions::<3>());
    }
});

/// A span's line and column lead back to its text.
fn check_place(source: &Source, span: Span<'_>) {
    let line = source.raw_lines().nth(span.line() - 1).expect("the line exists");
    let from_column: String = line.text().chars().skip(span.column() - 1).collect();
    assert!(from_column.starts_with(span.text()), "{span} is not at the start of {from_column:?}");
}
