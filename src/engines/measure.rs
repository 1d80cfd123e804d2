//! What an engine minimises: cost or steps.

use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::Monitor;
use crate::store::Halt;

/// Turns a problem's costs `C` into the unit that a loop compares.
pub(super) trait Measure<C: Cost> {
    type Unit: Cost;

    /// A lower bound on every step.
    const LEAST_STEP: Self::Unit;

    fn step(cost: C) -> Self::Unit;

    fn estimate(estimate: C) -> Self::Unit;
}

pub(super) struct ByCost;

impl<C: Cost> Measure<C> for ByCost {
    type Unit = C;

    const LEAST_STEP: C = C::ZERO;

    #[inline(always)]
    fn step(cost: C) -> C {
        cost
    }

    #[inline(always)]
    fn estimate(estimate: C) -> C {
        estimate
    }
}

/// Every step counts one, and an estimate only marks dead ends.
pub(super) struct BySteps;

impl<C: Cost> Measure<C> for BySteps {
    type Unit = u32;

    const LEAST_STEP: u32 = 1;

    #[inline(always)]
    fn step(_: C) -> u32 {
        1
    }

    #[inline(always)]
    fn estimate(estimate: C) -> u32 {
        if estimate.is_bounded() { 0 } else { u32::MAX }
    }
}

/// Passes a step's cost or an estimate on unless it is negative or NaN. Free for unsigned types.
#[inline(always)]
pub(crate) fn valid<C: Cost>(cost: C) -> Result<C, Halt> {
    if cost.is_valid() { Ok(cost) } else { Err(Halt::InvalidCost) }
}

/// Gives `take` each successor of `state` with the step's cost, and counts them.
#[inline(always)]
pub(super) fn for_each_step<P: SearchProblem, Q: SearchProblem>(
    problem: &P,
    state: &P::State,
    monitor: &mut Monitor<Q>,
    mut take: impl FnMut(P::State, P::Cost, &mut Monitor<Q>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut generated = 0;
    // Not `for_each`: the standard adapters' own loops are left out of line, and run slower.
    for (action, next) in problem.successors(state) {
        let cost = valid(problem.cost(state, &action, &next))?;
        take(next, cost, monitor)?;
        generated += 1;
    }
    monitor.generated(generated);
    Ok(())
}

/// The dearest step that the problem declares, or else a guess from its first start, and that
/// start's estimate. They shape a frontier, and need not be right.
pub(super) fn typical_step_and_estimate<P: SearchProblem>(problem: &P) -> (P::Cost, P::Cost) {
    let Some(start) = problem.starts().into_iter().next() else {
        return (P::Cost::ONE, P::Cost::ZERO);
    };
    let step = problem.max_step_cost().unwrap_or_else(|| {
        let steps = problem.successors(&start).into_iter().take(64);
        let costs = steps.map(|(action, next)| problem.cost(&start, &action, &next));
        costs.fold(P::Cost::ONE, CostExt::greatest)
    });
    (step, problem.heuristic(&start))
}
