//! Holds every reason and every learnt clause to solutions that are known.

use super::literals::Lit;
use super::reasons::rank;
use super::state::State;
use crate::csp::model::Model;
use crate::csp::propagation::Halt;
use crate::csp::state::{Domains, Literal};
use crate::search::{Budget, Limits};
use crate::support::random::Dice;

/// What an audit looked at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Audit {
    pub(crate) reasons: u64,
    /// How many of those were the whole scope, since the constraint gave none.
    pub(crate) fallbacks: u64,
    pub(crate) clauses: u64,
}

/// Makes up to `decisions` random decisions. It asks why each literal holds, whether or not a conflict
/// needs it, learns from each conflict, and deletes clauses often.
///
/// # Errors
/// With a description of a reason or clause that one of `solutions` refutes.
#[inline]
pub(crate) fn audit(
    model: &Model,
    solutions: &[Domains],
    decisions: usize,
) -> Result<Audit, String> {
    let (mut audit, mut dice) = (Audit::default(), Dice::new(1));
    let Some(root) = model.propagated() else { return Ok(audit) };
    let mut state = State::new(&model.rules.network, &model.strategy, root, usize::MAX);
    let (mut left, mut checked) = (decisions, 0);
    while left > 0 && !state.is_refuted {
        let result = state.propagate();
        if !state.levels.is_empty() {
            let conflict = std::mem::take(&mut state.analysis.facts);
            for at in checked..state.store.history.len() {
                audit.reasons += check_change(&mut state, at, solutions)?;
            }
            state.analysis.facts = conflict;
        }
        checked = state.store.history.len();
        if let Err(Halt::Failed(_)) = result {
            refute("the reason for a conflict", &state.analysis.facts, &state, solutions)?;
            state.learn(&mut Budget::new(&Limits::default())).map_err(|stop| stop.to_string())?;
            if !state.is_refuted {
                let nogood: Vec<Lit> = state.analysis.clause.iter().map(|&lit| !lit).collect();
                refute("a learnt clause", &nogood, &state, solutions)?;
                checked = state.store.history.len() - 1;
            }
            audit.clauses += 1;
        } else if result.is_ok() {
            left -= 1;
            if state.levels.is_empty() && dice.one_in(4) {
                state.reduce(state.graph.clauses.learnt / 2);
            }
            match random_guess(&state.store, &mut dice) {
                Some(guess) => {
                    let lit = state.graph.lit(guess, &state.store);
                    state.decide(lit);
                }
                None if state.levels.is_empty() => break,
                None => state.backjump(0),
            }
        }
    }
    if state.is_refuted && !solutions.is_empty() {
        return Err(format!(
            "learning refutes the model, which has the solution {:?}",
            solutions[0]
        ));
    }
    Ok(Audit { fallbacks: state.analysis.explainer.fallbacks, ..audit })
}

#[inline]
fn random_guess(domains: &Domains, dice: &mut Dice) -> Option<Literal> {
    let var = domains.open().nth(dice.index(domains.open().count().max(1)))?;
    let value = domains.values(var).nth(dice.index((domains.size(var) - 1).min(100) as usize))?;
    let guess =
        if dice.one_in(2) { Literal::Equal(var, value) } else { Literal::AtMost(var, value) };
    Some(if dice.one_in(2) { guess } else { !guess })
}

/// Checks the reasons of the literals that change `at` made true, and counts them.
#[inline]
fn check_change(state: &mut State<'_>, at: usize, solutions: &[Domains]) -> Result<u64, String> {
    let change = state.store.history[at];
    let (var, (least, most)) = (state.store.var(change.var as usize), change.after);
    let mut literals =
        vec![Literal::AtLeast(var, least), Literal::AtMost(var, most), Literal::Equal(var, least)];
    for value in
        state.graph.root.values(var).take(100).filter(|&value| change.covers(value)).take(8)
    {
        literals.extend([
            Literal::NotEqual(var, value),
            Literal::AtLeast(var, value + 1),
            Literal::AtMost(var, value - 1),
        ]);
    }
    let mut count = 0;
    for literal in literals {
        let State { graph, store, analysis, .. } = state;
        let (lit, mut facts) = (graph.lit(literal, store), Vec::new());
        let is_true = |lit| graph.literals.truth(lit) == Some(true);
        let moment = graph.literals.moments[lit.atom()];
        let is_due = is_true(lit) && moment.level > 0 && moment.change as usize == at;
        if !is_due || !analysis.explainer.of(lit, graph, store, &mut facts) {
            continue;
        }
        let is_earlier = |&fact: &Lit| {
            graph.literals.truth(fact) == Some(true)
                && (graph.literals.level(fact) == 0
                    || rank(fact, graph, store) < rank(lit, graph, store))
        };
        if let Some(&late) = facts.iter().find(|fact| !is_earlier(fact)) {
            let late = graph.literals.meaning(late);
            return Err(format!(
                "the reason for {literal:?} names {late:?}, which did not hold before it"
            ));
        }
        facts.push(!lit);
        refute("a reason", &facts, state, solutions)?;
        count += 1;
    }
    Ok(count)
}

/// Fails if all of `nogood` holds in some solution.
#[inline]
fn refute(
    source: &str,
    nogood: &[Lit],
    state: &State<'_>,
    solutions: &[Domains],
) -> Result<(), String> {
    let nogood: Vec<Literal> =
        nogood.iter().map(|&lit| state.graph.literals.meaning(lit)).collect();
    match solutions.iter().find(|solution| nogood.iter().all(|&literal| solution.holds(literal))) {
        Some(solution) => Err(format!(
            "{source} forbids {nogood:?}, all of which holds in the solution {solution:?}"
        )),
        None => Ok(()),
    }
}
