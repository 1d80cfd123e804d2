//! The settings of the best-first loop.

use crate::problem::{Cost, CostExt};
use crate::store::{Identity, TieBreak};

/// What makes a state promising, from its cost so far g and its estimate h.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Priority {
    /// g. The heuristic is never asked.
    G,
    /// f = g + h.
    F,
    /// g + w·h.
    Weighted(f64),
    /// h. A closed state is not reopened.
    H,
}

impl Priority {
    #[inline(always)]
    pub(super) fn of<C: Cost>(self, g: C, h: C, f: C) -> C {
        match self {
            Self::G | Self::F => f,
            Self::Weighted(weight) => g.plus(C::from_f64(weight * h.to_f64())),
            Self::H => h,
        }
    }

    /// What no solution costs less than, while the least priority on the open list is `least`.
    pub(super) fn lower_bound<C: Cost>(self, least: C) -> Option<C> {
        match self {
            Self::G | Self::F => Some(least),
            Self::Weighted(weight) => Some(C::from_f64(least.to_f64() / weight * (1.0 - 1e-6))),
            Self::H => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(super) priority: Priority,
    pub(super) tie_break: TieBreak,
    pub(crate) identity: Identity,
    pub(super) uses_dominance: bool,
}

impl Plan {
    /// Expands every state, or one of each key, in order of cost.
    pub(crate) const EVERY_STATE: Self = Self {
        priority: Priority::G,
        tie_break: TieBreak::Newest,
        identity: Identity::Key,
        uses_dominance: false,
    };

    /// A* that merges no two states and drops none, so that it can tell every path.
    pub(crate) const EVERY_PATH: Self = Self {
        priority: Priority::F,
        tie_break: TieBreak::LowestEstimate,
        identity: Identity::State,
        uses_dominance: false,
    };
}

impl From<Priority> for Plan {
    #[inline]
    fn from(priority: Priority) -> Self {
        Self {
            priority,
            tie_break: TieBreak::default(),
            identity: Identity::Key,
            uses_dominance: true,
        }
    }
}
