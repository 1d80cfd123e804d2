//! The implication graph: what caused each change. It grows by listening to propagation, to which
//! it adds the unit propagation of the clauses.

use super::clauses::{ClauseRef, Clauses};
use super::literals::{Lit, Literals, Moment};
use crate::csp::network::Network;
use crate::csp::propagation::Listener;
use crate::csp::propagators::Rule;
use crate::csp::state::{Conflict, Domains, Literal, Store, Var};

const NONE: u32 = u32::MAX;
const LONGEST_BACKOFF: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// The search supposed this literal, or at level zero knew it.
    Decision(Lit),
    /// The clause implied this literal.
    Clause(Lit, ClauseRef),
    /// The variable of this index took the value that went, and an all-different constraint saw it.
    Taken(u32),
    /// The constraint of this number, which is asked for its reason only if that is needed.
    Constraint(u32),
}

/// What the graph knows of one change in the store's history.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) cause: Cause,
    level: u32,
    /// The change before it to the same variable.
    previous: u32,
}

/// How many wakings a dear propagator that others make redundant sits out, after runs in vain.
#[derive(Clone, Copy, Default)]
struct Backoff {
    left: u8,
    length: u8,
}

pub(super) struct ImplicationGraph<'m> {
    network: &'m Network,
    /// What holds at level zero.
    pub(super) root: Domains,
    pub(super) literals: Literals,
    pub(super) clauses: Clauses,
    pub(super) nodes: Vec<Node>,
    /// The latest change to each variable.
    latest: Vec<u32>,
    pub(super) level: u32,
    /// The clauses have heard of the trail of literals up to here.
    propagated: usize,
    /// The clause that made `deduce` fail.
    pub(super) violated: Option<ClauseRef>,
    backoffs: Vec<Backoff>,
    /// The watches looked at.
    pub(super) work: u64,
}

impl<'m> ImplicationGraph<'m> {
    #[inline]
    pub(super) fn new(network: &'m Network, root: Domains) -> Self {
        Self {
            network,
            literals: Literals::new(&root),
            clauses: Clauses::default(),
            nodes: Vec::new(),
            latest: vec![NONE; root.len()],
            root,
            level: 0,
            propagated: 0,
            violated: None,
            backoffs: vec![Backoff::default(); network.constraints.len()],
            work: 0,
        }
    }

    /// The changes to `var`, the latest first.
    #[inline]
    pub(super) fn changes_to(&self, var: Var) -> impl Iterator<Item = usize> {
        let known = |change: u32| (change != NONE).then_some(change as usize);
        std::iter::successors(known(self.latest[var.index()]), move |&it| {
            known(self.nodes[it].previous)
        })
    }

    /// The number of `literal`. If it is new and already settled, the history tells when that was.
    #[inline]
    pub(super) fn lit(&mut self, literal: Literal, store: &Store) -> Lit {
        let (lit, is_new) = self.literals.intern(literal, &self.root);
        if is_new {
            self.place(lit, store);
        }
        lit
    }

    #[inline]
    fn place(&mut self, lit: Lit, store: &Store) {
        self.clauses.watches.resize_with(2 * self.literals.atoms(), Vec::new);
        let Some(is_true) = store.truth(self.literals.meaning(lit)) else { return };
        let lit = if is_true { lit } else { !lit };
        let literal = self.literals.meaning(lit);
        let first = self
            .changes_to(literal.var())
            .filter(|&it| store.history[it].establishes(literal))
            .last();
        let moment = first.map(|it| Moment { level: self.nodes[it].level, change: it as u32 });
        self.literals.set(lit, moment.unwrap_or_default());
    }

    /// Takes in the changes that the store has had since the last call.
    #[inline]
    fn record(&mut self, store: &Store, cause: Cause) {
        for (at, change) in store.history.iter().enumerate().skip(self.nodes.len()) {
            let previous = std::mem::replace(&mut self.latest[change.var as usize], at as u32);
            self.nodes.push(Node { cause, level: self.level, previous });
            self.literals.follow(change, Moment { level: self.level, change: at as u32 });
        }
    }

