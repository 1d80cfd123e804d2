//! `mines number`.

use std::path::Path;

use crate::cli::{Arg, Call, Failure, Verb};
use crate::puzzles::mines::{Cell, Field, FieldRows, Format, Numbering, Style};
use crate::text::Source;

/// Output is printed whenever this many bytes have gathered.
const BATCH: usize = 1 << 16;

#[inline]
pub(super) fn verb() -> Verb {
    let formats = &["pwc", "uva", "dots", "exercism", "mbf"];
    Verb::new("number", "Shows in each empty cell of a field how many mines touch it", run)
        .arg(Arg::file())
        .arg(
            Arg::option("format", "NAME", "The format, if the file does not tell").choices(formats),
        )
        .example("field.txt")
        .example("stars.txt --format dots")
}

#[inline]
fn run(call: &Call) -> Result<(), Failure> {
    let (name, bytes) = call.bytes("file")?;
    let has_extension =
        Path::new(&name).extension().is_some_and(|end| end.eq_ignore_ascii_case("mbf"));
    let named = call.value("format");
    let format = match named.as_ref().map(Source::text) {
        Some("pwc") => Some(Format::Pwc),
        Some("uva") => Some(Format::Uva),
        Some("dots") => Some(Format::Dots),
        Some("exercism") => Some(Format::Exercism),
        None if !has_extension => None,
        _ => return number_field(call, &Field::from_mbf(&name, &bytes)?),
    };
    let source = Source::decode(name, bytes)?;
    number_text(call, &source, format.map_or_else(|| Format::detect(&source), Ok)?)
}

fn number_field(call: &Call, field: &Field) -> Result<(), Failure> {
    let size = field.size();
    let mut printer = Printer::new(call);
    printer.begin_field(size.width(), Style::default());
    for y in 0..size.height() {
        let mines: Vec<bool> =
            (0..size.width()).map(|x| field.number(Cell::new(x, y)).is_none()).collect();
        printer.push(&mines)?;
    }
    printer.finish()
}

#[inline]
fn number_text(call: &Call, source: &Source, format: Format) -> Result<(), Failure> {
    // A first pass costs little, and keeps bad input from leaving half an answer.
    let mut rows = FieldRows::new(source, format);
    if rows.next_row()?.is_none() && format != Format::Uva {
        return Err(source.error("there is no field in it").into());
    }
    while rows.next_row()?.is_some() {}
    if let Some(line) = rows.unread() {
        call.note(line.error("this comes after `0 0`, and is not read"));
    }

    let mut rows = FieldRows::new(source, format);
    let mut printer = Printer::new(call);
    while let Some(row) = rows.next_row()? {
        if row.is_first {
            printer.begin_field(row.mines.len(), row.style);
        }
        printer.push(row.mines)?;
    }
    printer.finish()
}

/// Numbers rows and prints them as they come. JSON is written by hand, since a reply would hold a
/// whole field and its rows need no escapes.
struct Printer<'c> {
    call: &'c Call,
    numbering: Numbering,
    /// `None` for JSON.
    style: Option<Style>,
    fields: usize,
    out: Vec<u8>,
}

impl<'c> Printer<'c> {
    fn new(call: &'c Call) -> Self {
        Self { call, numbering: Numbering::new(0, b'x'), style: None, fields: 0, out: Vec::new() }
    }

    fn begin_field(&mut self, width: usize, style: Style) {
        self.end_field();
        self.style = Some(style).filter(|_| !self.call.wants_json());
        self.numbering = Numbering::new(width, self.style.unwrap_or_default().mine());
        match self.style {
            Some(style) => style.write_head(self.fields, width, &mut self.out),
            None => self.out.extend(br#"{"grid":["#),
        }
        self.fields += 1;
    }

    fn push(&mut self, mines: &[bool]) -> Result<(), Failure> {
        if let Some(numbers) = self.numbering.push(mines) {
            write_row(self.style, numbers, false, &mut self.out);
        }
        if self.out.len() >= BATCH {
            self.call.print(&self.out)?;
            self.out.clear();
        }
        Ok(())
    }

    fn end_field(&mut self) {
        if let Some(numbers) = self.numbering.finish() {
            write_row(self.style, numbers, true, &mut self.out);
        }
    }

    fn finish(mut self) -> Result<(), Failure> {
        self.end_field();
        self.call.print(&self.out)
    }
}

fn write_row(style: Option<Style>, numbers: &[u8], is_last: bool, out: &mut Vec<u8>) {
    if let Some(style) = style {
        return style.write_row(numbers, is_last, out);
    }
    let end: &[u8] = if is_last { b"\"]}\n" } else { b"\"," };
    for part in [b"\"", numbers, end] {
        out.extend(part);
    }
}
