//! The number of cheapest paths, without listing them.

use std::cmp::Reverse;
use std::mem;

use num_bigint::BigUint;

use super::query::Query;
use super::shortest_paths::{Heights, ShortestPathGraph};
use crate::count::Count;
use crate::problem::SearchProblem;
use crate::search::{Budget, Interrupt, Monitor, Stats, Stop};
use crate::store::Id;

/// How many solutions a problem has, or how many cheapest ones.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct PathCount<C> {
    /// Their number, or zero if the search was interrupted.
    pub count: Count,
    /// What each costs, if only the cheapest were counted and there is one.
    pub cost: Option<C>,
    /// Why the search ended early, if it did.
    pub interrupt: Option<Interrupt>,
    /// What it took.
    pub stats: Stats,
}

impl<P: SearchProblem> Query<'_, P> {
    /// Counts the paths of [`all_cheapest`](Self::all_cheapest). Only inside cycles of zero cost
    /// does it walk them one by one.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let lattice = statewalk::from_fn((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (40, 40));
    /// assert_eq!(Query::new(&lattice).count_cheapest().count.to_string(), "107507208733336176461620");
    /// ```
    pub fn count_cheapest(&self) -> PathCount<P::Cost> {
        self.count_by(|monitor| {
            let graph = ShortestPathGraph::build(self.problem, self.bound(), monitor)?;
            Ok((count(&graph, &mut monitor.budget)?, graph.cost))
        })
    }

    pub(super) fn count_by(
        &self,
        count: impl FnOnce(&mut Monitor<P>) -> Result<(BigUint, Option<P::Cost>), Interrupt>,
    ) -> PathCount<P::Cost> {
        let mut monitor = Monitor::new(&self.limits);
        let result = monitor.run(self.problem, count);
        let (interrupt, (count, cost)) =
            (result.as_ref().err().cloned(), result.unwrap_or_default());
        PathCount { count: Count(count), cost, interrupt, stats: monitor.stats() }
    }
}

/// The heap memory of a big count.
pub(super) fn owned_by(count: &BigUint) -> usize {
    count.bits() as usize / 64 * 8
}

/// Passes each state's number of ways on to its successors, from the starts down. A count is freed
/// once it is passed on, so only those of about one layer are held at a time.
fn count<P: SearchProblem>(
    graph: &ShortestPathGraph<P>,
    budget: &mut Budget,
) -> Result<BigUint, Stop> {
    let Heights { of_state: heights, component } = graph.heights(budget)?;
    let mut order: Vec<_> = (0..graph.len() as Id).filter(|&id| heights[id as usize] > 0).collect();
    order.sort_unstable_by_key(|&id| (Reverse(heights[id as usize]), component[id as usize]));
    let (mut ways, mut total) = (vec![BigUint::ZERO; graph.len()], BigUint::ZERO);
    graph.starts.iter().for_each(|&start| ways[start as usize] = 1_u8.into());
    let mut is_on_path = vec![false; graph.len()];

    for members in order.chunk_by(|&a, &b| component[a as usize] == component[b as usize]) {
        let is_inside = |id: Id| component[id as usize] == component[members[0] as usize];
        for &entry in members {
            let entering = mem::take(&mut ways[entry as usize]);
            if graph.is_goal[entry as usize] {
                total += &entering;
            }
            // Walks each path from the entry that stays in the component and repeats no state.
            let mut path = if entering == BigUint::ZERO {
                vec![]
            } else {
                vec![(entry, graph.targets(entry))]
            };
            while let Some((id, targets)) = path.last_mut() {
                budget.tick(8 + owned_by(&entering))?;
                let next = targets.next();
                is_on_path[*id as usize] = next.is_some();
                match next {
                    None => drop(path.pop()),
                    Some(to) if is_on_path[to as usize] || heights[to as usize] == 0 => {}
                    Some(to) if is_inside(to) => path.push((to, graph.targets(to))),
                    Some(to) => {
                        budget.release_owned(owned_by(&ways[to as usize]));
                        ways[to as usize] += &entering;
                        budget.reserve_owned(owned_by(&ways[to as usize]))?;
                    }
                }
            }
            budget.release_owned(owned_by(&entering));
        }
    }
    Ok(total)
}
