//! Why a literal holds, worked out only when conflict analysis asks.
//!
//! To explain a constraint's removal, its variables are wound back to the moment before it, the
//! opposite is supposed, and the constraint says why that fails.

use super::graph::{Cause, ImplicationGraph};
use super::literals::Lit;
use crate::csp::network::Network;
use crate::csp::state::{Change, Domains, Literal, Memory, Reason, Store, Subject};

pub(super) struct Explainer<'m> {
    network: &'m Network,
    is_ordered: Vec<bool>,
    /// Where a scope is wound back. Its other variables are stale.
    past: Store,
    facts: Vec<Literal>,
    /// About the variables that constraints have read for it, and the facts that they have written.
    pub(super) work: u64,
    /// How often a constraint gave no reason of its own.
    pub(super) fallbacks: u64,
}

impl<'m> Explainer<'m> {
    #[inline]
    pub(super) fn new(network: &'m Network, root: &Domains, is_ordered: Vec<bool>) -> Self {
        let past = Store::new(root.clone(), Memory::Nothing);
        Self { network, is_ordered, past, facts: Vec::new(), work: 0, fallbacks: 0 }
    }

    /// Appends true literals that leave constraint `number`, which has just failed, no solution.
    #[inline]
    pub(super) fn of_failure(
        &mut self,
        number: usize,
        graph: &mut ImplicationGraph<'_>,
        store: &Store,
        out: &mut Vec<Lit>,
    ) {
        self.ask(number, None, &graph.root, store);
        out.extend(self.facts.drain(..).map(|fact| graph.lit(fact, store)));
    }

    /// Appends earlier literals that imply `lit`, which is true above level zero. Returns `false` if it
    /// is a decision.
    #[inline]
    pub(super) fn of(
        &mut self,
        lit: Lit,
        graph: &mut ImplicationGraph<'_>,
        store: &Store,
        out: &mut Vec<Lit>,
    ) -> bool {
        let at = graph.literals.moments[lit.atom()].change as usize;
        match graph.nodes[at].cause {
            Cause::Decision(decided) if decided == lit => return false,
            Cause::Clause(implied, clause) if implied == lit => {
                out.extend(
                    graph.clauses.literals(clause).iter().filter(|&&it| it != lit).map(|&it| !it),
                );
                return true;
            }
            cause => self.gather(graph.literals.meaning(lit), cause, at, graph, store),
        }
        out.extend(self.facts.drain(..).map(|fact| graph.lit(fact, store)));
        true
    }

    /// Puts in `facts` what implies `literal`, which change `at` made true.
    #[inline]
    fn gather(
        &mut self,
        literal: Literal,
        cause: Cause,
        at: usize,
        graph: &ImplicationGraph<'_>,
        store: &Store,
    ) {
        let (change, var) = (&store.history[at], literal.var());
        let value = Literal::Equal(var, change.after.0);
        match cause {
            Cause::Decision(direct) | Cause::Clause(direct, _) => {
                let direct = graph.literals.meaning(direct);
                self.facts.push(direct);
                self.complete(literal, direct, change, &graph.root);
            }
            Cause::Taken(taker) => {
                let taker = store.var(taker as usize);
                self.facts.push(Literal::Equal(taker, store.min(taker)));
                let gone = if change.after.1 < change.before.1 {
                    change.before.1
                } else {
                    change.reach().0
                };
                self.complete(literal, Literal::NotEqual(var, gone), change, &graph.root);
            }
            Cause::Constraint(_) if is_assigned(change, graph) && literal != value => {
                self.facts.push(value);
            }
            Cause::Constraint(_)
                if literal == value && !change.is_assignment && self.is_ordered[var.index()] =>
            {
                self.facts.extend([
                    Literal::AtLeast(var, change.after.0),
                    Literal::AtMost(var, change.after.0),
                ]);
            }
            Cause::Constraint(number) => {
                for &var in self.network.scope(&self.network.constraints[number as usize]) {
                    self.past.domains.copy_from(store, var);
                    for later in graph.changes_to(var).take_while(|&it| it >= at) {
                        self.past.domains.revert(&store.history[later]);
                    }
                }
                let holds = self.past.impose(!literal);
                debug_assert!(holds.is_ok(), "the literal was open before its change");
                let subject = Subject { supposed: !literal, bounds: change.before };
                self.ask(number as usize, Some(subject), &graph.root, store);
            }
        }
    }

    /// Adds what the variable must have lacked already, for `direct` to make `literal` true.
    #[inline]
    fn complete(&mut self, literal: Literal, direct: Literal, change: &Change, root: &Domains) {
        if !matches!(literal, Literal::NotEqual(..)) {
            let subject = Some(Subject { supposed: direct, bounds: change.before });
            let (is_ordered, literals) = (&self.is_ordered[..], &mut self.facts);
            let mut reason =
                Reason { domains: root, root, is_ordered, memos: &[], subject, literals };
            literal.excluded().into_iter().for_each(|run| reason.lacks(literal.var(), run));
        }
    }

    /// With a `subject`, it asks about the past, and otherwise about the present.
    #[inline]
    fn ask(&mut self, number: usize, subject: Option<Subject>, root: &Domains, store: &Store) {
        let constraint = &self.network.constraints[number];
        let (scope, domains) =
            (self.network.scope(constraint), if subject.is_some() { &self.past } else { store });
        let (is_ordered, literals) = (&self.is_ordered[..], &mut self.facts);
        let mut reason =
            Reason { domains, root, is_ordered, memos: &store.memos, subject, literals };
        self.work += scope.len() as u64;
        if !constraint.rule.propagator().explain(scope, domains, &mut reason) {
            self.fallbacks += 1;
            reason.literals.clear();
            for &var in scope {
                reason.add_domain(var);
            }
        }
        self.work += self.facts.len() as u64 / 4;
    }
}

/// Whether the change gave its variable a value outright, and other literals follow from that one.
#[inline]
fn is_assigned(change: &Change, graph: &ImplicationGraph<'_>) -> bool {
    change.is_assignment && !graph.literals.is_two_valued(change.var as usize)
}

/// Orders true literals so that each comes after those in its reason. Within one change, the literal
/// that was imposed comes first, and a value that follows from two bounds last.
#[inline]
pub(super) fn rank(lit: Lit, graph: &ImplicationGraph<'_>, store: &Store) -> u32 {
    let at = graph.literals.moments[lit.atom()].change;
    let within = match graph.nodes[at as usize].cause {
        Cause::Decision(direct) | Cause::Clause(direct, _) => u32::from(direct != lit),
        _ if !matches!(graph.literals.meaning(lit), Literal::Equal(..)) => 1,
        _ if store.history[at as usize].is_assignment => 0,
        _ => 2,
    };
    3 * at + within
}
