//! Breadth-first sweeps of whole state spaces, one layer at a time.
//!
//! `sweep` holds the settings and picks a `Store`, which makes each layer from the one before.
//! `census` counts the layers of any store, and `path` searches back through them.
//!
//! | Store | For a problem with | Keeps |
//! |---|---|---|
//! | `dense` | A dense index and its inverse | Two bits for each number (`two_bits`) |
//! | `hashed` | Anything else | A state registry, of the last layers only if the problem is undirected |
//! | `disk` | An inverse of its key or index, and a folder | Sorted layers in a file |
//!
//! A `crew` runs a layer on the calling thread or on several, and `pending` lets the cache misses
//! of a large table overlap. Pattern databases are built with the same two.

mod census;
mod crew;
mod dense;
#[cfg(feature = "disk")]
mod disk;
mod hashed;
mod path;
mod pending;
mod store;
mod sweep;
mod two_bits;
mod varint;

pub use census::{Layer, Layers};
pub(crate) use crew::{Crew, Pieces};
#[cfg(feature = "disk")]
pub use disk::LayerFolder;
pub(crate) use pending::{CAPACITY, Pending, retain};
pub use sweep::Sweep;
