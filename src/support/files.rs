//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};

/// Replaces the file at `path` by `parts`, one after another. It writes beside the file and then
/// renames, which either happens or does not. A link is followed, and permissions are kept.
pub(crate) fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let write = |file: &mut File| parts.iter().try_for_each(|part| file.write_all(part));
    if is_stream(path) {
        return write(&mut File::create(path)?);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (draft, mut file) = draft_of(&path)?;
    if let Ok(old) = path.metadata() {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(old.permissions());
    }
    let written = write(&mut file).and_then(|()| file.sync_all());
    drop(file);
    // The first error is the one worth telling.
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Fails now if [`replace`] could not begin.
#[cfg(feature = "cli")]
pub(crate) fn try_replacing(path: &Path) -> io::Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    let (draft, _) = draft_of(path)?;
    fs::remove_file(draft)
}

/// A pipe or a device, which a rename would destroy.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// A new file beside `path`. It passes over any that a killed process has left.
fn draft_of(path: &Path) -> io::Result<(PathBuf, File)> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    loop {
        let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
        let draft = path.with_file_name(format!(".statewalk-{}-{number}.part", process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => return Ok((draft, file?)),
        }
    }
}
