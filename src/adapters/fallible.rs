//! Problems whose successor function can fail.

use std::hash::Hash;
use std::iter;
use std::sync::OnceLock;

use crate::problem::{Cause, Cost, Error, SearchProblem};

/// [`from_fn`](super::from_fn), for a successor function that can fail.
///
/// The first error ends the search, and every later search of this problem, as
/// [`Error::Successors`].
///
/// ```
/// use statewalk::Error;
/// use statewalk::prelude::*;
///
/// let lines = ["1", "2", "three"];
/// let read = |&line: &usize| lines[line].parse().map(|next: usize| [next]);
/// let problem = statewalk::try_from_fn(0, read, |&line| line == 3);
/// let Outcome::Failed(Error::Successors(cause)) = Bfs::default().solve(&problem).outcome else { panic!() };
/// assert!(cause.get().is::<std::num::ParseIntError>());
/// ```
pub fn try_from_fn<S, I, E>(
    start: S,
    successors: impl Fn(&S) -> Result<I, E>,
    is_goal: impl Fn(&S) -> bool,
) -> impl SearchProblem<State = S, Action = u32, Cost = u32>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
{
    let priced = move |state: &S| successors(state).map(|all| all.into_iter().zip(iter::repeat(1)));
    try_from_weighted_fn(start, priced, is_goal)
}

/// [`from_weighted_fn`](super::from_weighted_fn), for a successor function that can fail; see
/// [`try_from_fn`].
pub fn try_from_weighted_fn<S, C, I, E>(
    start: S,
    successors: impl Fn(&S) -> Result<I, E>,
    is_goal: impl Fn(&S) -> bool,
) -> impl SearchProblem<State = S, Action = C, Cost = C>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
{
    let successors = move |state: &S| successors(state).map_err(Cause::new);
    Fallible { start, successors, is_goal, cause: OnceLock::new() }
}

struct Fallible<S, F, G> {
    start: S,
    successors: F,
    is_goal: G,
    cause: OnceLock<Cause>,
}

impl<S, C, I, F, G> SearchProblem for Fallible<S, F, G>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: Fn(&S) -> Result<I, Cause>,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = C;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.start.clone()]
    }

    /// None after an error, so that even an engine that never asks for the failure soon ends.
    #[inline]
    fn successors(&self, state: &S) -> impl IntoIterator<Item = (C, S)> {
        let listed = self.cause.get().is_none().then(|| (self.successors)(state));
        let steps = listed.and_then(|listed| listed.map_err(|cause| self.cause.set(cause)).ok());
        steps.into_iter().flatten().map(|(next, cost)| (cost, next))
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    fn cost(&self, _: &S, &cost: &C, _: &S) -> C {
        cost
    }

    #[inline]
    fn failure(&self) -> Option<Error> {
        self.cause.get().cloned().map(Error::Successors)
    }
}
