//! Handing the clause store the parts of a model that are clauses.

use super::clauses::GIVEN;
use super::graph::ImplicationGraph;
use super::literals::Lit;
use crate::csp::network::{Network, Subscriptions};
use crate::csp::propagators::{AllDifferent, Rule, Strength};
use crate::csp::state::{Domains, Events, Literal, Shape, Store, Var};

/// A permutation with more pairs of a variable and a value gets no clauses.
const MOST_PLACES: u64 = 1 << 18;
/// Nor do those that come after this many pairs in all.
const MOST_PLACES_IN_ALL: u64 = 1 << 21;

/// Adds the model's clauses, and for each permutation that each value stands somewhere, as long as
/// that takes at most `spare_atoms`. Returns what wakes the propagators that remain, and the clauses of
/// one literal.
#[inline]
pub(super) fn load(
    network: &Network,
    graph: &mut ImplicationGraph<'_>,
    store: &Store,
    spare_atoms: usize,
) -> (Subscriptions, Vec<Lit>) {
    let (mut units, mut spare) = (Vec::new(), MOST_PLACES_IN_ALL.min(spare_atoms as u64));
    let mut add = |literals: &mut dyn Iterator<Item = Literal>| {
        let mut clause: Vec<Lit> =
            literals.map(|it| graph.lit(it, store)).filter(|&it| it != !Lit::TRUE).collect();
        clause.sort_unstable();
        clause.dedup();
        match clause[..] {
            [] => units.push(!Lit::TRUE),
            [Lit::TRUE, ..] => {}
            [unit] => units.push(unit),
            _ if clause.windows(2).any(|pair| pair[0] == !pair[1]) => {}
            _ => _ = graph.clauses.add(&clause, GIVEN, 0),
        }
    };
    let mut is_woken = Vec::new();
    for constraint in &network.constraints {
        let scope = network.scope(constraint);
        is_woken.push(match &constraint.rule {
            Rule::Clause(clause) => {
                add(&mut clause.0.iter().copied());
                false
            }
            Rule::AllDifferent(rule)
                if let Some(places) = places_of_permutation(rule, scope, store, spare) =>
            {
                spare -= places.len() as u64;
                for group in places.chunk_by(|a, b| a.0 == b.0) {
                    add(&mut group
                        .iter()
                        .map(|&(sum, at)| Literal::Equal(scope[at], sum - rule.offset(at))));
                }
                rule.strength != Strength::Places
            }
            _ => true,
        });
    }
    (Subscriptions::new(network, &|number| is_woken[number]), units)
}

#[inline]
fn places_of_permutation(
    rule: &AllDifferent,
    scope: &[Var],
    root: &Domains,
    spare: u64,
) -> Option<Vec<(i64, usize)>> {
    let pairs = scope.iter().fold(0_u64, |pairs, &var| pairs.saturating_add(root.size(var)));
    let places = (scope.len() > 2 && pairs <= MOST_PLACES.min(spare))
        .then(|| rule.places(scope, root))??;
    (places.chunk_by(|a, b| a.0 == b.0).count() == scope.len()).then_some(places)
}

/// Whether each variable is better described by bounds than by single values: it is huge, or some
/// constraint reads its bounds.
#[inline]
pub(super) fn ordered(network: &Network, root: &Domains) -> Vec<bool> {
    let is_ordered = |var: Var| {
        matches!(root.shape(var), Shape::Wide(wide) if wide.list().is_some())
            || network
                .subscriptions()
                .of(var.index())
                .iter()
                .any(|it| it.wakes_on.meet(Events::BOUNDS))
    };
    root.vars().map(is_ordered).collect()
}
