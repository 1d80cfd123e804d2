//! Reading and numbering fields, and reading positions.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::puzzles::mines::{Field, FieldRows, Format, Numbering, Position, Square, Symbols};
use statewalk::text::{ParseError, Source};

/// The rows of each field, with `x` for a mine and `.` for none.
fn fields(text: &str, format: Option<Format>) -> Result<Vec<Vec<String>>, ParseError> {
    let source = Source::new("field", text);
    let mut rows = FieldRows::new(&source, format.map_or_else(|| Format::detect(&source), Ok)?);
    let mut fields: Vec<Vec<String>> = Vec::new();
    while let Some(row) = rows.next_row()? {
        fields.extend(row.is_first.then(Vec::new));
        fields
            .last_mut()
            .unwrap()
            .push(row.mines.iter().map(|&mine| if mine { 'x' } else { '.' }).collect());
    }
    Ok(fields)
}

fn positions(text: &str, symbols: &Symbols) -> Result<Vec<Position>, ParseError> {
    symbols.read(&Source::new("position", text))
}

#[test]
fn every_form_of_a_field_reads_alike() {
    for text in [
        "x * * *\n* * x *\n",
        "x***\r**x*",
        "\u{feff}My field\n\n  X,*,*,*  # top\n,,,\n\n\"*\";\"*\";\"X\";\"*\"\r\n",
        "x\t*\u{a0}*  *\n*\t*\tx\t*",
        "x * * * | * * x *",
        "|x***|**x*|",
        "|x***|\n|**x*|",
        "*...\n..*.",
        "x . . .\n. . X .",
        "Sample input\n2 4\n*...\n..*.\n0 0\n",
        "2,4,,\n*,.,.,.\n.,.,*,.",
        "*   \n  * \n",
        "A board\n  +----+\n  |*   |\n  |  * |\n  +----+\n",
    ] {
        assert_eq!(fields(text, None).unwrap(), [["x...", "..x."]], "{text:?}");
    }
    assert_eq!(
        fields("1 2\n.*\n2 1\n*\n.\n0 0\n1 1\n*", None).unwrap(),
        [vec![".x"], vec!["x", "."]]
    );
    assert_eq!(fields("* *\n   \n", None).unwrap(), [["x.x", "..."]]);
    assert_eq!(fields("* *", Some(Format::Pwc)).unwrap(), [[".."]]);
    assert_eq!(fields("* *", Some(Format::Dots)).unwrap(), [["xx"]]);
    assert_eq!(fields("* *", Some(Format::Exercism)).unwrap(), [["x.x"]]);
}

