//! The cursor of a model: on lanes if it is small, and on a trail otherwise.

use std::borrow::{Borrow, Cow};

use super::branching::Failures;
use super::compact::LaneWalker;
use super::trail::TrailWalker;
use super::{Decision, Domains, Model};
use crate::problem::Cursor;

/// A position in a model's tree of decisions.
#[allow(clippy::large_enum_variant, reason = "a search has one, and a box would slow each move")]
pub(super) enum Walker<'m> {
    Lanes(LaneWalker<'m>),
    Trail(TrailWalker<'m, Failures>),
}

impl<'m> Walker<'m> {
    /// Stands on a state of the model.
    pub(super) fn new(model: &'m Model, state: Domains) -> Self {
        if let Some(tables) = &model.network.compact {
            let mut walker = LaneWalker::new(model, tables, state);
            walker.begin(false);
            return Self::Lanes(walker);
        }
        let failures = Failures::new(model.strategy.branching, state.len());
        Self::Trail(TrailWalker::new(model, state, failures))
    }

    /// The declared domains after a round of propagation, unless they conflict.
    pub(super) fn start(model: &Model) -> Option<Domains> {
        if let Some(tables) = &model.network.compact {
            let mut walker = LaneWalker::new(model, tables, model.declared.clone());
            return walker.begin(true).then(|| walker.into_state());
        }
        TrailWalker::start(model, &mut Failures::default())
    }

    /// The state that `decision` leads to from `state`, unless it fails.
    pub(super) fn step(model: &'m Model, state: &Domains, decision: Decision) -> Option<Domains> {
        let mut walker = Self::new(model, state.clone());
        walker.impose(decision).then(|| match walker {
            Self::Lanes(walker) => walker.into_state(),
            Self::Trail(walker) => walker.store.domains,
        })
    }

    /// Narrows the position and propagates, as part of the latest move.
    pub(super) fn impose(&mut self, decision: Decision) -> bool {
        match self {
            Self::Lanes(walker) => walker.impose(decision),
            Self::Trail(walker) => walker.impose(decision),
        }
    }
}

impl Cursor<Domains, Decision, u32> for Walker<'_> {
    type Move = Decision;

    fn state(&self) -> impl Borrow<Domains> {
        match self {
            Self::Lanes(walker) => Cow::Owned(walker.state()),
            Self::Trail(walker) => Cow::Borrowed(&walker.store.domains),
        }
    }

    #[inline]
    fn is_goal(&self) -> bool {
        match self {
            Self::Lanes(walker) => walker.is_goal(),
            Self::Trail(walker) => walker.is_goal(),
        }
    }

    #[inline]
    fn moves(&mut self, _: Option<&Decision>, mut offer: impl FnMut(Decision, u32, u32)) {
        let first = match self {
            Self::Lanes(walker) => walker.decide(),
            Self::Trail(walker) => walker.model.strategy.decide(&walker.store, &walker.listener),
        };
        if let Some(decision) = first {
            offer(decision, 1, 0);
            offer(!decision, 1, 0);
        }
    }

    fn action(&self, decision: &Decision) -> Decision {
        *decision
    }

    #[inline]
    fn apply(&mut self, decision: &mut Decision) -> bool {
        match self {
            Self::Lanes(walker) => walker.apply(*decision),
            Self::Trail(walker) => walker.apply(*decision),
        }
    }

    #[inline]
    fn undo(&mut self, _: &mut Decision) {
        match self {
            Self::Lanes(walker) => walker.undo(),
            Self::Trail(walker) => walker.undo(),
        }
    }
}
