//! The error of the inner loops.

use crate::problem::Error;
use crate::search::{Interrupt, Stop};

/// An [`Interrupt`] in one byte and without a destructor.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    Stopped(Stop),
    InvalidCost,
    IndexOutOfRange,
    AbstractionOutOfRange,
    NoExample,
    /// The problem reports a failure, which the monitor fetches at the end.
    ProblemFailed,
}

impl From<Stop> for Halt {
    #[inline]
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Halt> for Interrupt {
    #[cold]
    fn from(halt: Halt) -> Self {
        let invalid = |text: &str| Error::Invalid(text.into()).into();
        match halt {
            Halt::Stopped(stop) => stop.into(),
            Halt::InvalidCost => Error::InvalidCost.into(),
            Halt::IndexOutOfRange => invalid("the dense index gave a number beyond its size"),
            Halt::AbstractionOutOfRange => {
                invalid("an abstraction gave a number that is not below its size")
            }
            Halt::NoExample => {
                invalid("an abstraction has examples for some of its numbers, but not for all")
            }
            Halt::ProblemFailed => invalid("the problem reported a failure"),
        }
    }
}
