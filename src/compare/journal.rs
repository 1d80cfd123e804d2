//! A file that takes each record as it is made, so that a kill or a full disk loses none.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::format::{self, Line};
use super::{Error, Record};

pub(super) struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Opens or creates the file, and returns the records that it holds. A last line that was cut
    /// short is removed; a file with anything else in it is refused and left as it is.
    pub(super) fn open(path: &Path) -> Result<(Self, Vec<Record>), Error> {
        let failed = |cause| Error::File { path: path.to_owned(), cause };
        let file =
            File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        let journal = Self { path: path.to_owned(), file };
        if !journal.file.metadata().map_err(failed)?.is_file() {
            return Ok((journal, Vec::new()));
        }
        let records = journal.locked(|mut file| {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map_err(failed)?;
            let contents = format::parse(path, &bytes)?;
            match contents.torn_at {
                Some(length) => file.set_len(length as u64).map_err(failed)?,
                None if bytes.last().is_some_and(|&last| last != b'\n') => {
                    file.write_all(b"\n").map_err(failed)?;
                }
                None => {}
            }
            Ok(contents.records)
        })?;
        Ok((journal, records))
    }

    /// Appends the whole record, or nothing.
    pub(super) fn append(&self, record: &Record) -> Result<(), Error> {
        let line = Line::new(record, None).to_text();
        let appended: io::Result<()> = self.locked(|mut file| {
            let length = file.metadata()?.len();
            file.write_all(line.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
        });
        appended.map_err(|cause| Error::File { path: self.path.clone(), cause })
    }

    /// Lets shards share one file, where the file system has locks.
    fn locked<T>(&self, work: impl FnOnce(&File) -> T) -> T {
        let _ = self.file.lock();
        let result = work(&self.file);
        let _ = self.file.unlock();
        result
    }
}
