//! What each of FlatZinc's integer and boolean builtins means.

use super::arguments::{Annotation, Arguments};
use super::globals;
use super::lexer::Mistake;
use super::program::{Constraint, Fact, Id, Linear, Operator, Reification, Relation};

/// Adds the constraint called `name` to the program.
#[inline]
pub(super) fn add(
    name: &str,
    mut arguments: Arguments,
    annotations: &[Annotation],
) -> Result<(), Mistake> {
    let it = &mut arguments;
    let mut constraint = reifiable(name, it)?;
    if constraint.is_none() {
        constraint = function(name, it)?;
    }
    if constraint.is_none() {
        constraint = globals::read(name, it, annotations)?;
    }
    let mut constraint = constraint.ok_or_else(|| it.mistake(complaint(name)))?;
    if let Constraint::Linear(linear) = &mut constraint {
        linear.wants_domain = globals::asks_for(annotations, "domain");
    }
    arguments.finish()?;
    arguments.program.constraints.push((constraint, arguments.at));
    Ok(())
}

fn complaint(name: &str) -> &'static str {
    if name.contains("float") {
        "is a constraint on floats, which are not supported"
    } else {
        "is not a constraint that statewalk knows; \
         run the model with `minizinc --solver statewalk`, which uses only those that it does"
    }
}

/// The builtins that also come with `_reif` and `_imp`, and a last argument for their truth.
fn reifiable(name: &str, it: &mut Arguments) -> Result<Option<Constraint>, Mistake> {
    type Reify = fn(Fact) -> Reification<Fact>;
    let (name, reify): (_, Option<Reify>) = match name.rsplit_once('_') {
        Some((name, "reif")) => (name, Some(Reification::Iff)),
        Some((name, "imp")) => (name, Some(Reification::If)),
        _ => match name {
            // These are reified under their plain names.
            "bool_and" | "bool_or" | "bool_xor" if it.count() == 3 => {
                (name, Some(Reification::Iff))
            }
            "array_bool_and" | "array_bool_or" if it.count() == 2 => (name, Some(Reification::Iff)),
            _ => (name, None),
        },
    };
    let reification = |it: &mut Arguments| match reify {
        Some(reify) => Ok(reify((it.boolean()?, true))),
        None => Ok(Reification::Always),
    };
    if let Some((terms, relation, total)) = comparison(name, it)? {
        let reification = reification(it)?;
        let linear = Linear { terms, relation, total, reification, wants_domain: false };
        return Ok(Some(Constraint::Linear(linear)));
    }
    let facts = |ids: Vec<Id>, value| ids.into_iter().map(move |id| (id, value));
    Ok(Some(match name {
        "set_in" => Constraint::Member(it.variable()?, it.set()?, reification(it)?),
        "bool_clause" => {
            let either = facts(it.booleans()?, true).chain(facts(it.booleans()?, false));
            Constraint::Clause(either.collect(), reification(it)?)
        }
        "bool_or" | "array_bool_or" => {
            Constraint::Clause(facts(operands(name, it)?, true).collect(), reification(it)?)
        }
        "bool_and" | "array_bool_and" => {
            Constraint::Conjunction(facts(operands(name, it)?, true).collect(), reification(it)?)
        }
        _ => return Ok(None),
    }))
}

fn operands(name: &str, it: &mut Arguments) -> Result<Vec<Id>, Mistake> {
    if name.starts_with("array") { it.booleans() } else { Ok(vec![it.boolean()?, it.boolean()?]) }
}

type Comparison = (Vec<(i64, Id)>, Relation, i64);

fn comparison(name: &str, it: &mut Arguments) -> Result<Option<Comparison>, Mistake> {
    use Relation::{AtMost, Equal, NotEqual};
    let integers = |it: &mut Arguments| Ok(vec![(1, it.variable()?), (-1, it.variable()?)]);
    let booleans = |it: &mut Arguments| Ok(vec![(1, it.boolean()?), (-1, it.boolean()?)]);
    Ok(Some(match name {
        "int_eq" => (integers(it)?, Equal, 0),
        "int_ne" => (integers(it)?, NotEqual, 0),
        "int_le" => (integers(it)?, AtMost, 0),
        "int_lt" => (integers(it)?, AtMost, -1),
        "bool_eq" => (booleans(it)?, Equal, 0),
        "bool_not" | "bool_xor" => (booleans(it)?, NotEqual, 0),
        "bool_le" => (booleans(it)?, AtMost, 0),
        "bool_lt" => (booleans(it)?, AtMost, -1),
        "bool2int" => (vec![(1, it.boolean()?), (-1, it.variable()?)], Equal, 0),
        "int_plus" => {
            (vec![(1, it.variable()?), (1, it.variable()?), (-1, it.variable()?)], Equal, 0)
        }
        "int_lin_eq" => (it.weighted(Arguments::variables)?, Equal, it.number()?),
        "int_lin_ne" => (it.weighted(Arguments::variables)?, NotEqual, it.number()?),
        "int_lin_le" => (it.weighted(Arguments::variables)?, AtMost, it.number()?),
        "bool_lin_le" => (it.weighted(Arguments::booleans)?, AtMost, it.number()?),
        "bool_lin_eq" => {
            let mut terms = it.weighted(Arguments::booleans)?;
            terms.push((-1, it.variable()?));
            (terms, Equal, 0)
        }
        _ => return Ok(None),
    }))
}

fn function(name: &str, it: &mut Arguments) -> Result<Option<Constraint>, Mistake> {
    use Constraint::{Abs, Arithmetic, Element, Lookup, Maximum, Minimum, Parity};
    let arithmetic = |operator, it: &mut Arguments| {
        let (left, right, result) = (it.variable()?, it.variable()?, it.variable()?);
        Ok(Arithmetic { operator, left, right, result })
    };
    let pair = |it: &mut Arguments| Ok(vec![it.variable()?, it.variable()?]);
    Ok(Some(match name {
        "int_abs" => Abs { operand: it.variable()?, result: it.variable()? },
        "int_times" => arithmetic(Operator::Times, it)?,
        "int_div" => arithmetic(Operator::Divide, it)?,
        "int_mod" => arithmetic(Operator::Remainder, it)?,
        "int_pow" | "int_pow_fixed" => arithmetic(Operator::Power, it)?,
        "int_min" => Minimum { operands: pair(it)?, result: it.variable()? },
        "int_max" => Maximum { operands: pair(it)?, result: it.variable()? },
        "array_int_minimum" => Minimum { result: it.variable()?, operands: it.variables()? },
        "array_int_maximum" => Maximum { result: it.variable()?, operands: it.variables()? },
        "array_bool_xor" => Parity(it.booleans()?),
        "array_int_element" | "array_bool_element" => {
            Lookup { index: it.variable()?, values: it.numbers()?, result: it.variable()? }
        }
        "array_var_int_element" | "array_var_bool_element" => {
            Element { index: it.variable()?, items: it.variables()?, result: it.variable()? }
        }
        _ => return Ok(None),
    }))
}
