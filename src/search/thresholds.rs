//! Every size at which a search changes its ways.

/// The sizes at which engines and stores switch to another code path. None changes an answer.
///
/// This is no part of the public API. The tests shrink them through
/// [`Limits::thresholds`](crate::Limits::thresholds), so that tiny inputs reach every path.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Breadth-first search batches its look-ups after this many expansions.
    pub unbatched_expansions: u64,
}

impl Thresholds {
    /// The tuned values.
    pub const DEFAULT: Self = Self { unbatched_expansions: 4096 };
}
