//! The folder of a sweep on disk, and the one file that it keeps there.
//!
//! The file holds [`MAGIC`], the version as a little-endian `u32`, a block with the committed length
//! as a little-endian `u64`, a block with the identity, and then each layer as a run. The committed
//! length is raised only after a layer is synced, so whatever lies past it may be dropped.

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::run::{Run, Volume, frame, unwritable};
use crate::search::Interrupt;

const FILE_NAME: &str = "statewalk.layers";
const MAGIC: &[u8; 16] = b"statewalk lay\r\n\0";
const VERSION: u32 = 1;
/// Where the block with the committed length begins, and the one with the identity.
const COMMIT: u64 = 16 + 4;
const IDENTITY: u64 = COMMIT + 4 + 8 + 8;

/// Where a [`Sweep`](crate::Sweep) keeps its layers on disk.
///
/// The sweep writes one file there, `statewalk.layers`, and touches no other. A layer counts only
/// once it is whole and synced, so a sweep that was stopped or killed, or that filled the disk, can
/// [`resume`](Self::resume).
///
/// ```
/// use statewalk::LayerFolder;
/// use statewalk::prelude::*;
///
/// let ring = statewalk::from_fn(0, |&n: &u32| [(n + 1) % 9, (n + 8) % 9], |_| false)
///     .with_key_and_inverse(|&n| n, |&n| n)
///     .assume_undirected();
/// # let path = tempfile::tempdir()?;
/// let folder = LayerFolder::new(path.path(), "a ring of nine").resume();
///
/// let hurried = Query::new(&ring).limits(Limits::default().nodes(4));
/// assert_eq!(hurried.sweep().layers_on_disk(&folder).counts, [1, 2, 2]);
/// let rest = Query::new(&ring).sweep().layers_on_disk(&folder);
/// assert_eq!((rest.counts, rest.stats.expanded), (vec![1, 2, 2, 2, 2], 6));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LayerFolder {
    path: PathBuf,
    identity: String,
    resumes: bool,
}

impl LayerFolder {
    /// The folder at `path`, which is made if it is missing. A sweep fails if it holds layers.
    ///
    /// `identity` names the problem, and must change whenever its layers would.
    pub fn new(path: impl Into<PathBuf>, identity: impl Into<String>) -> Self {
        Self { path: path.into(), identity: identity.into(), resumes: false }
    }

    /// Goes on from the last whole layer in the folder, or from the starts if there is none.
    ///
    /// A sweep fails, and changes nothing, if the layers are damaged, have another identity, or do
    /// not begin as the problem's own do.
    pub fn resume(self) -> Self {
        Self { resumes: true, ..self }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Opens the file for layers of this kind of `records`.
    pub(super) fn open(&self, records: &str) -> Result<LayerFile, Interrupt> {
        fs::create_dir_all(&self.path).map_err(|why| unwritable(&self.path, &why))?;
        let path = self.path.join(FILE_NAME);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(|why| unwritable(&path, &why))?;
        // Some file systems have no locks.
        let is_busy = matches!(file.try_lock(), Err(TryLockError::WouldBlock));

        let identity = format!("{}, as {records}", self.identity);
        let identity_block = frame(identity.as_bytes(), IDENTITY);
        let first = IDENTITY + identity_block.len() as u64;
        let header = [MAGIC, &VERSION.to_le_bytes()[..], &commit(first), &identity_block].concat();
        let mut found = Vec::new();
        let read = (&file).take(first + 1).read_to_end(&mut found);
        let volume = Volume::new(file, &path);
        if is_busy {
            return Err(volume.error("another sweep is using these layers"));
        }
        read.map_err(|why| volume.error(&format!("cannot be read: {why}")))?;

        // A new file is empty, and one whose first write was cut short holds nothing else.
        if header.starts_with(&found) {
            volume.write_at(0, &header)?;
            volume.change(File::sync_all)?;
            // The file's name must last too. Not every system can sync a folder.
            let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
            return Ok(LayerFile { volume, first, committed: first });
        }
        let committed = check_header(&volume, &found, &identity)?;
        if !self.resumes {
            return Err(volume.error("holds layers already; resume them, or use another folder"));
        }
        Ok(LayerFile { volume, first, committed })
    }
}

fn commit(length: u64) -> Vec<u8> {
    frame(&length.to_le_bytes(), COMMIT)
}

/// The committed length of a file that begins with `found`, if it is for the `wanted` identity.
fn check_header(volume: &Volume, found: &[u8], wanted: &str) -> Result<u64, Interrupt> {
    let rest = found.strip_prefix(MAGIC).ok_or_else(|| volume.error("is not a file of layers"))?;
    let version = u32::from_le_bytes(*rest.first_chunk().ok_or_else(|| volume.damaged())?);
    if version != VERSION {
        let text = format!("is in format {version}, and only format {VERSION} can be read");
        return Err(volume.error(&text));
    }
    let (mut blocks, mut contents) = (Run { volume: volume.clone(), place: COMMIT }, Vec::new());
    blocks.read_block(&mut contents)?;
    let committed = u64::from_le_bytes(contents[..].try_into().map_err(|_| volume.damaged())?);
    blocks.read_block(&mut contents)?;
    if contents != wanted.as_bytes() {
        let found = String::from_utf8_lossy(&contents);
        let text = format!("these layers are of another problem: {found:?}, not {wanted:?}");
        return Err(volume.error(&text));
    }
    Ok(committed)
}

/// The open file.
pub(super) struct LayerFile {
    pub(super) volume: Volume,
    /// Where the first layer begins, and where the last whole one ends.
    pub(super) first: u64,
    pub(super) committed: u64,
}

impl LayerFile {
    pub(super) fn run_at(&self, place: u64) -> Run {
        Run { volume: self.volume.clone(), place }
    }

    /// Makes the layer that ends at `end` count.
    pub(super) fn commit(&mut self, end: u64) -> Result<(), Interrupt> {
        self.volume.change(File::sync_data)?;
        self.volume.write_at(COMMIT, &commit(end))?;
        self.committed = end;
        self.volume.change(File::sync_data)
    }

    /// Frees the space of a layer that was not finished.
    pub(super) fn roll_back(&self) -> Result<(), Interrupt> {
        self.volume.change(|file| file.set_len(self.committed))
    }
}
