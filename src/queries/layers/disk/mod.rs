//! Layers on disk, with delayed duplicate detection.
//!
//! ```text
//! expand the latest layer into a buffer; whenever that is full, sort it and write it as a run
//! merge the runs, leave out what earlier layers hold, and append the rest to the file as a layer
//! ```
//!
//! `codec` turns states into `record`s, which sort. A `run` is a sorted list of them in checked
//! blocks. `sorter` makes runs and `merge` combines them, both in bounded memory. `folder` owns the
//! one lasting file, and `store` is the loop above.

mod codec;
mod folder;
mod merge;
mod record;
mod run;
mod sorter;
mod store;

pub use folder::LayerFolder;
pub(super) use store::open;
