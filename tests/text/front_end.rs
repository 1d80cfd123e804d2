//! The readers' shared front end.

use proptest::prelude::*;
use statewalk::text::{ParseError, Source, Span};

fn rows(source: &Source) -> Result<Vec<Vec<u32>>, ParseError> {
    let lines = source.lines().skip_title(|symbol| symbol.is_ascii_digit());
    lines.map(|line| line.fields().map(Span::number).collect()).collect()
}

fn error_of(bytes: &[u8]) -> String {
    let read = Source::decode("f", bytes.to_vec()).and_then(|source| rows(&source));
    read.unwrap_err().to_string()
}

#[test]
fn errors_name_the_place_and_the_cause() {
    assert_eq!(error_of(b"1\r\n\r\n 2 x3"), "f, line 3, column 4: `x3` is not a whole number");
    assert_eq!(error_of(b"1\r-2"), "f, line 2, column 1: `-2` is out of range");
    assert_eq!(error_of(b"1 \x1b[2J"), "f, line 1, column 3: `\\u{1b}[2J` is not a whole number");
    assert!(error_of(b"1\n2 \xe9").starts_with("f, line 2, column 3: this is not UTF-8"));
    assert!(error_of(b"1\x002\x00").starts_with("f, line 1, column 2: this is not UTF-8"));
    assert!(error_of(b"\xff\xfe1\x002").starts_with("f, line 1, column 2: this is not UTF-8"));
    assert!(Source::open("no such file").unwrap_err().to_string().starts_with("no such file: "));

    let size = Source::option("--board", "8x").whole().dimensions::<2>();
    assert_eq!(size.unwrap_err().to_string(), "--board: `8x` is not a size such as 8x8");
}

#[test]
fn bytes_that_are_no_text_matter_only_in_data() {
    let source = Source::decode("f", b"R\xe4tsel 1\n1 2 # caf\xe9\n".to_vec()).unwrap();
    assert_eq!(rows(&source), Ok(vec![vec![1, 2]]));
    assert_eq!(source.whole().intact().unwrap_err().column(), Some(2));
    assert!(Source::new("f", "\u{fffd}").whole().intact().is_ok());
}

#[test]
fn a_mistyped_first_line_is_no_title() {
    for text in [
        "1 2 x\n4 5 6",
        "l 2 E\n4 5 6",
        "12O456\n1",
        "1 2 3 4 5 6 7 8 oops\n1",
        "Only words",
        "XXX\n1",
        "NaN,0,1\n1",
        "none 0 1 0\n1",
    ] {
        assert!(error_of(text.as_bytes()).starts_with("f, line 1, "), "{text}");
    }
}

#[test]
fn cells_keep_their_gaps_and_symbols_their_columns() {
    let source = Source::new("f", "é, ,\"b\",");
    let line = source.whole();
    assert!(line.cells(',').map(Span::text).eq(["é", "", "b", ""]));
    assert!(line.symbols().map(|(symbol, at)| (symbol, at.column())).eq([('é', 1), ('b', 6)]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_untidy_file_reads_like_a_clean_one(
        table in prop::collection::vec(prop::collection::vec(any::<u32>(), 1..5), 1..5),
        title in prop::sample::select(vec!["", "Results of 2024\n", "# 1 2\n\n"]),
        separator in prop::sample::select(vec![" ", "\t", ",", "; ", "\u{a0}"]),
        tail in prop::sample::select(vec!["\n", "  \n", " # 7\n", "\n,,\n  "]),
        newline in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        encoding in 0..3,
    ) {
        let line = |row: &Vec<u32>| row.iter().map(u32::to_string).collect::<Vec<_>>().join(separator);
        let body = table.iter().map(line).collect::<Vec<_>>().join(tail);
        let text = format!("\u{feff}{title}{body}").replace('\n', newline);
        let bytes = match encoding {
            0 => text.into_bytes(),
            1 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        prop_assert_eq!(rows(&Source::decode("f", bytes)?)?, table);
    }
}
