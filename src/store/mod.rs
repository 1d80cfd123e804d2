//! The containers that make the engines fast, kept out of their loops.
//!
//! The state [`Registry`] gives each state an [`Id`] and a [`SearchNode`]. A [`Batch`] holds
//! successors back, so that their look-ups overlap, and [`Recent`] spares some of them.
//! [`Mail`] carries batches between threads. The [`OpenList`] orders the states that wait, on `buckets`
//! and a [`Heap`], and [`Fronts`] find dominated ones. All of them ask the search's budget before they
//! grow (`vectors`), so a memory limit holds.

mod batch;
mod buckets;
mod fronts;
mod halt;
mod heap;
mod hints;
mod index;
mod mail;
mod node;
mod open_list;
mod recent;
mod registry;
mod vectors;

pub(crate) use batch::Batch;
pub(crate) use fronts::Fronts;
pub(crate) use halt::Halt;
pub(crate) use heap::{Heap, tie_by_estimate};
pub(crate) use hints::{Pusher, prefer_huge_pages, prefetch, prefetch_owned, zeroed};
pub(crate) use index::HashIndex;
pub(crate) use mail::{Mail, owner_of};
pub(crate) use node::{Id, SearchNode};
#[cfg(feature = "parallel")]
pub(crate) use node::{NO_ID, afford_path, ancestry, retrace};
pub(crate) use open_list::OpenList;
pub use open_list::TieBreak;
pub(crate) use recent::Recent;
pub(crate) use registry::{
    Backend, Entry, Identity, Probe, Registry, Successor, Tables, if_possible, is_tree,
    with_registry,
};
