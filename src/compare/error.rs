//! What can go wrong around a comparison. What goes wrong within one is a failed record.

use std::fmt;
use std::io;
use std::path::PathBuf;

/// Why a comparison cannot be set up, kept or read back.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// An engine's name or setting is not known, as the text says.
    Engine(String),
    /// The shard's number is not from 1 to the number of shards.
    Shard {
        /// The shard that was asked for.
        index: usize,
        /// How many there are.
        count: usize,
    },
    /// A file of results cannot be read or written.
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A line of a file is not a result that this version reads.
    Format {
        /// The file.
        path: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A file that is being resumed holds a result that the case of the same name cannot have given.
    Changed {
        /// The file.
        path: PathBuf,
        /// The case's name.
        instance: String,
    },
    /// No case has a parameter of the name that was given, as the text says.
    Parameter(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine(text) | Self::Parameter(text) => fmt::Display::fmt(text, f),
            Self::Shard { index, count } => {
                write!(f, "there is no shard {index} of {count}; shards are counted from 1")
            }
            Self::File { path, cause } => write!(f, "{}: {cause}", path.display()),
            Self::Format { path, line, cause } => {
                write!(f, "{}, line {line}: {cause}", path.display())
            }
            Self::Changed { path, instance } => write!(
                f,
                "{}: its result for `{instance}` is for another problem; use a new file, or \
                 declare each case's input",
                path.display()
            ),
        }
    }
}

impl std::error::Error for Error {}
