//! The constraints of a model, and the loop that runs them until none has more to say.
//!
//! That can take for ever: `x < y` with `y < x` wears a huge domain down one value at a time. So a
//! round that has used up its allowance follows only the variables that become fixed, which each
//! does once, and leaves a paused state. The search resumes it as a step, and sees its limits.

use std::ops::Range;
use std::sync::OnceLock;

use super::compact::Tables;
use super::domains::{Var, is_single};
use super::propagators::Rule;
use super::store::{Conflict, Queue, Store};

/// The allowance of a round, in variables of the constraints run: a few milliseconds' worth.
const LEAST_ALLOWANCE: usize = 1 << 15;
/// A large model may also run all its constraints this often, since resuming runs them all once.
const PASSES_ALLOWED: usize = 8;

/// Names a constraint in an explanation. Every method that posts one returns its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub(super) u32);

impl ConstraintId {
    /// How many constraints were posted before it.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub(super) struct Constraint {
    /// Its part of `Network::scopes`.
    pub(super) scope: Range<u32>,
    pub(super) rule: Rule,
}

/// One place where a constraint uses a variable.
#[derive(Clone, Copy, Debug, Default)]
struct Watch {
    constraint: u32,
    position: u32,
}

/// Variable `i` has `all[starts[i]..starts[i + 1]]`.
#[derive(Debug)]
struct Watches {
    starts: Vec<u32>,
    all: Vec<Watch>,
}

/// Stands around each run of a constraint, to explain it or to learn from its failure.
pub(super) trait Listener {
    /// Calls `work`, which runs `constraint` on `scope`, perhaps because `cause` became fixed.
    fn run(
        &mut self,
        constraint: ConstraintId,
        scope: &[Var],
        cause: Option<Var>,
        store: &mut Store,
        work: impl FnOnce(&mut Store) -> Result<(), Conflict>,
    ) -> Result<(), Conflict>;
}

#[derive(Debug, Default)]
pub(super) struct Network {
    pub(super) constraints: Vec<Constraint>,
    pub(super) scopes: Vec<Var>,
    /// The constraints compiled, if the model is small. Then only an explanation needs `watches`.
    pub(super) compact: Option<Tables>,
    watches: OnceLock<Watches>,
}

impl Network {
    pub(super) fn scope(&self, constraint: &Constraint) -> &[Var] {
        &self.scopes[constraint.scope.start as usize..constraint.scope.end as usize]
    }

    /// Lists the constraints of each variable.
    fn index(&self, variables: usize) -> Watches {
        let mut starts = vec![0_u32; variables + 1];
        for var in &self.scopes {
            starts[var.index()] += 1;
        }
        for at in 0..variables {
            starts[at + 1] += starts[at];
        }
        let mut all = vec![Watch::default(); self.scopes.len()];
        for (id, constraint) in self.constraints.iter().enumerate().rev() {
            for (position, var) in self.scope(constraint).iter().enumerate() {
                starts[var.index()] -= 1;
                all[starts[var.index()] as usize] =
                    Watch { constraint: id as u32, position: position as u32 };
            }
        }
        Watches { starts, all }
    }

    /// Makes the next [`propagate`](Self::propagate) start from nothing known.
    pub(super) fn wake_all(&self, store: &mut Store, agenda: &mut Queue) {
        (0..store.len()).for_each(|var| store.changed.push(var));
        (0..self.constraints.len()).for_each(|constraint| agenda.push(constraint));
    }

    /// Runs the constraints of changed variables until nothing changes, or the round pauses.
    pub(super) fn propagate(
        &self,
        store: &mut Store,
        agenda: &mut Queue,
        listener: &mut impl Listener,
    ) -> Result<(), Conflict> {
        if std::mem::take(&mut store.domains.is_paused) {
            (0..self.constraints.len()).for_each(|constraint| agenda.push(constraint));
        }
        let result = self.drain(store, agenda, listener);
        if result.is_ok() {
            store.domains.settle();
            // Every constraint has run since its last variable was fixed, so a solution is one.
            store.domains.is_paused &= store.settled < store.len();
        } else {
            store.changed.clear();
            agenda.clear();
        }
        result
    }

    fn drain(
        &self,
        store: &mut Store,
        agenda: &mut Queue,
        listener: &mut impl Listener,
    ) -> Result<(), Conflict> {
        let mut allowance = LEAST_ALLOWANCE + PASSES_ALLOWED * self.scopes.len();
        loop {
            while let Some(var) = store.changed.pop() {
                if allowance > 0 || is_single(store.words[var]) {
                    self.announce(var, store, agenda, listener)?;
                } else {
                    store.domains.is_paused = true;
                }
            }
            let Some(id) = agenda.pop() else { return Ok(()) };
            let constraint = &self.constraints[id];
            let scope = self.scope(constraint);
            allowance = allowance.saturating_sub(scope.len());
            listener.run(ConstraintId(id as u32), scope, None, store, |store| {
                constraint.rule.propagate(scope, store)
            })?;
        }
    }

    /// Wakes the constraints of a changed variable. A fixed variable cannot change again, so each
    /// constraint hears exactly once that it is fixed.
    fn announce(
        &self,
        var: usize,
        store: &mut Store,
        agenda: &mut Queue,
        listener: &mut impl Listener,
    ) -> Result<(), Conflict> {
        let fixed = is_single(store.words[var]);
        let Watches { starts, all } = self.watches.get_or_init(|| self.index(store.len()));
        for watch in &all[starts[var] as usize..starts[var + 1] as usize] {
            let constraint = &self.constraints[watch.constraint as usize];
            if fixed && constraint.rule.follows_fixes() {
                let (scope, position) = (self.scope(constraint), watch.position as usize);
                let id = ConstraintId(watch.constraint);
                listener.run(id, scope, Some(scope[position]), store, |store| {
                    constraint.rule.fixed(scope, position, store)
                })?;
            }
            if constraint.rule.follows_changes() {
                agenda.push(watch.constraint as usize);
            }
        }
        Ok(())
    }
}
