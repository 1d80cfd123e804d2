//! A position in a model's tree of decisions: on lanes if it is small, and on a trail otherwise.

use std::borrow::{Borrow, Cow};
use std::sync::Arc;

use super::branching::{Brancher, Decision, Strategy};
use super::compact::{Compiled, LaneWalker, Tables};
use super::network::Network;
use super::propagation::Listener;
use super::state::{Domains, Literal};
use super::trail::TrailWalker;
use crate::problem::Cursor;

/// A model's constraints, which its clones share.
#[derive(Debug)]
pub(super) struct Rules {
    pub(super) network: Network,
    /// The same compiled, if the model is small.
    pub(super) compact: Option<Arc<Compiled>>,
}

impl Rules {
    #[inline]
    pub(super) fn new(network: Network, declared: &Domains) -> Arc<Self> {
        Arc::new(Self {
            compact: Tables::of_model(&network, declared).and_then(Compiled::new),
            network,
        })
    }
}

#[allow(clippy::large_enum_variant, reason = "a search has one, and a box would slow each move")]
pub(super) enum Walker<'m, L = ()> {
    Lanes(LaneWalker<'m>),
    Trail(TrailWalker<'m, L>),
}

impl<'m> Walker<'m> {
    /// Stands on a state of the model.
    #[inline]
    pub(super) fn new(rules: &'m Rules, strategy: &'m Strategy, state: Domains) -> Self {
        let mut walker = Self::unsettled(rules, strategy, state);
        if let Self::Lanes(lanes) = &mut walker {
            lanes.begin(false);
        }
        walker
    }

    /// Propagates domains that no constraint has seen, and stands on them unless they conflict.
    #[inline]
    pub(super) fn root(
        rules: &'m Rules,
        strategy: &'m Strategy,
        declared: Domains,
    ) -> Option<Self> {
        let mut walker = Self::unsettled(rules, strategy, declared);
        let holds = match &mut walker {
            Self::Lanes(lanes) => lanes.begin(true),
            Self::Trail(trail) => trail.begin(),
        };
        holds.then_some(walker)
    }

    #[inline]
    fn unsettled(rules: &'m Rules, strategy: &'m Strategy, state: Domains) -> Self {
        let network = &rules.network;
        match &rules.compact {
            Some(tables) => {
                Self::Lanes(LaneWalker::new(network, Arc::clone(tables), strategy, state))
            }
            None => {
                Self::Trail(TrailWalker::new(network, strategy, state, (), strategy.is_weighted()))
            }
        }
    }

    /// Before a search, moves onto lanes if the variables that are still open fit them. A weighted
    /// search stays, as lanes blame failures differently and would change its order.
    #[inline]
    pub(super) fn compacted(self, rules: &'m Rules) -> Self {
        let Self::Trail(trail) = &self else { return self };
        if trail.store.is_paused || trail.brancher.weights.is_kept() {
            return self;
        }
        let Some(tables) =
            Tables::of_fixpoint(&rules.network, &trail.store).and_then(Compiled::new)
        else {
            return self;
        };
        let (strategy, state) = (trail.brancher.strategy, trail.store.domains.clone());
        let mut lanes = LaneWalker::new(&rules.network, tables, strategy, state);
        lanes.runs = trail.queue.runs;
        if lanes.begin(false) { Self::Lanes(lanes) } else { self }
    }
}

impl<'m, L: Listener> Walker<'m, L> {
    pub(super) fn domains(&self) -> Cow<'_, Domains> {
        match self {
            Self::Lanes(walker) => Cow::Owned(walker.state()),
            Self::Trail(walker) => Cow::Borrowed(&walker.store.domains),
        }
    }

    pub(super) fn into_state(self) -> Domains {
        match self {
            Self::Lanes(walker) => walker.into_state(),
            Self::Trail(walker) => walker.store.domains,
        }
    }

    pub(super) fn brancher(&mut self) -> &mut Brancher<'m> {
        match self {
            Self::Lanes(walker) => &mut walker.brancher,
            Self::Trail(walker) => &mut walker.brancher,
        }
    }

    /// How often constraints have run, and how many variables they have read.
    #[inline]
    pub(super) fn effort(&self) -> (u64, u64) {
        match self {
            Self::Lanes(walker) => (walker.runs, walker.work),
            Self::Trail(walker) => (walker.queue.runs, walker.queue.work),
        }
    }

    #[inline]
    pub(super) fn is_solution(&self) -> bool {
        match self {
            Self::Lanes(walker) => walker.is_goal(),
            Self::Trail(walker) => walker.store.is_solution(),
        }
    }

    #[inline]
    pub(super) fn is_paused(&self) -> bool {
        matches!(self, Self::Trail(walker) if walker.store.is_paused)
    }

    /// The guess to try first, or `None` at a solution or a pause.
    #[inline(always)]
    pub(super) fn decide(&mut self) -> Option<Literal> {
        match self {
            Self::Lanes(walker) => walker.decide(),
            Self::Trail(walker) if walker.store.is_paused => None,
            Self::Trail(walker) => walker.brancher.decide(&walker.store),
        }
    }

    /// Makes a move by a `guess` that splits a domain, or without one to resume a paused propagation.
    #[inline(always)]
    pub(super) fn enter(&mut self, guess: Option<Literal>) -> bool {
        match self {
            Self::Lanes(walker) => guess.is_some_and(|guess| walker.apply(guess)),
            Self::Trail(walker) => walker.apply(guess),
        }
    }

    #[inline(always)]
    pub(super) fn leave(&mut self) {
        match self {
            Self::Lanes(walker) => walker.undo(),
            Self::Trail(walker) => walker.undo(),
        }
    }

    /// Narrows the position by any `fact` and propagates, as part of the latest move.
    pub(super) fn impose(&mut self, fact: Option<Literal>) -> bool {
        match self {
            Self::Lanes(walker) => fact.is_none_or(|fact| walker.impose(fact)),
            Self::Trail(walker) => walker.impose(fact),
        }
    }
}

