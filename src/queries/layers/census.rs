//! Counting the states at each depth.

use std::ops::ControlFlow;

use super::store::{Store, are_same};
use crate::problem::{Error, SearchProblem};
use crate::search::{Budget, Interrupt, Stats};

/// How many of the farthest states are listed.
const FARTHEST: usize = 5;
/// A claim to be undirected is tested on this many layers, and on this many steps of each listed
/// state.
const SPOT_CHECKS: usize = 32;

/// How many states lie at each depth, from [`Query::layers`](crate::Query::layers).
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Layers<S> {
    /// By depth, the states whose shortest path from a start has that many steps. Only whole layers
    /// are counted, and none is empty.
    pub counts: Vec<u64>,
    /// Up to five states of the last of those layers.
    pub farthest: Vec<S>,
    /// Why the sweep ended early, if it did.
    pub interrupt: Option<Interrupt>,
    /// What it took.
    pub stats: Stats,
}

impl<S> Layers<S> {
    /// The sum of the [`counts`](Self::counts).
    pub fn states(&self) -> u64 {
        self.counts.iter().sum()
    }
}

/// A layer that has just been completed, as [`Sweep::on_layer`](crate::Sweep::on_layer) reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// The steps from a start to each of its states.
    pub depth: usize,
    /// The number of its states.
    pub states: u64,
    /// The states of this layer and all before it.
    pub total: u64,
    /// What `total` cannot pass, if that is known: the size of the dense index.
    pub capacity: Option<u64>,
}

/// Steps a store through its layers, and tells the user of each.
pub(super) struct Walk<'w> {
    pub(super) max_depth: usize,
    pub(super) report: &'w mut dyn FnMut(Layer),
    pub(super) latest: Option<Layer>,
}

impl Walk<'_> {
    pub(super) fn is_at_bound(&self) -> bool {
        self.latest.is_some_and(|layer| layer.depth >= self.max_depth)
    }

    /// Makes the next layer, unless it is empty.
    pub(super) fn advance<S>(
        &mut self,
        store: &mut dyn Store<S>,
        budget: &mut Budget,
    ) -> Result<Option<Layer>, Interrupt> {
        budget.poll()?;
        let states = store.advance(budget)?;
        if states == 0 {
            return Ok(None);
        }
        let (depth, before) = self.latest.map_or((0, 0), |last| (last.depth + 1, last.total));
        let layer = Layer { depth, states, total: before + states, capacity: store.capacity() };
        (self.report)(layer);
        self.latest = Some(layer);
        Ok(self.latest)
    }

    /// Adds each layer to `layers` as it is completed.
    pub(super) fn count<P: SearchProblem>(
        &mut self,
        problem: &P,
        store: &mut dyn Store<P::State>,
        layers: &mut Layers<P::State>,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        while !self.is_at_bound()
            && let Some(layer) = self.advance(store, budget)?
        {
            budget.push(&mut layers.counts, layer.states)?;
            layers.farthest.clear();
            store.scan(layer.depth, budget, &mut |state, _| {
                spot_check(problem, layer.depth, &state)?;
                layers.farthest.push(state);
                let is_enough = layers.farthest.len() == FARTHEST;
                Ok(if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
        }
        Ok(())
    }
}

/// Fails if an undirected problem has a step from `state` with none back. Such a sweep would count
/// states twice, and might never end.
fn spot_check<P: SearchProblem>(problem: &P, depth: usize, state: &P::State) -> Result<(), Error> {
    /// A list that is longer than this may have no end.
    const LONGEST: usize = 1 << 12;
    let leads_back = |next: &P::State| {
        let mut steps = problem.successors(next).into_iter().enumerate();
        steps.any(|(place, (_, back))| place == LONGEST || are_same(problem, &back, state))
    };
    let is_true = !problem.is_undirected()
        || depth >= SPOT_CHECKS
        || problem.successors(state).into_iter().take(SPOT_CHECKS).all(|step| leads_back(&step.1));
    let fault = || format!("`is_undirected` is true, but a step from depth {depth} has none back");
    if is_true { Ok(()) } else { Err(Error::Invalid(fault())) }
}
