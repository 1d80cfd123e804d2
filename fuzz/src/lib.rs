//! What the fuzz targets share.
//!
//! A target hands its bytes to a group of readers. None may panic, hang or exhaust memory, a
//! refusal must name its place, and whatever was read must read back the same once it is printed.

use std::fmt::Display;
use std::fs;

use statewalk::text::{ParseError, Source};
use tempfile::NamedTempFile;

const NAME: &str = "input";

/// The bytes as the text of a file, if they are text.
pub fn source(bytes: &[u8]) -> Option<Source> {
    accepted(Source::decode(NAME, bytes.to_vec()))
}

/// The text of a file that holds `value` as it displays.
pub fn printed(value: &impl Display) -> Source {
    Source::new(NAME, value.to_string())
}

/// What a reader made of its input. A refusal must name the file and a cause.
pub fn accepted<T>(result: Result<T, ParseError>) -> Option<T> {
    let check = |error: &ParseError| {
        assert!(error.to_string().starts_with(NAME) && !error.cause().is_empty(), "{error}");
        assert!(error.line() != Some(0) && error.column() != Some(0), "{error}");
    };
    result.inspect_err(check).ok()
}

/// A file that holds the bytes until it is dropped.
pub fn file(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().expect("the temporary folder takes files");
    fs::write(&file, bytes).expect("the temporary folder has room");
    file
}

/// The two files that stand before and behind the first `~`.
pub fn two_sources(bytes: &[u8]) -> Option<(Source, Source)> {
    let mut parts = bytes.splitn(2, |&byte| byte == b'~');
    Some((source(parts.next()?)?, source(parts.next().unwrap_or_default())?))
}
