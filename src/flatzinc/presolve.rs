//! Narrowing the declared domains before the model is built.
//!
//! A model's variable is cheapest when it is declared small, and cannot be unbounded at all. So
//! equal variables are merged, the simplest constraints narrow domains, and an end that is still
//! open after that is closed far away.

use super::lexer::{INFINITY, Mistake};
use super::program::{Constraint, Fact, Id, Linear, Operator, Program, Reification, Relation};
use super::set::Set;
use crate::csp::Var;

/// Narrowing stops after this many passes. Propagation does the rest.
const PASSES: usize = 6;
/// Open ends are closed no nearer than this, which is also Gecode's largest integer.
const LEAST_REACH: i64 = i32::MAX as i64 - 1;

/// Returns the magnitude at which open ends were closed, if there were any.
pub(super) fn run(program: &mut Program) -> Result<Option<i64>, Mistake> {
    let constraints = std::mem::take(&mut program.constraints);
    for pass in 0..PASSES {
        let mut has_changed = false;
        let mut visit = |(constraint, _): &(Constraint, usize)| {
            has_changed |= narrow(constraint, program);
        };
        // Definitions may be listed before their uses or after them.
        if pass % 2 == 0 {
            constraints.iter().for_each(&mut visit);
        } else {
            constraints.iter().rev().for_each(&mut visit);
        }
        if !has_changed {
            break;
        }
    }
    program.constraints = constraints;
    if program.has_empty_domain() { Ok(None) } else { close_open_ends(program) }
}

fn close_open_ends(program: &mut Program) -> Result<Option<i64>, Mistake> {
    let needs = program.constraints.iter().map(|(constraint, _)| need(constraint, program));
    let (mut largest, mut open) = (needs.max().unwrap_or(0), Vec::new());
    for id in (0..program.variables.len()).filter(|&id| program.root(id) == id) {
        let (min, max) = program.domain(id).bounds();
        for end in [min, -max] {
            if end == -INFINITY {
                open.push(id);
            } else if end.abs() > Var::LIMIT {
                let cause = "the values of a variable must lie within ±2^60";
                return Err(Mistake::new(program.variables[id].at, cause));
            } else {
                largest = largest.max(end.abs());
            }
        }
    }
    let reach = (2 * largest).clamp(LEAST_REACH, Var::LIMIT);
    for &id in &open {
        program.restrict(id, &Set::Range(-reach, reach));
    }
    Ok((!open.is_empty()).then_some(reach))
}

/// The magnitude of the largest number that `constraint` compares an open variable with.
fn need(constraint: &Constraint, program: &Program) -> i64 {
    let largest = |numbers: &[i64]| {
        numbers.iter().map(|it| it.abs()).filter(|&it| it <= Var::LIMIT).max().unwrap_or(0)
    };
    match constraint {
        Constraint::Linear(it) if it.terms.iter().any(|term| is_open(term.1, program)) => {
            it.total.abs()
        }
        Constraint::Member(id, set, _) if is_open(*id, program) => {
            largest(&<[_; 2]>::from(set.bounds()))
        }
        Constraint::Table { scope, rows } if scope.iter().any(|&id| is_open(id, program)) => {
            largest(rows)
        }
        _ => 0,
    }
}