    /// Makes `lit`, which is open, true: as the consequence of a `clause`, or else as a decision.
    #[inline]
    pub(super) fn imply(&mut self, lit: Lit, clause: Option<ClauseRef>, store: &mut Store) {
        let holds = store.impose(self.literals.meaning(lit));
        debug_assert!(holds.is_ok(), "an open literal leaves its variable some value");
        self.record(store, clause.map_or(Cause::Decision(lit), |it| Cause::Clause(lit, it)));
    }

    /// Returns to `level`, which ended with so many `changes` and `literals`.
    pub(super) fn backjump(
        &mut self,
        (level, changes, literals): (u32, usize, usize),
        store: &mut Store,
        forgotten: impl FnMut(Lit),
    ) {
        for (node, change) in self.nodes[changes..].iter().zip(&store.history[changes..]).rev() {
            self.latest[change.var as usize] = node.previous;
        }
        self.nodes.truncate(changes);
        store.history.truncate(changes);
        self.literals.backjump(level, literals, forgotten);
        (self.level, self.propagated) = (level, self.literals.trail.len());
    }

    /// At level zero, moves the history into the root.
    #[inline]
    pub(super) fn commit(&mut self, store: &Store) {
        for change in &store.history {
            if std::mem::replace(&mut self.latest[change.var as usize], NONE) != NONE {
                self.root.copy_from(store, store.var(change.var as usize));
            }
        }
        self.nodes.clear();
        self.literals.trail.drain(..std::mem::take(&mut self.propagated));
    }

    /// Visits the clauses that watch `falsified`. Each finds another literal to watch, or has one left.
    #[inline]
    fn visit_watchers(&mut self, falsified: Lit, store: &mut Store) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.clauses.watches[falsified.index()]);
        let (mut kept, mut seen, mut result) = (0, 0, Ok(()));
        while let Some(&(mut watch)) = watches.get(seen) {
            seen += 1;
            if !watch.is_binary() && self.literals.truth(watch.blocker) != Some(true) {
                let clause = self.clauses.literals_mut(watch.clause());
                watch.blocker = Lit(clause[0].0 ^ clause[1].0 ^ falsified.0);
                if self.literals.truth(watch.blocker) != Some(true)
                    && let Some(at) =
                        clause[2..].iter().position(|&it| self.literals.truth(it) != Some(false))
                {
                    let heir = std::mem::replace(&mut clause[2 + at], falsified);
                    (clause[0], clause[1]) = (watch.blocker, heir);
                    self.clauses.watches[heir.index()].push(watch);
                    continue;
                }
            }
            watches[kept] = watch;
            kept += 1;
            match self.literals.truth(watch.blocker) {
                Some(true) => {}
                None => self.imply(watch.blocker, Some(watch.clause()), store),
                Some(false) => {
                    (self.violated, result) = (Some(watch.clause()), Err(Conflict));
                    break;
                }
            }
        }
        self.work += seen as u64;
        watches.drain(kept..seen);
        self.clauses.watches[falsified.index()] = watches;
        result
    }
}

impl Listener for ImplicationGraph<'_> {
    #[inline]
    fn run(
        &mut self,
        number: usize,
        cause: Option<Var>,
        store: &mut Store,
        work: impl FnOnce(&mut Store) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        let is_all_different =
            matches!(self.network.constraints[number].rule, Rule::AllDifferent(_));
        // Following fixed variables is enough to keep an all-different constraint.
        let is_optional = is_all_different && cause.is_none();
        let backoff = &mut self.backoffs[number];
        if is_optional && backoff.left > 0 {
            backoff.left -= 1;
            return Ok(());
        }
        let result = work(store);
        if is_optional {
            let is_vain = result.is_ok() && store.history.len() == self.nodes.len();
            backoff.length = if is_vain {
                (backoff.length + 1).min(LONGEST_BACKOFF)
            } else {
                backoff.length / 4
            };
            backoff.left = backoff.length;
        }
        let taker = cause.filter(|_| is_all_different);
        self.record(
            store,
            taker.map_or(Cause::Constraint(number as u32), |var| Cause::Taken(var.index)),
        );
        result
    }

    #[inline]
    fn deduce(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while let Some(&lit) = self.literals.trail.get(self.propagated) {
            self.propagated += 1;
            if !self.clauses.watches[(!lit).index()].is_empty() {
                self.visit_watchers(!lit, store)?;
            }
        }
        Ok(())
    }
}
