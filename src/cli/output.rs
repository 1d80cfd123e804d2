//! Standard output, standard error and files.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::{env, process};

use super::Failure;

pub(super) fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).map_err(|error| match error.kind() {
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
    replace(path, contents).map_err(|error| unwritable(path, &error))
}

/// Refuses now, before any long work, a path that [`write_file`] would refuse afterwards.
pub(super) fn ensure_writable(path: &Path) -> Result<(), Failure> {
    if path.is_dir() {
        return Err(unwritable(path, &"it is a folder"));
    }
    if path == "-" || is_stream(path) {
        return Ok(());
    }
    let draft = draft_of(path);
    File::create_new(&draft)
        .and_then(|_| fs::remove_file(&draft))
        .map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, cause: &dyn Display) -> Failure {
    Failure::new(format!("{}: cannot be written: {cause}", path.display()))
}

/// A pipe or a device, which a rename would destroy.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn draft_of(path: &Path) -> PathBuf {
    path.with_file_name(format!(".statewalk-{}.part", process::id()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, contents);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = draft_of(&path);
    let mut file = File::create_new(&draft)?;
    if let Ok(old) = path.metadata() {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(old.permissions());
    }
    let written = file.write_all(contents).and_then(|()| file.sync_all());
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    resolve(one) == resolve(other)
}
