//! Choosing what to guess when propagation has no more to say.

use std::ops::Not;
use std::sync::Arc;
use std::{cmp, fmt};

use super::network::{ConstraintId, Listener};
use super::{Conflict, Domains, Store, Var};
use crate::support::random::scramble;

/// A guess about one variable: the action of a [`Model`](super::Model). `!decision` is the other
/// side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decision {
    /// The variable has this value.
    Equal(Var, i64),
    /// The variable has another value.
    NotEqual(Var, i64),
    /// The variable has this value or a smaller one.
    AtMost(Var, i64),
    /// The variable has a greater value.
    Above(Var, i64),
}

impl Decision {
    /// The variable that it is about.
    #[inline]
    pub fn var(self) -> Var {
        let (Self::Equal(var, _)
        | Self::NotEqual(var, _)
        | Self::AtMost(var, _)
        | Self::Above(var, _)) = self;
        var
    }

    /// The step that resumes a paused propagation. It is true of every value, so its opposite fails
    /// at once.
    fn resume(var: Var) -> Self {
        Self::AtMost(var, Var::LIMIT)
    }

    /// Whether this is either side of [`resume`](Self::resume), and so no guess.
    pub(super) fn is_formal(self) -> bool {
        matches!(self, Self::AtMost(_, Var::LIMIT) | Self::Above(_, Var::LIMIT))
    }

    /// Whether each side keeps some values, so that the search makes progress.
    pub(super) fn splits(self, domains: &Domains) -> bool {
        match self {
            Self::Equal(var, value) | Self::NotEqual(var, value) => {
                domains.contains(var, value) && !domains.is_fixed(var)
            }
            Self::AtMost(var, value) | Self::Above(var, value) => {
                (domains.min(var)..domains.max(var)).contains(&value)
            }
        }
    }

    #[inline]
    pub(super) fn impose(self, store: &mut Store) -> Result<(), Conflict> {
        match self {
            Self::Equal(var, value) => store.between(var, value, value),
            Self::NotEqual(var, value) => store.remove(var, value),
            Self::AtMost(var, value) => store.at_most(var, value),
            Self::Above(var, value) => store.at_least(var, value.saturating_add(1)),
        }
    }
}

impl Not for Decision {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Equal(var, value) => Self::NotEqual(var, value),
            Self::NotEqual(var, value) => Self::Equal(var, value),
            Self::AtMost(var, value) => Self::Above(var, value),
            Self::Above(var, value) => Self::AtMost(var, value),
        }
    }
}

/// Which variable to guess about. Ties go to the one made first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Branching {
    /// The first that is not fixed.
    InputOrder,
    /// The one with the fewest values.
    #[default]
    FirstFail,
    /// The one with the fewest values for each conflict that it has had a part in. Only
    /// depth-first engines learn; for the others it is `FirstFail`.
    FailureWeighted,
}

/// Which of its values to try first. A domain of more than 64 values is halved instead, and the
/// same order picks the half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least.
    #[default]
    Ascending,
    /// The greatest.
    Descending,
    /// One drawn by this seed. The same seed gives the same search.
    Random(u64),
}

impl ValueOrder {
    pub(super) fn decide(self, var: Var, domains: &Domains) -> Decision {
        let (least, most, size) = (domains.min(var), domains.max(var), domains.size(var));
        // Drawn from the state alone, since a problem must answer the same each time.
        let draw = |seed: u64| {
            let parts =
                [var.index() as u64, least as u64, most as u64, size, domains.settled as u64];
            parts.into_iter().fold(scramble(seed), |hash, part| scramble(hash ^ part))
        };
        if size > 64 {
            let lower = Decision::AtMost(var, least + (most - least) / 2);
            return match self {
                Self::Ascending => lower,
                Self::Random(seed) if draw(seed) % 2 == 0 => lower,
                _ => !lower,
            };
        }
        let value = match self {
            Self::Ascending => least,
            Self::Descending => most,
            Self::Random(seed) => {
                domains.values(var).nth((draw(seed) % size) as usize).unwrap_or(least)
            }
        };
        Decision::Equal(var, value)
    }
}

/// One more than the conflicts that each variable has had a part in. Empty when the branching does
/// not learn.
#[derive(Debug, Default)]
pub(super) struct Failures(Vec<f32>);

impl Failures {
    pub(super) fn new(branching: Branching, variables: usize) -> Self {
        Self(if branching == Branching::FailureWeighted {
            vec![1.0; variables]
        } else {
            Vec::new()
        })
    }

    #[inline]
    pub(super) fn is_learning(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    pub(super) fn blame(&mut self, vars: impl IntoIterator<Item = usize>) {
        if self.is_learning() {
            vars.into_iter().for_each(|var| self.0[var] += 1.0);
        }
    }

    #[inline]
    pub(super) fn weights(&self) -> &[f32] {
        &self.0
    }
}

impl Listener for Failures {
    #[inline]
    fn run(
        &mut self,
        _: ConstraintId,
        scope: &[Var],
        _: Option<Var>,
        store: &mut Store,
        work: impl FnOnce(&mut Store) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        work(store).inspect_err(|_| self.blame(scope.iter().map(|var| var.index())))
    }
}

type Brancher = dyn Fn(&Domains) -> Option<Decision> + Send + Sync;

/// A model's settings for branching.
#[derive(Clone, Default)]
pub(super) struct Strategy {
    pub(super) branching: Branching,
    pub(super) values: ValueOrder,
    pub(super) custom: Option<Arc<Brancher>>,
}

impl Strategy {
    /// The user's own decision, if it makes progress.
    pub(super) fn ask(&self, domains: &Domains) -> Option<Decision> {
        self.custom.as_ref()?(domains).filter(|decision| decision.splits(domains))
    }

    /// The guess to try first, or `None` at a solution.
    pub(super) fn decide(&self, domains: &Domains, failures: &Failures) -> Option<Decision> {
        let first = domains.open().next()?;
        if domains.is_paused {
            return Some(Decision::resume(first));
        }
        if let Some(decision) = self.ask(domains) {
            return Some(decision);
        }
        let var = if self.branching == Branching::InputOrder {
            first
        } else if failures.is_learning() {
            let score = |var: Var| domains.size(var) as f32 / failures.0[var.index()];
            domains.open().min_by(|&a, &b| score(a).total_cmp(&score(b)))?
        } else {
            smallest(first, domains)
        };
        Some(self.values.decide(var, domains))
    }
}

/// Stops at two values, so a model of booleans needs no scan at all.
fn smallest(first: Var, domains: &Domains) -> Var {
    let mut best = (domains.size(first), first);
    for var in domains.open() {
        best = cmp::min(best, (domains.size(var), var));
        if best.0 == 2 {
            break;
        }
    }
    best.1
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { branching, values, custom } = self;
        write!(f, "{}{branching:?}, {values:?}", if custom.is_some() { "custom, " } else { "" })
    }
}
