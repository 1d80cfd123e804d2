//! Problems made of closures, for a search too small to deserve a type.

use std::fmt;
use std::hash::Hash;

use crate::problem::{Cost, SearchProblem};

/// A problem whose steps each cost one, from a start, a successor function and a goal test.
///
/// The successors may not borrow the state: copy what they need, or collect them. Those of a
/// [`SearchProblem`] of your own may.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(Bfs::default().solve(&problem).solution().unwrap().states(), [1, 2, 4, 5, 10]);
/// ```
#[allow(clippy::type_complexity)]
pub fn from_fn<S, I>(
    start: S,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> FnProblem<
    S,
    impl Fn(&S) -> std::iter::Zip<I::IntoIter, std::iter::Repeat<u32>>,
    impl Fn(&S) -> bool,
    impl Fn(&S) -> u32,
>
where
    I: IntoIterator<Item = S>,
{
    let priced = move |state: &S| successors(state).into_iter().zip(std::iter::repeat(1));
    from_weighted_fn(start, priced, is_goal)
}

/// A problem whose successor function gives each next state with the cost of the step to it.
///
/// The action of a step is that cost.
///
/// ```
/// use statewalk::prelude::*;
///
/// let fares = statewalk::from_weighted_fn(0, |&n: &u32| [(n + 1, 0.5), (n + 3, 2.0)], |&n| n == 3);
/// assert_eq!(Dijkstra::default().solve(&fares).solution().unwrap().cost(), 1.5);
/// ```
pub fn from_weighted_fn<S, C, I, F, G>(
    start: S,
    successors: F,
    is_goal: G,
) -> FnProblem<S, F, G, impl Fn(&S) -> C + Copy + use<S, C, I, F, G>>
where
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    FnProblem { start, successors, is_goal, heuristic: |_: &S| C::ZERO }
}

/// The problem that [`from_fn`] and [`from_weighted_fn`] make.
#[derive(Clone)]
#[must_use]
pub struct FnProblem<S, F, G, H> {
    start: S,
    successors: F,
    is_goal: G,
    heuristic: H,
}

impl<S, F, G, H> FnProblem<S, F, G, H> {
    /// Adds a [heuristic](SearchProblem::heuristic), whose type is that of the steps' costs:
    /// `u32` after [`from_fn`].
    pub fn with_heuristic<C, E>(self, heuristic: E) -> FnProblem<S, F, G, E>
    where
        Self: SearchProblem<Cost = C>,
        E: Fn(&S) -> C,
    {
        let Self { start, successors, is_goal, .. } = self;
        FnProblem { start, successors, is_goal, heuristic }
    }
}

impl<S, C, I, F, G, H> SearchProblem for FnProblem<S, F, G, H>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
    H: Fn(&S) -> C,
{
    type State = S;
    type Action = C;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.start.clone()]
    }

    #[inline]
    fn successors(&self, state: &S) -> impl IntoIterator<Item = (C, S)> {
        (self.successors)(state).into_iter().map(|(next, cost)| (cost, next))
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    fn cost(&self, _: &S, &cost: &C, _: &S) -> C {
        cost
    }

    fn heuristic(&self, state: &S) -> C {
        (self.heuristic)(state)
    }
}

impl<S: fmt::Debug, F, G, H> fmt::Debug for FnProblem<S, F, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnProblem").field("start", &self.start).finish_non_exhaustive()
    }
}
