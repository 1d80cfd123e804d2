//! Conflict analysis: from a conflict to the clause of its first unique implication point (1UIP).
//!
//! ```text
//! while two or more literals of the conflict belong to its latest level:
//!     replace the latest of them by its reason
//! drop each earlier literal that the others imply
//! learn that they cannot all hold
//! ```

use std::collections::BinaryHeap;

use super::activity::Activity;
use super::graph::{Cause, ImplicationGraph};
use super::literals::Lit;
use super::reasons::{Explainer, rank};
use crate::csp::network::Network;
use crate::csp::state::{Literal, Store};
use crate::search::{Budget, Stop};

/// Minimising follows reasons this deep.
const DEEPEST: usize = 24;
/// It asks only constraints of at most this many variables, whose reasons are cheap.
const LONGEST_SCOPE: usize = 4;
/// Over large domains, even those can run to thousands of literals each.
const MOST_FACTS_READ: usize = 20_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Seen {
    #[default]
    No,
    /// It is in the clause, or follows from those that are.
    Implied,
    Independent,
}

pub(super) struct Analysis<'m> {
    network: &'m Network,
    pub(super) explainer: Explainer<'m>,
    /// True literals that cannot all hold. It is filled with a conflict, and then serves as a stack.
    pub(super) facts: Vec<Lit>,
    /// The clause that was learnt last. Its first literal is the only one of its latest level, and its
    /// second is of the next latest.
    pub(super) clause: Vec<Lit>,
    pub(super) glue: u32,
    pending: BinaryHeap<(u32, Lit)>,
    seen: Vec<Seen>,
    touched: Vec<u32>,
    /// For each level, the latest conflict whose clause had a literal of it.
    level_stamps: Vec<u32>,
    pub(super) conflicts: u32,
    /// How many more literals of reasons the minimising of this clause may read.
    facts_left: usize,
}

impl<'m> Analysis<'m> {
    #[inline]
    pub(super) fn new(network: &'m Network, explainer: Explainer<'m>) -> Self {
        let (facts, clause, pending, seen, touched, level_stamps) = Default::default();
        Self {
            network,
            explainer,
            facts,
            clause,
            glue: 0,
            pending,
            seen,
            touched,
            level_stamps,
            conflicts: 0,
            facts_left: 0,
        }
    }

    /// Learns `clause` from `facts`, and returns the level at which it implies its first literal.
    /// `None` means that the conflict needs no decision.
    #[inline]
    pub(super) fn learn(
        &mut self,
        graph: &mut ImplicationGraph<'_>,
        store: &Store,
        activity: &mut Activity,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        let Some(level @ 1..) = self.facts.iter().map(|&lit| graph.literals.level(lit)).max()
        else {
            return Ok(None);
        };
        self.conflicts = self.conflicts.wrapping_add(1);
        self.clause.clear();
        self.clause.push(Lit::TRUE);
        loop {
            self.seen.resize(graph.literals.atoms(), Seen::No);
            while let Some(lit) = self.facts.pop() {
                let own_level = graph.literals.level(lit);
                if own_level > 0 && self.seen[lit.atom()] == Seen::No {
                    self.see(lit, Seen::Implied);
                    activity.bump(lit.atom());
                    if own_level == level {
                        self.pending.push((rank(lit, graph, store), lit));
                    } else {
                        self.clause.push(!lit);
                    }
                }
            }
            let (_, latest) = self.pending.pop().expect("a literal of the latest level is left");
            if self.pending.is_empty() {
                self.clause[0] = !latest;
                break;
            }
            if let Cause::Clause(_, clause) = cause_of(latest, graph) {
                graph.clauses.touch(clause, self.conflicts);
            }
            let work = self.explainer.work;
            self.explainer.of(latest, graph, store, &mut self.facts);
            budget
                .tick(self.facts.len() + (self.explainer.work - work) as usize)
                .inspect_err(|_| self.forget())?;
        }
        self.minimise(graph, store);
        Ok(Some(self.put_second_latest(graph)))
    }

    #[inline]
    fn forget(&mut self) {
        self.facts.clear();
        self.pending.clear();
        for atom in self.touched.drain(..) {
            self.seen[atom as usize] = Seen::No;
        }
    }

    #[inline]
    fn see(&mut self, lit: Lit, seen: Seen) {
        self.seen[lit.atom()] = seen;
        self.touched.push(lit.atom() as u32);
    }

