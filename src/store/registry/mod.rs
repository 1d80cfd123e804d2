//! The state registry: duplicate detection, and a [`SearchNode`] for each state.
//!
//! Engines are written against the trait [`Registry`]. [`Tables::open`] picks its back end once for
//! a search, from what the problem offers:
//!
//! | Back end | For a problem with | Finds a state by | Stores |
//! |---|---|---|---|
//! | `keyed` | A key | The hash of its key | Keys |
//! | `dense` | A dense index | Its number | No states |
//! | `hashed` | Neither | Its hash | States |

mod borrowed;
mod cells;
mod dense;
mod hashed;
mod interface;
mod keyed;
mod tables;

pub(crate) use interface::{Entry, Probe, Registry, Successor};
pub(crate) use tables::{Backend, Identity, Tables, if_possible, is_tree, with_registry};
