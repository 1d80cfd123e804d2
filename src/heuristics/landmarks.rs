//! The landmark heuristic (ALT) of Goldberg and Harrelson.

use std::fmt;
use std::hash::Hash;
use std::ops::Sub;

use super::numbered::{Numbering, Steps};
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Budget, Interrupt, Limits};

/// The costs to and from a few far-apart states, which bound the cost between any two others by the
/// triangle inequality.
///
/// Build it once for a graph or a map that fits in memory, and it serves every start and goal on
/// it. Its estimates are consistent, so they never overestimate, on directed graphs too.
///
/// ```
/// use statewalk::heuristics::Landmarks;
/// use statewalk::prelude::*;
///
/// let street = |&house: &u32| [house.saturating_sub(1), (house + 1).min(99)];
/// let trip = |from, to| statewalk::from_fn(from, street, move |&house| house == to);
/// let landmarks = Landmarks::new(&trip(0, 0), 2, &Limits::default())?;
/// assert_eq!(landmarks.estimate(&70, &40), 30);
///
/// let guided = trip(50, 80).with_heuristic(landmarks.toward(&80));
/// assert_eq!(AStar::default().solve(&guided).stats.expanded, 30);
/// # Ok::<(), statewalk::Interrupt>(())
/// ```
#[derive(Clone)]
#[doc(alias = "ALT", alias = "differential heuristic")]
pub struct Landmarks<S, C> {
    numbering: Numbering<S>,
    /// The numbers of the landmarks.
    chosen: Vec<u32>,
    /// For each state and landmark, the costs from the landmark and to it; `MAX` if there is no way.
    costs: Vec<[C; 2]>,
}

impl<S: Clone + Eq + Hash, C: Cost + Sub<Output = C>> Landmarks<S, C> {
    /// Picks `count` landmarks among all that the starts of `problem` can reach, each as far as can
    /// be from those before it. Its goals, heuristic and key play no part.
    ///
    /// That takes two runs of Dijkstra's algorithm for each landmark, and keeps two costs for each
    /// landmark and state. Eight is a good count to begin with.
    ///
    /// # Errors
    /// If a limit stops it, the problem fails, or a cost is negative or NaN or overflows.
    pub fn new<P: SearchProblem<State = S, Cost = C>>(
        problem: &P,
        count: usize,
        limits: &Limits,
    ) -> Result<Self, Interrupt> {
        let budget = &mut Budget::new(limits);
        let (numbering, forward) = Numbering::explore(problem, budget)?;
        let (backward, count) = (forward.reversed(budget)?, count.min(numbering.len()));
        let (mut chosen, mut costs, mut separations) = (Vec::new(), Vec::new(), Vec::new());
        budget.extend(&mut costs, numbering.len().saturating_mul(count), &[C::MAX; 2])?;
        budget.extend(&mut separations, numbering.len(), &C::MAX)?;
        for nth in 0..count {
            let landmark = if nth == 0 {
                farthest_from_start(&forward, budget)?
            } else {
                farthest(&separations)
            };
            budget.push(&mut chosen, landmark)?;
            for (way, steps) in [&forward, &backward].into_iter().enumerate() {
                for (state, cost) in steps.distances(landmark, budget)? {
                    costs[state as usize * count + nth][way] = cost;
                    separations[state as usize] = separations[state as usize].least(cost);
                }
            }
        }
        Ok(Self { numbering, chosen, costs })
    }

    /// A lower bound on the cost from `from` to `to`, or [`Cost::MAX`] if it can tell that there is
    /// no way. It is zero if the problem's starts could not reach both.
    pub fn estimate(&self, from: &S, to: &S) -> C {
        bound(self.row(from), self.row(to))
    }

    /// The heuristic for `goal`, to give to [`with_heuristic`](crate::ProblemExt::with_heuristic).
    /// For several goals, take the least of their estimates.
    pub fn toward<'a>(&'a self, goal: &S) -> impl Fn(&S) -> C + use<'a, S, C> {
        let goal = self.row(goal);
        move |state| bound(self.row(state), goal)
    }

    /// The landmarks, in the order in which they were picked.
    pub fn states(&self) -> impl Iterator<Item = &S> {
        self.chosen.iter().map(|&number| self.numbering.state(number))
    }

    #[inline]
    fn row(&self, state: &S) -> &[[C; 2]] {
        let count = self.chosen.len();
        self.numbering.number(state).map_or(&[], |it| &self.costs[it as usize * count..][..count])
    }
}

impl<S, C> fmt::Debug for Landmarks<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks").field("count", &self.chosen.len()).finish_non_exhaustive()
    }
}

fn farthest_from_start<C: Cost>(steps: &Steps<C>, budget: &mut Budget) -> Result<u32, Interrupt> {
    Ok(steps.distances(0, budget)?.last().map_or(0, |&(state, _)| state))
}

/// The state of the greatest separation. One that no landmark is linked with comes first.
fn farthest<C: Cost>(separations: &[C]) -> u32 {
    let farther = |best: (u32, C), next: (u32, C)| if next.1 > best.1 { next } else { best };
    (0..).zip(separations.iter().copied()).reduce(farther).map_or(0, |(state, _)| state)
}

/// For a landmark L, the way from a to b is at least d(L, b) - d(L, a) and d(a, L) - d(b, L).
#[inline]
fn bound<C: Cost + Sub<Output = C>>(a: &[[C; 2]], b: &[[C; 2]]) -> C {
    let by_landmark = a.iter().zip(b).map(|(a, b)| gap(b[0], a[0]).greatest(gap(a[1], b[1])));
    by_landmark.fold(C::ZERO, CostExt::greatest)
}

/// How far `long` is above `short`, or zero. If only `long` is `MAX`, there is no way at all.
#[inline(always)]
fn gap<C: Cost + Sub<Output = C>>(long: C, short: C) -> C {
    let surely = if C::ONE.to_whole().is_some() {
        long
    } else {
        // The rounding errors of two long sums may outweigh their difference.
        let margin = if size_of::<C>() < size_of::<f64>() { 1e-4 } else { 1e-10 };
        C::from_f64(long.to_f64() * (1.0 - margin))
    };
    let gap = surely.greatest(short) - short;
    if long.is_bounded() | !short.is_bounded() { gap } else { C::MAX }
}
