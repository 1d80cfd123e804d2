//! How a command ends.

use std::error::Error;
use std::process::ExitCode;
use std::{fmt, iter};

use super::Status;
use crate::{Interrupt, Stop};

/// Why a command ends early. Any error or message converts to one, so `?` works throughout.
///
/// It is printed to standard error. The exit code is 3 for a [`Stop`], and 2 for anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    message: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Refused,
    Stopped,
    /// Whoever read the output has gone, which is no error.
    ClosedPipe,
}

impl Failure {
    /// Bad usage or input: exit code 2.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), kind: Kind::Refused }
    }

    /// Work that reached a limit or gave up: exit code 3.
    pub fn stopped(reason: impl fmt::Display) -> Self {
        Self { kind: Kind::Stopped, ..Self::new(reason) }
    }

    pub(super) fn closed_pipe() -> Self {
        Self { kind: Kind::ClosedPipe, ..Self::new("the output was closed") }
    }

    fn from_boxed(error: &(dyn Error + 'static)) -> Self {
        let is_stop = iter::successors(Some(error), |&error| error.source()).any(|cause| {
            cause.is::<Stop>() || matches!(cause.downcast_ref(), Some(Interrupt::Stopped(_)))
        });
        if is_stop { Self::stopped(error) } else { Self::new(error) }
    }
}

impl<E: Into<Box<dyn Error>>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::from_boxed(&*error.into())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The exit codes. Of several, the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Done,
    /// Unsolvable, a fault found, or engines that disagree.
    Negative,
    Refused,
    Stopped,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Done,
            Status::Unsolvable => Self::Negative,
            Status::Failed => Self::Refused,
            Status::Stopped => Self::Stopped,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
