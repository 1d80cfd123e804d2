//! Runs: rising records in a file.
//!
//! A run is a series of blocks that ends with an empty one. A block is a length as a little-endian
//! `u32`, that many bytes, and their XXH64 as a little-endian `u64`, seeded with the block's place in
//! the file. Its first record follows the least one, so that each block can be read alone.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use twox_hash::XxHash64;

use super::record::Record;
use crate::problem::Error;
use crate::search::Interrupt;
use crate::support::threads::lock;

/// The bytes of a block beside its contents.
const FRAME: usize = 4 + 8;
/// A longer block is taken for damage, and never read into memory.
const LONGEST_BLOCK: usize = 1 << 26;

/// An open file that threads can share, and its name for errors.
#[derive(Clone)]
pub(super) struct Volume(Arc<(Mutex<File>, String)>);

impl Volume {
    pub(super) fn new(file: File, path: &Path) -> Self {
        Self(Arc::new((Mutex::new(file), path.display().to_string())))
    }

    /// A file in `folder` that has no name, and so is gone however the process ends.
    pub(super) fn scratch(folder: &Path) -> Result<Self, Interrupt> {
        let file = tempfile::tempfile_in(folder).map_err(|why| unwritable(folder, &why))?;
        Ok(Self::new(file, folder))
    }

    #[cold]
    pub(super) fn error(&self, text: &str) -> Interrupt {
        Error::Storage(format!("{}: {text}", self.0.1)).into()
    }

    #[cold]
    pub(super) fn damaged(&self) -> Interrupt {
        self.error("these layers are damaged: a length or a checksum is wrong")
    }

    pub(super) fn read_at(&self, place: u64, bytes: &mut [u8]) -> Result<(), Interrupt> {
        let mut file = lock(&self.0.0);
        let read = file.seek(SeekFrom::Start(place)).and_then(|_| file.read_exact(bytes));
        read.map_err(|why| match why.kind() {
            ErrorKind::UnexpectedEof => self.damaged(),
            _ => self.error(&format!("cannot be read: {why}")),
        })
    }

    pub(super) fn write_at(&self, place: u64, bytes: &[u8]) -> Result<(), Interrupt> {
        self.change(|mut file| {
            file.seek(SeekFrom::Start(place)).and_then(|_| file.write_all(bytes))
        })
    }

    pub(super) fn change(
        &self,
        change: impl FnOnce(&File) -> io::Result<()>,
    ) -> Result<(), Interrupt> {
        change(&lock(&self.0.0)).map_err(|why| unwritable(self.0.1.as_ref(), &why))
    }
}

#[cold]
pub(super) fn unwritable(path: &Path, why: &io::Error) -> Interrupt {
    Error::Storage(format!("{}: cannot be written: {why}", path.display())).into()
}

/// `contents` as the block that begins at `place`.
pub(super) fn frame(contents: &[u8], place: u64) -> Vec<u8> {
    let checksum = XxHash64::oneshot(place, contents).to_le_bytes();
    [&(contents.len() as u32).to_le_bytes(), contents, &checksum].concat()
}

/// A place in a file where a block begins.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) volume: Volume,
    pub(super) place: u64,
}

impl Run {
    /// Reads the contents of the block, and moves on to the next.
    pub(super) fn read_block(&mut self, contents: &mut Vec<u8>) -> Result<(), Interrupt> {
        let mut length = [0; 4];
        self.volume.read_at(self.place, &mut length)?;
        let length = u32::from_le_bytes(length) as usize;
        if length > LONGEST_BLOCK {
            return Err(self.volume.damaged());
        }
        contents.reserve_exact((length + 8).saturating_sub(contents.len()));
        contents.resize(length + 8, 0);
        self.volume.read_at(self.place + 4, contents)?;
        if contents[length..] != XxHash64::oneshot(self.place, &contents[..length]).to_le_bytes() {
            return Err(self.volume.damaged());
        }
        contents.truncate(length);
        self.place += (length + FRAME) as u64;
        Ok(())
    }
}

/// Reads the records of a run. Several readers may share one, and take its blocks in turn.
pub(super) struct Reader<R> {
    /// `None` once the empty block has been read.
    rest: Arc<Mutex<Option<Run>>>,
    volume: Volume,
    block: Vec<u8>,
    used: usize,
    /// Where the last block that it read ends.
    pub(super) end: u64,
    /// The latest record.
    pub(super) record: R,
}

impl<R: Record> Reader<R> {
    pub(super) fn new(run: &Run) -> Self {
        Self::sharing(run, &Arc::new(Mutex::new(Some(run.clone()))))
    }

    /// A reader of the `rest` of `run`.
    pub(super) fn sharing(run: &Run, rest: &Arc<Mutex<Option<Run>>>) -> Self {
        let (rest, volume) = (Arc::clone(rest), run.volume.clone());
        Self { rest, volume, block: Vec::new(), used: 0, end: run.place, record: R::default() }
    }

    /// Moves on to the next record, or returns `false` at the end.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Result<bool, Interrupt> {
        if self.used == self.block.len() && !self.refill()? {
            return Ok(false);
        }
        let mut bytes = &self.block[self.used..];
        self.record.read_next(&mut bytes).ok_or_else(|| self.volume.damaged())?;
        self.used = self.block.len() - bytes.len();
        Ok(true)
    }

    #[cold]
    fn refill(&mut self) -> Result<bool, Interrupt> {
        let mut rest = lock(&self.rest);
        let Some(run) = &mut *rest else { return Ok(false) };
        run.read_block(&mut self.block)?;
        (self.used, self.end, self.record) = (0, run.place, R::default());
        Ok(rest.take_if(|_| self.block.is_empty()).is_none())
    }
}

/// Writes runs to a file, one after another.
pub(super) struct Writer<R> {
    /// The run that is being written.
    run: Run,
    /// Where the file's next block goes.
    pub(super) end: u64,
    block: Vec<u8>,
    block_bytes: usize,
    last: R,
}

impl<R: Record> Writer<R> {
    pub(super) fn new(run: Run, block_bytes: usize) -> Self {
        Self { end: run.place, run, block: Vec::new(), block_bytes, last: R::default() }
    }

    /// Adds a record that is greater than the last of its run.
    #[inline(always)]
    pub(super) fn push(&mut self, record: &R) -> Result<(), Interrupt> {
        record.write_after(&self.last, &mut self.block);
        self.last.clone_from(record);
        if self.block.len() >= self.block_bytes { self.write_block() } else { Ok(()) }
    }

    /// Ends the run, and returns it.
    pub(super) fn finish(&mut self) -> Result<Run, Interrupt> {
        if !self.block.is_empty() {
            self.write_block()?;
        }
        self.write_block()?;
        let run = self.run.clone();
        self.run.place = self.end;
        Ok(run)
    }

    #[cold]
    fn write_block(&mut self) -> Result<(), Interrupt> {
        if self.block.len() > LONGEST_BLOCK {
            return Err(self.run.volume.error("a key is too long to be stored"));
        }
        let block = frame(&self.block, self.end);
        self.run.volume.write_at(self.end, &block)?;
        self.end += block.len() as u64;
        self.block.clear();
        self.last = R::default();
        Ok(())
    }
}
