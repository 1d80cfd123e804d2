//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Replaces the file at `path` by `parts`, one after another. It writes beside the file and then
/// renames, which either happens or does not. A link is followed, and permissions are kept.
pub(crate) fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let write = |mut file: &File| parts.iter().try_for_each(|part| file.write_all(part));
    if is_stream(path) {
        return write(&File::create(path)?);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = draft_of(&path)?;
    if let Ok(old) = path.metadata() {
        // Some file systems have no permissions to keep.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    write(draft.as_file())?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path().persist(&path)?)
}

/// Fails now if [`replace`] could not begin.
#[cfg(feature = "cli")]
pub(crate) fn try_replacing(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { draft_of(path).map(drop) }
}

/// Whether it is a pipe or a device, which a rename would destroy.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// A new file beside `path`, with the permissions of any new file. Dropping it removes it.
fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let mut builder = tempfile::Builder::new();
    builder.prefix(".statewalk-").suffix(".part").make_in(folder, |draft| File::create_new(draft))
}
