//! The number of cheapest paths, without listing them.

use num_bigint::BigUint;

use super::Query;
use super::tight::TightGraph;
use crate::count::Count;
use crate::problem::SearchProblem;
use crate::search::{Budget, Interrupt, Monitor, Stats, Stop};
use crate::store::Id;

/// How many cheapest solutions a problem has.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct PathCount<C> {
    /// Their number, or zero if the search was interrupted.
    pub count: Count,
    /// What each costs, if there is one.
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
        let mut monitor = Monitor::new(&self.limits);
        let result = TightGraph::build(self.problem, self.bound(), &mut monitor)
            .and_then(|graph| Ok((count_paths(&graph, &mut monitor.budget)?, graph.cost)));
        let (interrupt, (count, cost)) =
            (result.as_ref().err().cloned(), result.unwrap_or_default());
        PathCount { count: Count(count), cost, interrupt, stats: monitor.stats() }
    }
}

fn count_paths<P: SearchProblem>(
    graph: &TightGraph<P>,
    budget: &mut Budget,
) -> Result<BigUint, Stop> {
    // The number of ways on to a goal from each state, for a path that enters its component there.
    let mut ways = vec![BigUint::ZERO; graph.len()];
    let mut is_free = vec![false; graph.len()];
    graph.for_each_component(budget, |members, budget| {
        // The members' own entries are still zero, so this sums only the steps that leave.
        let leaving = |id: Id| {
            let here = BigUint::from(u8::from(graph.is_goal[id as usize]));
            graph.targets(id).fold(here, |sum, to| sum + &ways[to as usize])
        };
        let counts = if let [only] = *members {
            vec![leaving(only)]
        } else if members.iter().all(|&id| leaving(id) == BigUint::ZERO) {
            Vec::new()
        } else {
            for &id in members {
                is_free[id as usize] = true;
            }
            let within = |&entry: &Id| sum_over_paths(graph, entry, &mut is_free, leaving, budget);
            let counts = members.iter().map(within).collect::<Result<_, _>>()?;
            for &id in members {
                is_free[id as usize] = false;
            }
            counts
        };
        members.iter().zip(counts).try_for_each(|(&id, count): (_, BigUint)| {
            budget.reserve_owned(count.bits() as usize / 64 * 8)?;
            ways[id as usize] = count;
            Ok(())
        })
    })?;
    Ok(graph.starts.iter().map(|&start| &ways[start as usize]).sum())
}

/// Adds up `weight` of the last state of every path from `entry` through distinct free states.
fn sum_over_paths<P: SearchProblem>(
    graph: &TightGraph<P>,
    entry: Id,
    is_free: &mut [bool],
    weight: impl Fn(Id) -> BigUint,
    budget: &mut Budget,
) -> Result<BigUint, Stop> {
    budget.poll()?;
    let (mut sum, mut path) = (weight(entry), vec![(entry, graph.targets(entry))]);
    is_free[entry as usize] = false;
    while let Some((id, targets)) = path.last_mut() {
        budget.tick(8)?;
        if let Some(to) = targets.find(|&to| is_free[to as usize]) {
            is_free[to as usize] = false;
            sum += weight(to);
            path.push((to, graph.targets(to)));
        } else {
            is_free[*id as usize] = true;
            path.pop();
        }
    }
    Ok(sum)
}
