//! The constraints of a model, and which of them each variable wakes.

use std::ops::Range;
use std::sync::OnceLock;

use super::propagator::Priority;
use super::propagators::Rule;
use super::state::{Events, Var};

/// Names a constraint in an explanation or a clash. Every method that posts one returns its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub(super) u32);

impl ConstraintId {
    /// How many constraints were posted before it.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One propagator in its place. A constraint that the user posts may have several.
#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub(super) id: ConstraintId,
    /// Its part of `Network::scopes`.
    pub(super) scope: Range<u32>,
    /// The first and the end of the words that hold its state.
    pub(super) own_words: (u32, u32),
    /// About how many variables one run reads.
    pub(super) cost: u32,
    pub(super) rule: Rule,
}

#[derive(Debug, Default)]
pub(super) struct Network {
    pub(super) constraints: Vec<Constraint>,
    pub(super) scopes: Vec<Var>,
    pub(super) variables: usize,
    /// The first of the words in which a paused state lists its changed variables.
    pub(super) pause_words: usize,
    /// Made on first use, since the vector path needs none.
    subscriptions: OnceLock<Subscriptions>,
}

impl Network {
    #[inline]
    pub(super) fn scope(&self, constraint: &Constraint) -> &[Var] {
        &self.scopes[constraint.scope.start as usize..constraint.scope.end as usize]
    }

    #[inline]
    pub(super) fn subscriptions(&self) -> &Subscriptions {
        self.subscriptions.get_or_init(|| Subscriptions::new(self, &|_| true))
    }

    /// The same, with only the constraints that `keep` accepts.
    pub(super) fn filtered(&self, keep: impl Fn(ConstraintId) -> bool) -> Self {
        let constraints = self.constraints.iter().filter(|it| keep(it.id)).cloned().collect();
        Self { constraints, scopes: self.scopes.clone(), subscriptions: OnceLock::new(), ..*self }
    }
}

/// One place where a constraint uses a variable.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Subscription {
    pub(super) constraint: u32,
    pub(super) position: u32,
    pub(super) wakes_on: Events,
    pub(super) priority: Priority,
    pub(super) is_idempotent: bool,
    pub(super) follows_fixes: bool,
}

/// Variable `i` has `all[starts[i]..starts[i + 1]]`.
#[derive(Debug)]
pub(super) struct Subscriptions {
    starts: Vec<u32>,
    all: Vec<Subscription>,
}

impl Subscriptions {
    /// The constraints that `is_woken` refuses only hear of fixed variables, if they ask to.
    #[inline]
    pub(super) fn new(network: &Network, is_woken: &dyn Fn(usize) -> bool) -> Self {
        let mut starts = vec![0_u32; network.variables + 1];
        let (mut last_user, mut listed) = (vec![u32::MAX; network.variables], Vec::new());
        for (number, constraint) in (0..).zip(&network.constraints) {
            let (scope, propagator) = (network.scope(constraint), constraint.rule.propagator());
            let is_new =
                |var: &Var| std::mem::replace(&mut last_user[var.index()], number) != number;
            let shared = Subscription {
                constraint: number,
                priority: propagator.priority(),
                is_idempotent: propagator.is_idempotent() && scope.iter().all(is_new),
                follows_fixes: propagator.follows_fixes(),
                ..Subscription::default()
            };
            let is_woken = is_woken(number as usize);
            for (position, var) in (0..).zip(scope) {
                let wakes_on = if is_woken {
                    propagator.wakes_on(position as usize).into()
                } else {
                    Events::NONE
                };
                if wakes_on != Events::NONE || shared.follows_fixes {
                    starts[var.index()] += 1;
                    listed.push((var.index, Subscription { position, wakes_on, ..shared }));
                }
            }
        }
        for at in 0..network.variables {
            starts[at + 1] += starts[at];
        }
        let mut all = vec![Subscription::default(); listed.len()];
        for (var, subscription) in listed.into_iter().rev() {
            starts[var as usize] -= 1;
            all[starts[var as usize] as usize] = subscription;
        }
        Self { starts, all }
    }

    #[inline]
    pub(super) fn of(&self, var: usize) -> &[Subscription] {
        &self.all[self.starts[var] as usize..self.starts[var + 1] as usize]
    }
}
