//! The two engines that search by cost from both ends.

use super::best_first::solve;
use super::frontier::Rule;
use super::half::BidirectionalWorkspace;
use crate::problem::SearchProblem;
use crate::search::{Engine, EngineInfo, Guarantee, Monitor, SearchResult};

/// A* from both ends: a cheapest path, each half guided by its own problem's heuristic.
///
/// It needs [`SearchProblem::reversed`], and fails with
/// [`Error::MissingCapability`](crate::Error::MissingCapability) without it.
/// See [`BidirectionalBfs`](crate::BidirectionalBfs).
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "MM")]
#[non_exhaustive]
pub struct BidirectionalAStar;

/// BAE*: a cheapest path from both ends, often with a fraction of A*'s expansions.
///
/// It needs [`SearchProblem::reversed`], and asks both heuristics about every state that it opens.
///
/// **Both heuristics must be consistent**: along no step may an estimate fall by more than the step
/// costs. [`check::problem`](crate::check::problem) tests that. Once the search meets a step that
/// breaks the rule, it goes on to a proof that needs only admissible heuristics, as it does in its
/// first hundred expansions. But a fault that lies wholly in states that it never reaches can make
/// it return a dearer path.
///
/// ```
/// use statewalk::prelude::*;
///
/// let walk = |from: i32, to: i32| {
///     statewalk::from_fn(from, |&n: &i32| [n - 1, n + 1], move |&n| n == to)
///         .with_heuristic(move |&n| n.abs_diff(to))
/// };
/// let both_ways = walk(0, 50).with_reversed(walk(50, 0));
/// assert_eq!(BaeStar::default().solve(&both_ways).solution().unwrap().cost(), 50);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "BAE*", alias = "DIBBS")]
#[non_exhaustive]
pub struct BaeStar;

macro_rules! preset {
    ($engine:ty, $name:expr, $rule:expr) => {
        impl EngineInfo for $engine {
            fn name(&self) -> String {
                $name.into()
            }

            fn guarantee(&self) -> Guarantee {
                Guarantee::LeastCost
            }
        }

        impl<P: SearchProblem> Engine<P> for $engine {
            type Workspace = BidirectionalWorkspace<P::State, P::Cost>;

            fn search(
                &self,
                problem: &P,
                workspace: &mut Self::Workspace,
                monitor: &mut Monitor<'_, P>,
            ) -> SearchResult<P> {
                solve(problem, $rule, workspace, monitor)
            }
        }
    };
}

preset!(BidirectionalAStar, "bidirectional-a-star", Rule::Mm);
preset!(BaeStar, "bae-star", Rule::Bae);
