//! The ways in which a model can be written wrongly.

/// The first mistake made while describing a model. Constraints and variables are numbered from
/// zero, in the order in which they were added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The variable of this number was given no values.
    #[error("variable {0} has no values")]
    EmptyDomain(usize),
    /// The variable of this number has a value beyond [`Var::LIMIT`](super::Var::LIMIT).
    #[error("variable {0} has values beyond 2^60 in size")]
    ValueTooLarge(usize),
    /// The constraint of this number names a variable that another builder made.
    #[error("constraint {0} uses a variable of another model")]
    ForeignVariable(usize),
    /// An offset or a sum in the constraint of this number could overflow.
    #[error("constraint {0} could overflow: keep offsets and sums within 2^60 in size")]
    Overflow(usize),
    /// A row of the table in the constraint of this number has the wrong length.
    #[error("constraint {0} has a table whose rows do not have one value for each variable")]
    Arity(usize),
    /// The relation in the constraint of this number spans too many pairs to list.
    #[error("constraint {0} relates more than 2^24 pairs of values: write a propagator for it")]
    RelationTooLarge(usize),
    /// The variables, or the places where constraints use them, number more than `u32` holds.
    #[error("the model has more than 2^32 variables or uses of variables")]
    TooLarge,
}

impl From<ModelError> for crate::Error {
    fn from(error: ModelError) -> Self {
        Self::Invalid(error.to_string())
    }
}
