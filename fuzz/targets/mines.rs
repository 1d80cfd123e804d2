//! Minesweeper fields in every format, and positions.
#![no_main]

use statewalk::puzzles::mines::{Field, FieldRows, Format, Numbering, Square, Symbols};
use statewalk::text::Source;
use statewalk_fuzz::{accepted, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(field) = accepted(Field::from_mbf("input", bytes)) {
        assert_eq!(field.mines().count(), (bytes.len() - 4) / 2);
    }
    let Some(source) = source(bytes) else { return };
    accepted(Format::detect(&source));
    for format in [Format::Pwc, Format::Uva, Format::Dots, Format::Exercism] {
        number(&source, format);
    }
    let renamed = Symbols::default().with('#', Square::Hidden).with('.', Square::Clue(0));
    for symbols in [Symbols::default(), renamed] {
        for position in accepted(symbols.read(&source)).unwrap_or_default() {
            assert_eq!(position.to_string().parse(), Ok(position.with_mines(None)));
        }
    }
});

fn number(source: &Source, format: Format) {
    let (mut rows, mut field) = (FieldRows::new(source, format), None);
    while let Some(row) = accepted(rows.next_row()).flatten() {
        if row.is_first {
            field = Some((row.mines.len(), Numbering::new(row.mines.len(), row.style.mine())));
        }
        let (width, numbering) = field.as_mut().expect("a field begins with its first row");
        assert!(*width > 0 && row.mines.len() == *width);
        if let Some(numbers) = numbering.push(row.mines) {
            row.style.write_row(numbers, false, &mut Vec::new());
        }
    }
}
