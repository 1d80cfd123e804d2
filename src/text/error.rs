//! Bad input, with its place and its cause.

use std::fmt;

/// Why some input cannot be read, and where. [`Span::error`](super::Span::error) and
/// [`Source::error`](super::Source::error) make one with the place filled in.
///
/// ```
/// use statewalk::text::ParseError;
///
/// let error = ParseError::new("field.txt", "`*` may be a mine or not").settled_by("--format");
/// assert_eq!(error.to_string(), "field.txt: `*` may be a mine or not; settle it with --format");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

/// Boxed, so that a reader's results stay small on the path that succeeds.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    origin: String,
    place: Option<(usize, usize)>,
    cause: String,
    option: Option<String>,
}

impl ParseError {
    /// An error about the whole of `origin`, which is a file's or an option's name.
    pub fn new(origin: impl Into<String>, cause: impl Into<String>) -> Self {
        let (origin, cause) = (origin.into(), cause.into());
        Self(Box::new(Details { origin, place: None, cause, option: None }))
    }

    /// Places the error at a line and a column, both counted from 1.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        self.0.place = Some((line, column));
        self
    }

    /// Names the option that says how ambiguous input is meant.
    #[must_use]
    pub fn settled_by(mut self, option: impl Into<String>) -> Self {
        self.0.option = Some(option.into());
        self
    }

    /// The name of the file or the option.
    pub fn origin(&self) -> &str {
        &self.0.origin
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.map(|(line, _)| line)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.map(|(_, column)| column)
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The option that would settle it.
    pub fn option(&self) -> Option<&str> {
        self.0.option.as_deref()
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.origin())?;
        if let Some((line, column)) = self.0.place {
            write!(out, ", line {line}, column {column}")?;
        }
        write!(out, ": {}", self.cause())?;
        self.option().map_or(Ok(()), |option| write!(out, "; settle it with {option}"))
    }
}

impl std::error::Error for ParseError {}
