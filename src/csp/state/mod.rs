//! Variables and their values: what propagators read and narrow.
//!
//! [`Domains`] keeps every domain in one vector of words, so that one trail of old words undoes
//! any change. A variable that spans at most 64 values is one word of bits; `wide` has the layouts
//! of larger ones. A [`Store`] narrows domains and records the changes, and a [`Reason`] collects
//! the [`Literal`]s that a conflict rests on.

pub(super) mod bits;
mod changes;
mod domains;
mod literal;
mod ranges;
mod reason;
mod store;
mod var;
mod wide;

pub use changes::Event;
pub(super) use changes::{Change, Events};
pub use domains::Domains;
pub use literal::Literal;
pub(super) use ranges::{Ranges, Run};
pub use reason::Reason;
pub(super) use reason::Subject;
pub use store::{Conflict, Store};
pub(super) use store::{Mark, Memory};
pub use var::Var;
pub(super) use var::is_within_limit;
pub(super) use wide::{Shape, Wide};
