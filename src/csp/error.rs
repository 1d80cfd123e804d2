//! The ways in which a model can be written wrongly.

use std::fmt;

/// The first mistake made while describing a model. Constraints and variables are numbered from
/// zero, in the order in which they were added.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelError {
    /// The variable of this number was given no values.
    EmptyDomain(usize),
    /// The variable of this number has a value beyond [`Var::LIMIT`](super::Var::LIMIT).
    ValueTooLarge(usize),
    /// The constraint of this number names a variable that another builder made.
    ForeignVariable(usize),
    /// An offset or a sum in the constraint of this number could overflow.
    Overflow(usize),
    /// A row of the table in the constraint of this number has the wrong length.
    Arity(usize),
    /// The relation in the constraint of this number spans too many pairs to list.
    RelationTooLarge(usize),
    /// The constraint of this number has lists that differ in length, or an edge to a missing node.
    Mismatch(usize),
    /// The variables, or the places where constraints use them, number more than `u32` holds.
    TooLarge,
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyDomain(var) => write!(f, "variable {var} has no values"),
            Self::ValueTooLarge(var) => write!(f, "variable {var} has values beyond 2^60 in size"),
            Self::ForeignVariable(constraint) => {
                write!(f, "constraint {constraint} uses a variable of another model")
            }
            Self::Overflow(constraint) => write!(
                f,
                "constraint {constraint} could overflow: keep offsets and sums within 2^60 in size"
            ),
            Self::Arity(constraint) => write!(
                f,
                "constraint {constraint} has a table whose rows do not have one value for each variable"
            ),
            Self::RelationTooLarge(constraint) => write!(
                f,
                "constraint {constraint} relates more than 2^24 pairs of values: write a propagator for it"
            ),
            Self::Mismatch(number) => write!(
                f,
                "constraint {number} has lists of different lengths, or an edge to a node that it lacks"
            ),
            Self::TooLarge => {
                f.write_str("the model has more than 2^32 variables or uses of variables")
            }
        }
    }
}

impl std::error::Error for ModelError {}

impl From<ModelError> for crate::Error {
    fn from(error: ModelError) -> Self {
        Self::Invalid(error.to_string())
    }
}