    /// Marks the levels of the clause, and counts them.
    #[inline]
    fn stamp_levels(&mut self, graph: &ImplicationGraph<'_>) {
        self.level_stamps.resize(self.level_stamps.len().max(graph.level as usize + 1), 0);
        self.glue = 0;
        for &lit in &self.clause {
            let stamp = &mut self.level_stamps[graph.literals.level(lit) as usize];
            self.glue += u32::from(std::mem::replace(stamp, self.conflicts) != self.conflicts);
        }
    }

    #[inline]
    fn minimise(&mut self, graph: &mut ImplicationGraph<'_>, store: &Store) {
        self.stamp_levels(graph);
        let mut clause = std::mem::take(&mut self.clause);
        let asserted = clause[0];
        self.facts_left = MOST_FACTS_READ;
        clause.retain(|&lit| lit == asserted || !self.is_redundant(!lit, 0, graph, store));
        self.forget();

        // Of two facts about one variable, one may imply the other.
        let fact = |lit: Lit| graph.literals.meaning(!lit);
        clause[1..].sort_unstable_by_key(|&lit| fact(lit).var());
        self.clause.push(asserted);
        for group in clause[1..].chunk_by(|&a, &b| fact(a).var() == fact(b).var()) {
            let strong = group
                .iter()
                .chain([&asserted])
                .filter(|&&it| !matches!(fact(it), Literal::NotEqual(..)));
            let strong: smallvec::SmallVec<[Lit; 4]> = strong.copied().collect();
            let is_needed =
                |&&lit: &&Lit| !strong.iter().any(|&it| it != lit && implies(fact(it), fact(lit)));
            self.clause.extend(group.iter().filter(is_needed));
        }
    }

    /// Whether the reason for `lit` consists of literals that the clause implies.
    #[inline]
    fn is_redundant(
        &mut self,
        lit: Lit,
        depth: usize,
        graph: &mut ImplicationGraph<'_>,
        store: &Store,
    ) -> bool {
        let is_dear =
            |number: u32| self.network.constraints[number as usize].scope.len() > LONGEST_SCOPE;
        if depth > DEEPEST
            || self.facts_left == 0
            || matches!(cause_of(lit, graph), Cause::Constraint(it) if is_dear(it))
        {
            return false;
        }
        let first = self.facts.len();
        let mut is_redundant = self.explainer.of(lit, graph, store, &mut self.facts);
        self.facts_left = self.facts_left.saturating_sub(self.facts.len() - first);
        self.seen.resize(graph.literals.atoms(), Seen::No);
        while is_redundant
            && self.facts.len() > first
            && let Some(fact) = self.facts.pop()
        {
            let level = graph.literals.level(fact);
            if level > 0 && self.seen[fact.atom()] == Seen::No {
                let is_implied = self.level_stamps[level as usize] == self.conflicts
                    && self.is_redundant(fact, depth + 1, graph, store);
                self.see(fact, if is_implied { Seen::Implied } else { Seen::Independent });
            }
            is_redundant = level == 0 || self.seen[fact.atom()] == Seen::Implied;
        }
        self.facts.truncate(first);
        is_redundant
    }

    /// Moves a literal of the second latest level to the second place, and returns that level.
    #[inline]
    fn put_second_latest(&mut self, graph: &ImplicationGraph<'_>) -> u32 {
        let level = |at: usize| graph.literals.level(self.clause[at]);
        let Some((level, at)) = (1..self.clause.len()).map(|at| (level(at), at)).max() else {
            return 0;
        };
        self.clause.swap(1, at);
        level
    }
}

#[inline]
fn cause_of(lit: Lit, graph: &ImplicationGraph<'_>) -> Cause {
    graph.nodes[graph.literals.moments[lit.atom()].change as usize].cause
}

/// Whether `weak` follows from `strong`, given that both hold.
#[inline]
fn implies(strong: Literal, weak: Literal) -> bool {
    strong.var() == weak.var()
        && match (strong, weak) {
            (Literal::Equal(..), _) => true,
            (Literal::AtMost(_, most), Literal::AtMost(_, value) | Literal::NotEqual(_, value)) => {
                most < value
            }
            (
                Literal::AtLeast(_, least),
                Literal::AtLeast(_, value) | Literal::NotEqual(_, value),
            ) => least > value,
            _ => false,
        }
}