/// A walker as the general engines see it.
pub(super) struct ModelCursor<'m> {
    walker: Walker<'m>,
    failures: u64,
    reported_runs: u64,
}

impl<'m> From<Walker<'m>> for ModelCursor<'m> {
    #[inline]
    fn from(walker: Walker<'m>) -> Self {
        Self { walker, failures: 0, reported_runs: 0 }
    }
}

impl Cursor<Domains, Decision, u32> for ModelCursor<'_> {
    type Move = Option<Literal>;

    #[inline]
    fn state(&self) -> impl Borrow<Domains> {
        self.walker.domains()
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.walker.is_solution()
    }

    #[inline]
    fn moves(&mut self, _: Option<&Self::Move>, mut offer: impl FnMut(Self::Move, u32, u32)) {
        if let Some(guess) = self.walker.decide() {
            offer(Some(guess), 1, 0);
            offer(Some(!guess), 1, 0);
        } else if self.walker.is_paused() {
            offer(None, 1, 0);
        }
    }

    #[inline]
    fn action(&self, guess: &Self::Move) -> Decision {
        guess.map_or_else(|| Decision::Resume(self.walker.domains().var(0)), Decision::from)
    }

    #[inline(always)]
    fn apply(&mut self, guess: &mut Self::Move) -> bool {
        let holds = self.walker.enter(*guess);
        self.failures += u64::from(!holds);
        holds
    }

    #[inline(always)]
    fn undo(&mut self, _: &mut Self::Move) {
        self.walker.leave();
    }

    #[inline]
    fn take_effort(&mut self) -> (u64, u64) {
        let runs = self.walker.effort().0;
        (
            std::mem::take(&mut self.failures),
            runs - std::mem::replace(&mut self.reported_runs, runs),
        )
    }
}
