//! Standard output, standard error and files.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::Failure;
use crate::support::files;

pub(super) fn print(bytes: &[u8]) -> Result<(), Failure> {
    print_with(|out| out.write_all(bytes))
}

/// Prints a line piece by piece, so that a long one is never copied.
pub(super) fn print_line(line: impl Display) -> Result<(), Failure> {
    print_with(|out| writeln!(out, "{line}"))
}

fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::closed_pipe(),
        _ => Failure::new(format!("cannot write to standard output: {error}")),
    })
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody reads it.
pub(super) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Whether `stream` may show colour and progress.
pub(super) fn is_lively(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

/// Replaces the file at `path` whole, or leaves it as it was. `-` is standard output.
pub(super) fn write_file(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    if path == "-" {
        return print(contents);
    }
    files::replace(path, &[contents]).map_err(|error| unwritable(path, &error))
}

/// Refuses now, before any long work, a path that [`write_file`] would refuse afterwards.
pub(super) fn ensure_writable(path: &Path) -> Result<(), Failure> {
    if path.is_dir() {
        return Err(unwritable(path, &"it is a folder"));
    }
    if path == "-" {
        return Ok(());
    }
    files::try_replacing(path).map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, cause: &dyn Display) -> Failure {
    Failure::new(format!("{}: cannot be written: {cause}", path.display()))
}
