//! A file that takes each record as it is made, so that a kill or a full disk loses none.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::format::Line;
use super::{Error, Record, reader};

pub(super) struct Journal {
    pub(super) path: PathBuf,
    file: File,
    /// A pipe or a device, which can only be written.
    is_stream: bool,
}

impl Journal {
    /// Opens or creates the file, and returns the records that it holds. A last line that was cut
    /// short is removed; a file with anything but results in it is refused and left as it is.
    #[inline]
    pub(super) fn open(path: &Path) -> Result<(Self, Vec<Record>), Error> {
        let failed = |cause| Error::File { path: path.to_owned(), cause };
        // Windows cannot shorten a file that is open for appending. Its locks are binding, so there
        // it is enough to seek the end under the lock.
        let mut options = File::options();
        options.read(true).write(true).append(!cfg!(windows)).create(true).truncate(false);
        let file = options.open(path).map_err(failed)?;
        let is_stream = !file.metadata().map_err(failed)?.is_file();
        let journal = Self { path: path.to_owned(), file, is_stream };
        if is_stream {
            return Ok((journal, Vec::new()));
        }
        let records = journal.locked(|mut file| {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map_err(failed)?;
            let contents = reader::parse(path, &bytes)?;
            match contents.torn_at {
                Some(length) => file.set_len(length as u64).map_err(failed)?,
                None => append_line(file, "").map_err(failed)?,
            }
            Ok(contents.records)
        })?;
        Ok((journal, records))
    }

    /// Appends the whole record, or nothing.
    #[inline]
    pub(super) fn append(&self, record: &Record) -> Result<(), Error> {
        let line = Line::new(record, None).to_text();
        let appended = self.locked(|mut file| {
            if self.is_stream { file.write_all(line.as_bytes()) } else { append_line(file, &line) }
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

/// Appends `line` on a line of its own, even if another writer died in the middle of one.
fn append_line(mut file: &File, line: &str) -> io::Result<()> {
    let (length, mut last) = (file.seek(SeekFrom::End(0))?, [b'\n']);
    if length > 0 {
        file.seek(SeekFrom::Start(length - 1))?;
        file.read_exact(&mut last)?;
    }
    let text = [if last == *b"\n" { "" } else { "\n" }, line].concat();
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
}
