//! What a depth-first engine minimises: cost or steps.

use crate::problem::{Cost, CostExt};

/// Turns a problem's costs `C` into the unit that a loop compares.
pub(crate) trait Measure<C: Cost> {
    type Unit: Cost;

    fn step(cost: C) -> Self::Unit;

    fn estimate(estimate: C) -> Self::Unit;

    /// `amount` as a cost, if it is one.
    fn as_cost(amount: Self::Unit) -> Option<C>;
}

pub(crate) struct ByCost;

impl<C: Cost> Measure<C> for ByCost {
    type Unit = C;

    #[inline(always)]
    fn step(cost: C) -> C {
        cost
    }

    #[inline(always)]
    fn estimate(estimate: C) -> C {
        estimate
    }

    #[inline(always)]
    fn as_cost(amount: C) -> Option<C> {
        Some(amount)
    }
}

/// Every step counts one, and an estimate only marks dead ends.
pub(crate) struct BySteps;

impl<C: Cost> Measure<C> for BySteps {
    type Unit = u32;

    #[inline(always)]
    fn step(_: C) -> u32 {
        1
    }

    #[inline(always)]
    fn estimate(estimate: C) -> u32 {
        if estimate.is_bounded() { 0 } else { u32::MAX }
    }

    #[inline(always)]
    fn as_cost(_: u32) -> Option<C> {
        None
    }
}
