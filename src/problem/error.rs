//! The ways in which a problem can make a search fail.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// Why a search failed: a fault in the problem or in its pairing with the engine, never a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A step cost or an estimate was negative or NaN.
    InvalidCost,
    /// A path's cost did not fit the cost type, and no other solution was found.
    CostOverflow,
    /// The engine needs the named method of [`SearchProblem`](crate::SearchProblem).
    MissingCapability(&'static str),
    /// The problem or an engine's setting breaks its contract, as the text says.
    Invalid(String),
    /// The problem's own code failed, as that of [`try_from_fn`](crate::try_from_fn) can.
    Successors(Cause),
    /// Layers on disk cannot be written, or are refused, as the text says.
    Storage(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidCost => f.write_str(
                "a step cost or an estimate is negative or not a number; to seek the greatest \
                 reward, use `maximizing`",
            ),
            Self::CostOverflow => f.write_str("a path's cost overflows the cost type"),
            Self::MissingCapability(name) => {
                write!(f, "this engine needs the problem's `{name}` capability")
            }
            Self::Invalid(text) | Self::Storage(text) => fmt::Display::fmt(text, f),
            Self::Successors(cause) => write!(f, "the successors failed: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

/// An error of the user's own. Two are equal if they print the same.
#[derive(Clone, Debug)]
pub struct Cause(Arc<AssertUnwindSafe<Box<dyn std::error::Error + Send + Sync>>>);

impl Cause {
    /// Wraps any error, or a message.
    pub fn new(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(Arc::new(AssertUnwindSafe(error.into())))
    }

    /// The error, to print or to downcast.
    pub fn get(&self) -> &(dyn std::error::Error + Send + Sync + 'static) {
        &***self.0
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.get(), f)
    }
}

impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Cause {}
