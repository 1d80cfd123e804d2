//! Listing a state's successors.

use crate::problem::{Cost, CostExt, SUCCESSORS_PER_POLL, SearchProblem, may_be_long};
use crate::search::Budget;
use crate::store::Halt;

/// Passes a step's cost or an estimate on unless it is negative or NaN. Free for unsigned types.
#[inline(always)]
pub(super) fn valid<C: Cost>(cost: C) -> Result<C, Halt> {
    if cost.is_valid() { Ok(cost) } else { Err(Halt::InvalidCost) }
}

/// Gives `take` each step from `state`: its action, the next state and its cost. It counts them,
/// and polls if they are many.
#[inline(always)]
pub(crate) fn for_each_successor<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    budget: &mut Budget,
    mut take: impl FnMut((P::Action, P::State, P::Cost), &mut Budget) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let successors = problem.successors(state).into_iter();
    let (may_be_long, mut generated) = (may_be_long(&successors), 0);
    // Not `for_each`: the standard adapters' own loops are left out of line, and run slower.
    for (action, next) in successors {
        let cost = valid(problem.cost(state, &action, &next))?;
        take((action, next, cost), budget)?;
        generated += 1;
        if may_be_long && generated % SUCCESSORS_PER_POLL == 0 {
            budget.poll()?;
        }
    }
    budget.counts.generated += generated;
    // `is_some` would leave a call to drop the `None`.
    problem.failure().map_or(Ok(()), |_| Err(Halt::ProblemFailed))
}

/// The dearest step that the problem declares, or else a guess from its first start, and that
/// start's estimate. They shape an open list, and need not be right.
pub(super) fn typical_step_and_estimate<P: SearchProblem>(problem: &P) -> (P::Cost, P::Cost) {
    let Some(start) = problem.starts().into_iter().next() else {
        return (P::Cost::ONE, P::Cost::ZERO);
    };
    let step = problem.max_step_cost().unwrap_or_else(|| {
        let steps = problem.successors(&start).into_iter().take(SUCCESSORS_PER_POLL as usize);
        let costs = steps.map(|(action, next)| problem.cost(&start, &action, &next));
        costs.fold(P::Cost::ONE, CostExt::greatest)
    });
    (step, problem.heuristic(&start))
}

/// How many states can be expanded out of turn at little waste: a fraction of the number that the
/// search has expanded for each step of its depth, which the cost `g` of its latest state tells.
pub(super) fn breadth<C: Cost>(g: C, typical_step: C, budget: &Budget) -> usize {
    let depth = 1.0 + g.to_f64() / typical_step.to_f64();
    let per_depth = budget.thresholds().expansions_per_depth;
    ((budget.expanded() as f64 / (per_depth * depth)) as usize).saturating_add(1)
}
