//! What can go wrong around a comparison. What goes wrong within one is a failed record.

use std::io;
use std::path::PathBuf;

/// Why a comparison cannot be set up, kept or read back.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An engine's name or setting is not known, as the text says.
    #[error("{0}")]
    Engine(String),
    /// The shard's number is not from 1 to the number of shards.
    #[error("there is no shard {index} of {count}; shards are counted from 1")]
    Shard {
        /// The shard that was asked for.
        index: usize,
        /// How many there are.
        count: usize,
    },
    /// A file of results cannot be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A line of a file is not a result that this version reads.
    #[error("{}, line {line}: {cause}", path.display())]
    Format {
        /// The file.
        path: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A file that is being resumed holds a result that the case of the same name cannot have given.
    #[error(
        "{}: its result for `{instance}` is for another problem; use a new file, or declare each \
         case's input",
        path.display()
    )]
    Changed {
        /// The file.
        path: PathBuf,
        /// The case's name.
        instance: String,
    },
    /// No case has a parameter of the name that was given, as the text says.
    #[error("{0}")]
    Parameter(String),
}