#[test]
fn a_bad_field_is_refused_at_its_place() {
    for (text, message) in [
        ("", "no field"),
        ("* *\n* *", "--format"),
        ("x*.\n...", "--format"),
        ("x * *\n* x\n* * *", "line 2, column 1: this row is 2 wide"),
        ("x * *\n* o *", "line 2, column 3: `o` is not a cell"),
        ("ooo\nx*x", "line 1, column 1: `o` is not a cell"),
        ("x*||*x", "line 1, column 4: this row has no cells"),
        ("| x | * |\n| * | x |", "`|` joins rows"),
        ("4000000000 4000000000\n*.", "line 2, column 1: this row is 2 wide"),
        ("3 2\n*.\n0 0", "line 1, column 1: the field ends 2 short"),
        ("1 2\n*.\n.*", "line 3, column 1: `.*` stands where"),
        ("+--+\n|* |", "never closed"),
        ("+--+\n|*|\n+--+", "line 2, column 2: this row is 1 wide"),
    ] {
        let error = fields(text, None).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_damaged_mbf_file_is_refused() {
    for (bytes, message) in [
        (&[2, 2][..], "begins with 4 bytes"),
        (&[2, 2, 255, 255, 0, 0], "65535 mines"),
        (&[0, 2, 0, 0], "cannot be 0x2"),
        (&[2, 2, 0, 1, 2, 0], "byte 4, 2,0, is not on"),
        (&[2, 2, 0, 2, 1, 0, 1, 0], "byte 6, 1,0, is listed twice"),
    ] {
        let error = Field::from_mbf("board.mbf", bytes).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn every_form_of_a_position_reads_alike() {
    let plain = Symbols::default();
    let named = |hidden, flag, zero| {
        plain
            .clone()
            .with(hidden, Square::Hidden)
            .with(flag, Square::Flag)
            .with(zero, Square::Clue(0))
    };
    for (text, symbols) in [
        ("?10\nF10", plain.clone()),
        ("Last night's game\r\n h 1 0 # top\r\n\r\n f,1,0\r\n", plain.clone()),
        ("3X2X1,,\nH,1,0\nF,1,0", plain.clone()),
        ("3 x 2 x 1\nH10\nF10", plain.clone()),
        ("# 1 .\n* 1 .", named('#', '*', '.')),
        ("3x2x1\nu1 \nX1 \n", named('U', 'x', ' ')),
    ] {
        assert_eq!(positions(text, &symbols).unwrap()[0].to_string(), "?10\nF10", "{text:?}");
    }
    let two = positions("2x1x1\n1?\n\n1x1x0\n?", &plain).unwrap();
    assert_eq!(two.iter().map(Position::mines).collect::<Vec<_>>(), [Some(1), Some(0)]);
}

#[test]
fn a_bad_position_is_refused_at_its_place() {
    for (text, message) in [
        ("# nothing", "no position"),
        ("1?\n???", "line 2, column 1: this row is 3 wide"),
        ("1?\n?.", "line 2, column 2: `.` is not"),
        ("UUU\n111", "--hidden"),
        ("###\n111", "`#` may be a cell"),
        ("1 1 #\n1 # #", "line 1, column 5: `#` may be a cell"),
        ("9?", "9 mines"),
        ("2x2x1\n1?", "promises 2 rows"),
        ("2x1x1\n1?\n??", "line 3"),
        ("4000000000x4000000000x1\n??", "262144"),
        (&"?".repeat(300_000), "262144"),
    ] {
        let error = positions(text, &Symbols::default()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

fn grid<T: Strategy + Clone>(cell: T) -> impl Strategy<Value = Vec<Vec<T::Value>>> {
    (1..70usize).prop_flat_map(move |width| vec(vec(cell.clone(), width), 1..5))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn numbering_matches_the_plain_loop_and_can_be_reused(mines in grid(any::<bool>())) {
        let number = |x: usize, y: usize| {
            let rows = mines.iter().take(y + 2).skip(y.saturating_sub(1));
            let near = rows.flat_map(|row| row.iter().take(x + 2).skip(x.saturating_sub(1)));
            if mines[y][x] { b'x' } else { b'0' + near.filter(|&&mine| mine).count() as u8 }
        };
        let width = mines[0].len();
        let expected: Vec<u8> = (0..width * mines.len()).map(|at| number(at % width, at / width)).collect();
        let mut numbering = Numbering::new(width, b'x');
        for _ in 0..2 {
            let mut numbers: Vec<u8> = Vec::new();
            for row in &mines {
                numbers.extend(numbering.push(row).unwrap_or_default());
            }
            numbers.extend(numbering.finish().unwrap());
            prop_assert_eq!(&numbers, &expected);
        }
    }

    #[test]
    fn a_printed_position_reads_back(rows in grid(proptest::sample::select(b"012345678?F".to_vec()))) {
        let text = String::from_utf8(rows.join(&b'\n')).unwrap();
        prop_assert_eq!(text.parse::<Position>()?.to_string(), text);
    }

    #[test]
    fn any_text_gives_rectangles_or_an_error(text in "[x*.|+ 012?#é\n-]{0,24}") {
        for format in [None, Some(Format::Pwc), Some(Format::Uva), Some(Format::Dots), Some(Format::Exercism)] {
            for rows in fields(&text, format).unwrap_or_default() {
                prop_assert!(rows.iter().all(|row| !row.is_empty() && row.len() == rows[0].len()));
            }
        }
        for position in positions(&text, &Symbols::default()).unwrap_or_default() {
            prop_assert_eq!(position.to_string().parse::<Position>()?, position.with_mines(None));
        }
    }
}
