//! The global constraints that the solver library leaves whole.

use super::arguments::{Annotation, Arguments};
use super::lexer::{INFINITY, Mistake};
use super::program::{Constraint, Id};
use super::set::Set;
use crate::csp::{Automaton, ConstraintId, ModelBuilder, Strength, Var};

/// Whether a constraint is annotated with this strength, in either of MiniZinc's spellings.
pub(super) fn asks_for(annotations: &[Annotation], strength: &str) -> bool {
    annotations.iter().any(|it| it.name.trim_end_matches("_propagation") == strength)
}

#[inline]
pub(super) fn read(
    name: &str,
    it: &mut Arguments,
    annotations: &[Annotation],
) -> Result<Option<Constraint>, Mistake> {
    Ok(Some(match name {
        "fzn_all_different_int" | "all_different_int" => {
            let strengths = [
                ("domain", Strength::Domain),
                ("bounds", Strength::Bounds),
                ("value", Strength::Value),
            ];
            let asked = strengths.into_iter().find(|(name, _)| asks_for(annotations, name));
            Constraint::AllDifferent(it.variables()?, asked.map(|(_, strength)| strength))
        }
        "statewalk_table" => {
            let (scope, rows) = (it.variables()?, it.numbers()?);
            if scope.is_empty() || rows.len() % scope.len() != 0 {
                return Err(it.mistake("needs variables, and a value for each in every row"));
            }
            Constraint::Table { scope, rows }
        }
        "statewalk_regular" => {
            let (scope, automaton) = (it.variables()?, automaton(it)?);
            global([scope], move |model, [scope]| model.regular(scope, &automaton))
        }
        "statewalk_inverse" => {
            let (f, f_first, g, g_first) =
                (it.variables()?, it.number()?, it.variables()?, it.number()?);
            it.same_length(f.len(), g.len())?;
            global([f, g], move |model, [f, g]| model.inverse(f, f_first, g, g_first))
        }
        "statewalk_circuit" => {
            let (next, first) = (it.variables()?, it.number()?);
            global([next], move |model, [next]| model.circuit(next, first))
        }
        "statewalk_subcircuit" => {
            let (next, first) = (it.variables()?, it.number()?);
            global([next], move |model, [next]| model.subcircuit(next, first))
        }
        "statewalk_connected" => connected(it)?,
        "fzn_global_cardinality" => {
            let scope = it.variables()?;
            let (cover, counts): (Vec<_>, _) =
                it.weighted(Arguments::variables)?.into_iter().unzip();
            global([scope, counts], move |model, [scope, counts]| {
                let counts: Vec<_> = cover.iter().copied().zip(counts.iter().copied()).collect();
                model.global_cardinality(scope, &counts)
            })
        }
        "fzn_lex_less_int" | "fzn_lex_less_bool" => {
            global([it.variables()?, it.variables()?], |model, [x, y]| model.lex_less(x, y))
        }
        "fzn_lex_lesseq_int" | "fzn_lex_lesseq_bool" => {
            global([it.variables()?, it.variables()?], |model, [x, y]| {
                model.lex_less_or_equal(x, y)
            })
        }
        "fzn_disjunctive" => {
            let starts = it.variables()?;
            let durations = amounts(it, starts.len())?;
            global([starts, durations], |model, [starts, durations]| {
                model.disjunctive(starts, durations)
            })
        }
        "fzn_cumulative" => {
            let starts = it.variables()?;
            let (durations, demands) = (amounts(it, starts.len())?, amounts(it, starts.len())?);
            let capacity = it.variable()?;
            it.program.restrict(capacity, &NATURALS);
            global([starts, durations, demands, vec![capacity]], |model, [s, d, r, capacity]| {
                model.cumulative(s, d, r, capacity[0])
            })
        }
        _ => return Ok(None),
    }))
}

/// A constraint that `post` adds to the model, once the arrays hold the model's variables.
fn global<const N: usize>(
    arrays: [Vec<Id>; N],
    post: impl Fn(&mut ModelBuilder, [&[Var]; N]) -> ConstraintId + 'static,
) -> Constraint {
    let post = move |model: &mut ModelBuilder, arrays: &[Vec<Var>]| {
        post(model, std::array::from_fn(|index| &arrays[index][..]))
    };
    Constraint::Global(arrays.into(), Box::new(post))
}

const NATURALS: Set = Set::Range(0, INFINITY);

/// A duration or a demand for each task. None is negative.
fn amounts(it: &mut Arguments, tasks: usize) -> Result<Vec<Id>, Mistake> {
    let amounts = it.variables()?;
    it.same_length(tasks, amounts.len())?;
    for &amount in &amounts {
        it.program.restrict(amount, &NATURALS);
    }
    Ok(amounts)
}

fn automaton(it: &mut Arguments) -> Result<Automaton, Mistake> {
    let (first_symbol, symbols, next) = (it.number()?, it.number()?, it.numbers()?);
    let (start, accepting) = (it.number()?, it.set()?);
    let states = if symbols > 0 { next.len() as i64 / symbols } else { 0 };
    let is_sound = states * symbols == next.len() as i64
        && (1..=states).contains(&start)
        && next.iter().all(|state| (0..=states).contains(state));
    if !is_sound {
        return Err(it.mistake("needs a row of transitions for each state that it names"));
    }
    let accepting = (1..=states).filter(|&state| accepting.contains(state));
    let transitions = (0..).zip(next.iter()).filter(|&(_, &to)| to != 0).map(|(cell, &to)| {
        ((cell / symbols + 1) as usize, first_symbol + cell % symbols, to as usize)
    });
    Ok(Automaton::new(start as usize, accepting.map(|state| state as usize), transitions))
}

#[inline]
fn connected(it: &mut Arguments) -> Result<Constraint, Mistake> {
    let (chosen, from, to) = (it.booleans()?, it.numbers()?, it.numbers()?);
    it.same_length(from.len(), to.len())?;
    if !from.iter().chain(&*to).all(|node| (1..=chosen.len() as i64).contains(node)) {
        return Err(it.mistake("has an edge to a node that is not there"));
    }
    let edges = from.iter().zip(&*to).map(|(&a, &b)| (a as usize - 1, b as usize - 1));
    let edges: Vec<_> = edges.collect();
    Ok(global([chosen], move |model, [chosen]| model.connected(chosen, &edges)))
}