/// Whether it changed some domain.
fn narrow(constraint: &Constraint, program: &mut Program) -> bool {
    match constraint {
        Constraint::Linear(linear) if must_hold(linear.reification, program) => {
            narrow_linear(linear, program)
        }
        Constraint::Member(id, set, when) if must_hold(*when, program) => {
            program.restrict(*id, set)
        }
        Constraint::Clause(facts, when) if facts.len() == 1 && must_hold(*when, program) => {
            fix(facts, program)
        }
        Constraint::Conjunction(facts, when) if must_hold(*when, program) => fix(facts, program),
        &Constraint::Arithmetic { operator, left, right, result } => {
            let (a, b) = (magnitude(left, program), magnitude(right, program));
            let largest = match operator {
                Operator::Times => a.saturating_mul(b),
                Operator::Divide => a,
                Operator::Remainder => a.min(b),
                Operator::Power => a.saturating_pow(b.min(64) as u32).max(1),
            };
            confine(result, largest, program)
        }
        &Constraint::Abs { operand, result } => {
            confine(result, magnitude(operand, program), program)
        }
        Constraint::Minimum { operands, result }
        | Constraint::Maximum { operands, result }
        | Constraint::Element { items: operands, result, .. } => {
            let largest = operands.iter().map(|&id| magnitude(id, program)).max();
            confine(*result, largest.unwrap_or(0), program)
        }
        Constraint::Lookup { values: numbers, result, .. } if is_open(*result, program) => {
            program.restrict(*result, &Set::of(numbers.to_vec()))
        }
        _ => false,
    }
}

fn must_hold(when: Reification<Fact>, program: &Program) -> bool {
    match when {
        Reification::Always => true,
        Reification::If((id, value)) | Reification::Iff((id, value)) => {
            program.domain(id).value() == Some(value.into())
        }
    }
}

fn fix(facts: &[Fact], program: &mut Program) -> bool {
    facts.iter().fold(false, |has_changed, &(id, value)| {
        program.restrict(id, &Set::Range(value.into(), value.into())) | has_changed
    })
}

fn magnitude(id: Id, program: &Program) -> i64 {
    let (min, max) = program.domain(id).bounds();
    min.abs().max(max.abs())
}

fn is_open(id: Id, program: &Program) -> bool {
    magnitude(id, program) == INFINITY
}

/// Bounds an open variable, unless the bound is too large to be of use.
fn confine(id: Id, largest: i64, program: &mut Program) -> bool {
    is_open(id, program)
        && largest <= Var::LIMIT
        && program.restrict(id, &Set::Range(-largest, largest))
}

fn narrow_linear(linear: &Linear, program: &mut Program) -> bool {
    let Linear { terms, total, .. } = linear;
    match (linear.relation, &terms[..]) {
        (Relation::Equal, &[(1, a), (-1, b)] | &[(-1, a), (1, b)]) if *total == 0 => {
            let are_apart = program.root(a) != program.root(b);
            program.merge(a, b);
            are_apart
        }
        (Relation::Equal, _) => {
            at_most(terms, 1, *total, program) | at_most(terms, -1, -total, program)
        }
        (Relation::AtMost, _) => at_most(terms, 1, *total, program),
        (Relation::NotEqual, _) => false,
    }
}

/// Narrows by `sign * sum(terms) <= total`: no term exceeds what the least of the others leave.
fn at_most(terms: &[(i64, Id)], sign: i64, total: i64, program: &mut Program) -> bool {
    let terms = terms.iter().filter(|term| term.0 != 0).map(|&(a, id)| (i128::from(sign * a), id));
    let least = |(a, id): (i128, Id), program: &Program| {
        let (min, max) = program.domain(id).bounds();
        let end = if a > 0 { min } else { max };
        (end.abs() != INFINITY).then(|| a * i128::from(end))
    };
    let leasts: Vec<_> = terms.clone().map(|term| least(term, program)).collect();
    let open = leasts.iter().filter(|least| least.is_none()).count();
    let slack =
        leasts.iter().flatten().try_fold(i128::from(total), |left, &it| left.checked_sub(it));
    let Some(slack) = slack else { return false };
    let mut has_changed = false;
    for ((a, id), least) in terms.zip(leasts) {
        if open > usize::from(least.is_none()) {
            continue;
        }
        let most = slack.saturating_add(least.unwrap_or(0)).div_euclid(a.abs());
        // A bound too loose for a model says nothing. One too tight is kept, and refused later.
        if most <= Var::LIMIT.into() {
            let most = most.max((-Var::LIMIT - 1).into()) as i64;
            let allowed =
                if a > 0 { Set::Range(-INFINITY, most) } else { Set::Range(-most, INFINITY) };
            has_changed |= program.restrict(id, &allowed);
        }
    }
    has_changed
}
