//! From bytes to clean text with a name.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Lines, ParseError, Span};

/// The largest input that is read: 1 GiB.
pub const MAX_BYTES: u64 = 1 << 30;

pub(super) const NOT_UTF_8: &str =
    "this is not UTF-8 text, or UTF-16 with a byte-order mark; save it as UTF-8";

/// Reads all of `reader`, for a format that may be binary. [`Source::decode`] makes text of it.
///
/// # Errors
/// If reading fails or there are more than [`MAX_BYTES`]. The error bears `name`.
pub fn read_bytes(name: &str, reader: impl Read) -> Result<Vec<u8>, ParseError> {
    let mut bytes = Vec::new();
    let read = reader.take(MAX_BYTES + 1).read_to_end(&mut bytes);
    check_length(name, read.map_err(|error| unreadable(name, &error))? as u64)?;
    Ok(bytes)
}

fn check_length(name: &str, bytes: u64) -> Result<(), ParseError> {
    if bytes > MAX_BYTES {
        return Err(ParseError::new(name, "the largest file that can be read is 1 GiB"));
    }
    Ok(())
}

fn unreadable(name: &str, error: &std::io::Error) -> ParseError {
    ParseError::new(name, format!("cannot be read: {error}"))
}

/// Text with a name. Every line ends in `\n` or at the end, whatever it was saved with;
/// non-breaking spaces are plain ones, and byte-order marks are gone.
///
/// ```
/// use statewalk::text::Source;
///
/// let utf16 = vec![0xFF, 0xFE, b'a', 0, b'\r', 0, b'b', 0];
/// assert_eq!(Source::decode("notes.txt", utf16)?.text(), "a\nb");
/// # Ok::<(), statewalk::text::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
    has_lines: bool,
    /// Whether decoding replaced some bytes.
    is_damaged: bool,
}

impl Source {
    /// Text that is already in memory. Errors will bear `name`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: tidy(text.into()), has_lines: true, is_damaged: false }
    }

    /// The value of an option or an argument. Its errors give no line and column.
    pub fn option(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { has_lines: false, ..Self::new(name, value) }
    }

    /// Decodes UTF-8, or UTF-16 behind a byte-order mark.
    ///
    /// Other bytes become U+FFFD, which does no harm in a title or a comment. An error about a
    /// span that holds one names the encoding, and [`Span::intact`] refuses it in free text.
    ///
    /// # Errors
    /// At a NUL, which no text holds.
    #[expect(clippy::needless_pass_by_value, reason = "the bytes are freed before they are parsed")]
    pub fn decode(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, ParseError> {
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self { is_damaged, ..Self::new(name, text) };
        if !source.text.contains('\0') {
            return Ok(source);
        }
        let place = source.raw_lines().find_map(|line| Some(line.slice(line.text().find('\0')?..)));
        Err(place.unwrap_or_else(|| source.whole()).error(NOT_UTF_8))
    }

    /// Reads and decodes a stream, such as standard input.
    ///
    /// # Errors
    /// As [`read_bytes`] and [`decode`](Self::decode).
    pub fn read(name: impl Into<String>, reader: impl Read) -> Result<Self, ParseError> {
        let name = name.into();
        let bytes = read_bytes(&name, reader)?;
        Self::decode(name, bytes)
    }

    /// Reads and decodes a file, which is named by its path.
    ///
    /// # Errors
    /// As [`read`](Self::read), or if it cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ParseError> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        check_length(&name, file.metadata().map_or(0, |metadata| metadata.len()))?;
        Self::read(name, file)
    }

    /// The name that errors bear.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All of the text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// All of the text as one span, which suits an option's value.
    pub fn whole(&self) -> Span<'_> {
        Span::new(self, &self.text, 1)
    }

    /// The lines that hold something: trimmed, without `#` comments, and never blank.
    pub fn lines(&self) -> Lines<'_> {
        Lines::new(self)
    }

    /// Every line as it stands, for a format in which spaces or blank lines are data.
    pub fn raw_lines(&self) -> impl Iterator<Item = Span<'_>> + Clone {
        let lines = self.text.split_terminator('\n');
        lines.zip(1..).map(|(text, number)| Span::new(self, text, number))
    }

    /// An error about the source as a whole.
    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        ParseError::new(&self.name, cause)
    }

    pub(super) fn has_lines(&self) -> bool {
        self.has_lines
    }

    pub(super) fn is_damaged(&self) -> bool {
        self.is_damaged
    }
}

/// Evens out line ends and invisible characters. Text that has none of them is not copied.
fn tidy(mut text: String) -> String {
    const SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];
    const INVISIBLE: [char; 2] = ['\u{feff}', '\u{200b}'];

    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_ascii() {
        text.retain(|symbol| !INVISIBLE.contains(&symbol));
        if text.contains(SPACES) {
            text = text.replace(SPACES, " ");
        }
    }
    text
}
