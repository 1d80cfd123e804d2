//! A database on disk.
//!
//! The file holds [`MAGIC`], the version and the length of the identity as little-endian `u32`s,
//! the identity in UTF-8, a byte for each entry, and the XXH64 of all that as a little-endian `u64`.

use std::fmt;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, Read};
use std::path::Path;

use twox_hash::XxHash64;

use super::database::empty_table;
use super::{Abstraction, PatternDatabase};
use crate::support::files;

const MAGIC: &[u8; 16] = b"statewalk pdb\r\n\0";
const VERSION: u32 = 1;

/// Why a file was refused as a [`PatternDatabase`].
#[derive(Debug)]
#[non_exhaustive]
pub enum LoadError {
    /// It cannot be opened or read.
    Io(io::Error),
    /// It is some other kind of file.
    NotADatabase,
    /// It is in this version of the format, which is unknown here.
    Version(u32),
    /// It was built for another abstraction.
    Foreign {
        /// The identity in the file, cut short if it is long.
        found: String,
        /// The identity of the abstraction that asked for it.
        wanted: String,
    },
    /// Its length or its checksum is wrong.
    Damaged,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => write!(f, "cannot be read: {cause}"),
            Self::NotADatabase => f.write_str("this is not a pattern database"),
            Self::Version(version) => write!(
                f,
                "this pattern database is in format {version}, and only format {VERSION} can be read"
            ),
            Self::Foreign { found, wanted } => {
                write!(f, "this pattern database is for {found:?}, not for {wanted:?}")
            }
            Self::Damaged => {
                f.write_str("this pattern database is damaged: its length or its checksum is wrong")
            }
        }
    }
}

impl std::error::Error for LoadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Io(cause) => Some(cause),
            _ => None,
        }
    }
}

impl From<io::Error> for LoadError {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

impl<A> PatternDatabase<A> {
    /// Writes it to `path`, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written; whatever stood at `path` is then still there.
    pub fn save<S>(&self, path: impl AsRef<Path>) -> io::Result<()>
    where
        A: Abstraction<S>,
    {
        let header = header(&self.abstraction.identity());
        let checksum = checksum(&header, &self.distances);
        files::replace(path.as_ref(), &[&header, &self.distances, &checksum])
    }

    /// Reads what [`save`](Self::save) wrote for an abstraction of the same identity.
    ///
    /// # Errors
    /// If the file is missing, damaged, of another version or for another abstraction.
    pub fn load<S>(path: impl AsRef<Path>, abstraction: A) -> Result<Self, LoadError>
    where
        A: Abstraction<S>,
    {
        let distances = read(path.as_ref(), &abstraction.identity(), abstraction.size())?;
        Ok(Self { abstraction, distances })
    }
}

fn header(identity: &str) -> Vec<u8> {
    let length = (identity.len() as u32).to_le_bytes();
    [MAGIC, &VERSION.to_le_bytes()[..], &length, identity.as_bytes()].concat()
}

fn checksum(header: &[u8], distances: &[u8]) -> [u8; 8] {
    let mut hasher = XxHash64::with_seed(0);
    hasher.write(header);
    hasher.write(distances);
    hasher.finish().to_le_bytes()
}

#[inline]
fn read(path: &Path, identity: &str, size: usize) -> Result<Vec<u8>, LoadError> {
    let mut file = File::open(path)?;
    check_header(&mut file, identity)?;
    let header = header(identity);
    if file.metadata()?.len().checked_sub(header.len() as u64 + 8) != Some(size as u64) {
        return Err(LoadError::Damaged);
    }
    let mut distances = empty_table(size).map_err(io::Error::other)?;
    Read::take(&mut file, size as u64).read_to_end(&mut distances)?;
    if up_to(9, &mut file)? != checksum(&header, &distances) {
        return Err(LoadError::Damaged);
    }
    Ok(distances)
}

#[inline]
fn check_header(file: &mut File, wanted: &str) -> Result<(), LoadError> {
    let number = |file: &mut File| {
        up_to(4, file)?.try_into().map(u32::from_le_bytes).map_err(|_| LoadError::Damaged)
    };
    if up_to(MAGIC.len(), file)? != MAGIC {
        return Err(LoadError::NotADatabase);
    }
    let version = number(file)?;
    if version != VERSION {
        return Err(LoadError::Version(version));
    }
    let length = (number(file)? as usize).min(wanted.len() + 100);
    let found = up_to(length, file)?;
    if found.len() < length {
        return Err(LoadError::Damaged);
    }
    if found != wanted.as_bytes() {
        let found = String::from_utf8_lossy(&found).into_owned();
        return Err(LoadError::Foreign { found, wanted: wanted.into() });
    }
    Ok(())
}

/// The next `count` bytes, or fewer at the end of the file.
#[inline]
fn up_to(count: usize, file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
