//! The number of all paths in a space without cycles.
//!
//! ```text
//! ways(s) = 1 if s is a goal, else the sum of ways(t) over its successors t
//! ```
//!
//! A depth-first search remembers `ways` of each state that it has finished. A state that it meets
//! while that is still unfinished lies on a cycle.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::counting::{PathCount, owned_by};
use super::query::{Query, distinct_starts};
use crate::engines::for_each_successor;
use crate::problem::{CostExt, Error, SearchProblem};
use crate::search::{Budget, Interrupt, Monitor, Stop};
use crate::store::{Entry, Id, Identity, Registry, SearchNode, Tables, is_tree, with_registry};

impl<P: SearchProblem> Query<'_, P> {
    /// Counts every path from a start to a goal, whatever it costs, in a space without cycles.
    ///
    /// It visits each state once. A cycle fails the count, even one that leads to no goal, and so
    /// does a [cost bound](Self::max_cost).
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let climb = |&n: &u32| [n + 1, n + 2].into_iter().filter(|&next| next <= 100);
    /// let stairs = statewalk::from_fn(0, climb, |&n| n == 100);
    /// assert_eq!(Query::new(&stairs).count_paths().count.to_string(), "573147844013817084101");
    /// ```
    pub fn count_paths(&self) -> PathCount<P::Cost> {
        self.count_by(|monitor| {
            if self.max_cost.is_bounded() {
                return Err(Error::Invalid(
                    "`count_paths` takes no cost bound; put the cost in the state".into(),
                )
                .into());
            }
            // States with one key may have different numbers of steps, so only a tree is trusted.
            let identity = if is_tree(self.problem) { Identity::Key } else { Identity::State };
            let mut tables = Tables::default();
            let backend = tables.open(self.problem, identity, &mut monitor.budget)?;
            Ok((with_registry!(backend, |registry| count(self.problem, registry, monitor))?, None))
        })
    }
}

/// A count below `BIG`, or else `BIG` plus its place among the [`BigCounts`].
type Ways = u64;

const BIG: Ways = 1 << 63;

/// The counts that outgrow a word.
#[derive(Default)]
struct BigCounts(Vec<BigUint>);

impl BigCounts {
    /// Adds `more` to a `sum`. A big sum has a place of its own, so it is changed there.
    #[inline(always)]
    fn add(&mut self, sum: &mut Ways, more: Ways, budget: &mut Budget) -> Result<(), Stop> {
        if (*sum | more | sum.wrapping_add(more)) < BIG {
            *sum += more;
        } else {
            *sum = self.add_big(*sum, more, budget)?;
        }
        Ok(())
    }

    #[cold]
    fn add_big(&mut self, mut sum: Ways, more: Ways, budget: &mut Budget) -> Result<Ways, Stop> {
        if sum < BIG {
            budget.push(&mut self.0, sum.into())?;
            sum = BIG + self.0.len() as Ways - 1;
        }
        let mut total = std::mem::take(&mut self.0[(sum - BIG) as usize]);
        budget.release_owned(owned_by(&total));
        match more.checked_sub(BIG) {
            Some(place) => total += &self.0[place as usize],
            None => total += more,
        }
        budget.reserve_owned(owned_by(&total))?;
        budget.tick(owned_by(&total))?;
        self.0[(sum - BIG) as usize] = total;
        Ok(sum)
    }

    fn into_value(mut self, ways: Ways) -> BigUint {
        ways.checked_sub(BIG).map_or(ways.into(), |place| self.0.swap_remove(place as usize))
    }
}

/// An unfinished state.
struct Frame {
    id: Id,
    /// The successors that waited before its own were added.
    waiting_before: usize,
    /// The sum so far of the state before it.
    outer_sum: Ways,
}

fn count<P: SearchProblem>(
    problem: &P,
    mut registry: impl Registry<P::State, Ways>,
    monitor: &mut Monitor<P>,
) -> Result<BigUint, Interrupt> {
    let mut waiting = distinct_starts(problem, &mut monitor.budget)?;
    let (mut path, mut big, mut sum, mut key) =
        (Vec::<Frame>::new(), BigCounts::default(), 0, Vec::new());
    loop {
        let budget = &mut monitor.budget;
        while let Some(Frame { id, outer_sum, .. }) =
            path.pop_if(|it| it.waiting_before == waiting.len())
        {
            let ways = std::mem::replace(&mut sum, outer_sum);
            registry.set_node(id, SearchNode::root(ways).closed());
            big.add(&mut sum, ways, budget)?;
        }
        let Some(state) = waiting.pop() else { return Ok(big.into_value(sum)) };
        budget.release_owned(problem.heap_bytes(&state));
        key.clear();
        let probe = registry.probe(&state, &mut key);
        match registry.look_up(probe, &state)? {
            Entry::Known(_, node) if node.is_closed() => big.add(&mut sum, node.g, budget)?,
            Entry::Known(..) => {
                return Err(Error::Invalid(
                    "the space has a cycle, so its paths cannot be counted".into(),
                )
                .into());
            }
            Entry::Vacant(_) if problem.is_goal(&state) => big.add(&mut sum, 1, budget)?,
            Entry::Vacant(_) if !problem.heuristic(&state).is_bounded() => budget.tick(512)?,
            entry @ Entry::Vacant(_) => {
                let handle = registry.intern(
                    entry,
                    probe,
                    Cow::Owned(state),
                    SearchNode::root(0),
                    budget,
                )?;
                registry.release(&handle, budget);
                let (id, outer_sum) = (registry.id(&handle), std::mem::take(&mut sum));
                budget.push(&mut path, Frame { id, waiting_before: waiting.len(), outer_sum })?;
                monitor.expand(registry.state(&handle))?;
                for_each_successor(
                    problem,
                    registry.state(&handle),
                    &mut monitor.budget,
                    #[inline(always)]
                    |(_, next, _), budget| {
                        budget.reserve_owned(problem.heap_bytes(&next))?;
                        Ok(budget.push(&mut waiting, next)?)
                    },
                )?;
            }
        }
    }
}
