//! The ways in which a problem can make a search fail.

/// Why a search failed: a fault in the problem or in its pairing with the engine, never a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A step cost or an estimate was negative or NaN.
    #[error("a step cost or an estimate is negative or not a number")]
    InvalidCost,
    /// A path's cost did not fit the cost type, and no other solution was found.
    #[error("a path's cost overflows the cost type")]
    CostOverflow,
    /// The engine needs the named method of [`SearchProblem`](crate::SearchProblem).
    #[error("this engine needs the problem's `{0}` capability")]
    MissingCapability(&'static str),
    /// The problem or an engine's setting breaks its contract, as the text says.
    #[error("{0}")]
    Invalid(String),
}
