//! Choosing what to guess when propagation has no more to say.
//!
//! A [`Strategy`] is a model's settings, and a [`Brancher`] what one search has gathered: the weights
//! of failures, the values to return to after a restart, and a ranking of a large model's variables.

mod decision;
mod orders;
mod ranking;
mod strategy;

pub use decision::Decision;
pub use orders::{Branching, ValueOrder};
use ranking::Ranking;
pub(super) use strategy::{Phase, Strategy};

use super::state::{Domains, Literal, Mark, Store, Var};
use crate::support::random::scramble;

/// Up to this many variables, a scan is quicker than keeping a ranking.
const MOST_SCANNED: usize = 256;
const UNSAVED: i64 = i64::MIN;

/// One more than the failures that each variable has had a part in. Empty if nothing reads them.
#[derive(Debug, Default)]
pub(super) struct Weights(Vec<f32>);

impl Weights {
    #[inline]
    pub(super) fn is_kept(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    pub(super) fn blame(&mut self, vars: impl IntoIterator<Item = usize>) {
        if self.is_kept() {
            vars.into_iter().for_each(|var| self.0[var] += 1.0);
        }
    }

    #[inline]
    pub(super) fn all(&self) -> &[f32] {
        &self.0
    }
}

pub(super) struct Brancher<'m> {
    pub(super) strategy: &'m Strategy,
    pub(super) weights: Weights,
    /// The value that each variable had last, or nothing until some are saved.
    saved: Vec<i64>,
    ranking: Option<Box<Ranking>>,
    /// The ranking knows of the trail up to here.
    ranked: usize,
}

impl<'m> Brancher<'m> {
    #[inline]
    pub(super) fn new(strategy: &'m Strategy, variables: usize) -> Self {
        let weights =
            Weights(if strategy.is_weighted() { vec![1.0; variables] } else { Vec::new() });
        Self { strategy, weights, saved: Vec::new(), ranking: None, ranked: 0 }
    }

    /// Adds less than one failure to each weight, to break ties another way.
    #[inline]
    pub(super) fn shake(&mut self, seed: u64) {
        for (weight, at) in self.weights.0.iter_mut().zip(0..) {
            *weight += (scramble(scramble(seed) ^ at) % 1024) as f32 / 2048.0;
        }
        self.ranking = None;
    }

    /// Phase saving: from now on, the value of each variable that is fixed here is tried first.
    #[inline]
    pub(super) fn save_values(&mut self, domains: &Domains) {
        self.saved.resize(domains.len(), UNSAVED);
        for (saved, var) in self.saved.iter_mut().zip(domains.vars()) {
            *saved = domains.value(var).unwrap_or(*saved);
        }
    }

    #[inline]
    pub(super) fn has_saved_values(&self) -> bool {
        !self.saved.is_empty()
    }

    #[inline]
    pub(super) fn blame(&mut self, scope: &[Var]) {
        self.weights.blame(scope.iter().map(|var| var.index()));
        if let Some(ranking) = self.ranking.as_mut().filter(|_| self.weights.is_kept()) {
            ranking.stale.extend(scope.iter().map(|var| var.index));
        }
    }

    /// Takes the store back to `mark`.
    #[inline]
    pub(super) fn undo(&mut self, store: &mut Store, mark: Mark) {
        if mark.trail < self.ranked {
            self.note(&store.trail[mark.trail..self.ranked]);
            self.ranked = mark.trail;
        }
        store.undo(mark);
    }

    /// Lets `shorten` drop entries of the trail.
    pub(super) fn shorten_trail(&mut self, store: &mut Store, shorten: impl FnOnce(&mut Store)) {
        self.note(&store.trail[self.ranked..]);
        shorten(store);
        self.ranked = store.trail.len();
        // Rebuilding is then quicker than catching up.
        self.ranking.take_if(|ranking| ranking.stale.len() > 4 * store.len());
    }

    #[inline]
    fn note(&mut self, changes: &[(u32, u64)]) {
        if let Some(ranking) = &mut self.ranking {
            ranking.stale.extend(changes.iter().map(|change| change.0));
        }
    }

    /// The guess to try first, or `None` if every variable is fixed. The store must keep a trail.
    #[inline]
    pub(super) fn decide(&mut self, store: &Store) -> Option<Literal> {
        let strategy = self.strategy;
        if let Some(guess) = strategy.ask(store) {
            return Some(guess);
        }
        let is_in_order = strategy.branching == Branching::InputOrder && strategy.phases.is_empty();
        let (var, order) = if is_in_order || store.len() <= MOST_SCANNED {
            strategy.pick(store, self.weights.all())?
        } else {
            self.note(&store.trail[self.ranked..]);
            self.ranked = store.trail.len();
            let weights = self.weights.all();
            let ranking = self
                .ranking
                .get_or_insert_with(|| Box::new(Ranking::new(strategy, store, weights)));
            ranking.best(store, weights)?
        };
        Some(self.first_value(var, order, store))
    }

    #[inline]
    pub(super) fn first_value(&self, var: Var, order: ValueOrder, domains: &Domains) -> Literal {
        match self.saved.get(var.index()) {
            Some(&value) if domains.contains(var, value) => Literal::Equal(var, value),
            _ => order.decide(var, domains),
        }
    }
}
