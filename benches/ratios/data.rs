//! The public benchmark sets, which the project does not ship.

use std::path::PathBuf;
use std::{env, fs};

/// The folder that `STATEWALK_DATA` names, if it is set.
pub(crate) fn folder() -> Option<PathBuf> {
    env::var_os("STATEWALK_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// The text of a file in that folder. A folder that lacks it is an error, not a reason to fall back.
pub(crate) fn read(name: &str) -> Option<String> {
    let path = folder()?.join(name);
    Some(fs::read_to_string(&path).unwrap_or_else(|why| panic!("{}: {why}", path.display())))
}
