//! The front end that every reader shares, so that a file as people really save or type it reads
//! like a clean one.
//!
//! A [`Source`] is decoded text with a name. It hands out [`Lines`], and each line, field or symbol
//! is a [`Span`]: a piece of the text that knows its place, so that any complaint about it becomes
//! a [`ParseError`] with the file, the line and the column.
//!
//! ```
//! use statewalk::text::{ParseError, Source};
//!
//! fn rows(source: &Source) -> Result<Vec<Vec<u32>>, ParseError> {
//!     let lines = source.lines().skip_title(|symbol| symbol.is_ascii_digit());
//!     lines.map(|line| line.fields().map(|field| field.number()).collect()).collect()
//! }
//!
//! let untidy = Source::new("jugs.txt", "My jugs\r\n\r\n  3, 5  # litres\r\n4;\t9");
//! assert_eq!(rows(&untidy)?, [[3, 5], [4, 9]]);
//!
//! let error = rows(&Source::new("jugs.txt", "3 5\n4 nine")).unwrap_err();
//! assert!(error.to_string().starts_with("jugs.txt, line 2, column 3: `nine` is not"));
//! # Ok::<(), ParseError>(())
//! ```

mod error;
mod lines;
mod source;
mod span;
mod title;

pub use error::ParseError;
pub use lines::Lines;
pub use source::{MAX_BYTES, Source, read_bytes};
pub use span::Span;

/// Whether `symbol` sets cells or list items apart: a space, a tab, a comma or a semicolon.
#[inline]
pub fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';')
}
