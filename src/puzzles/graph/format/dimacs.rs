//! DIMACS shortest-path files: `p sp NODES ARCS`, then `a FROM TO COST` for each arc.

use std::borrow::Cow;

use super::layout;
use crate::puzzles::graph::decimal::Decimal;
use crate::puzzles::graph::network::{Builder, is_declared};
use crate::text::{ParseError, Source, Span};

/// The `p` line, if only comments and titles stand above it.
pub(super) fn problem_line(source: &Source) -> Option<Span<'_>> {
    let is_problem = |line: Span<'_>| {
        four_fields(line).is_some_and(|[p, _, nodes, _]| p.is("p") && nodes.number::<u64>().is_ok())
    };
    let is_preamble = |line: Span<'_>| {
        let is_costed_edge = line.fields().nth(2).is_some_and(|cost| cost.number::<f64>().is_ok());
        let is_plain_comment = line.fields().next().is_some_and(|tag| tag.is("c"));
        is_plain_comment || !is_costed_edge && (is_comment(line) || layout::is_heading(line))
    };
    // No edge list has a line `p sp 5 8`, so above one even `Graph 1 2024` is a title.
    let is_certain = |line: Span<'_>| line.fields().nth(1).is_some_and(|kind| kind.is("sp"));
    let is_arc = |line: Span<'_>| {
        four_fields(line).is_some_and(|[tag, _, to, _]| tag.is("a") && to.number::<u64>().is_ok())
    };
    let top = source.lines().take(1000);
    let problem = top.clone().take_while(|&line| !is_arc(line)).find(|&line| is_problem(line))?;
    let mut above = top.take_while(|line| line.line() < problem.line());
    (is_certain(problem) || above.all(is_preamble)).then_some(problem)
}

pub(super) fn read<'a>(
    source: &'a Source,
    header: Span<'a>,
    has_costs: bool,
    builder: &mut Builder<'a>,
) -> Result<(), ParseError> {
    let Some([_, _, nodes, arcs]) = four_fields(header).filter(|[_, kind, ..]| kind.is("sp"))
    else {
        return Err(header.error("of the DIMACS problems only `p sp NODES ARCS` can be read"));
    };
    let (declared, promised): (u64, usize) = (nodes.number()?, arcs.number()?);
    builder.declared = declared;
    let node = |field| numbered_node(field, declared);
    for line in source.lines().filter(|line| line.line() > header.line()) {
        match four_fields(line) {
            Some([tag, from, to, cost]) if tag.is("a") => {
                let refuse = |flaw| cost.error(format!("the cost {cost} {flaw}"));
                let cost = if has_costs {
                    Decimal::parse(cost.text()).map_err(refuse)?
                } else {
                    Decimal::ONE
                };
                builder.add(node(from)?, node(to)?, cost);
            }
            _ if is_comment(line) => {}
            _ => return Err(line.error(format!("{line} is not an arc `a FROM TO COST`"))),
        }
    }
    match builder.edge_count() {
        found if found == promised => Ok(()),
        found => {
            Err(arcs.error(format!("{promised} arcs are promised, but the file holds {found}")))
        }
    }
}

/// The name of one of the nodes from 1 to `declared`.
#[inline]
pub(super) fn numbered_node(field: Span<'_>, declared: u64) -> Result<Cow<'_, str>, ParseError> {
    match field.text().trim_start_matches('0') {
        name if is_declared(name, declared) => Ok(name.into()),
        _ => Err(field.error(format!("{field} is not one of the nodes 1 to {declared}"))),
    }
}

fn is_comment(line: Span<'_>) -> bool {
    line.fields().next().is_some_and(|tag| tag.text().starts_with(['c', 'C']))
}

#[inline]
fn four_fields(line: Span<'_>) -> Option<[Span<'_>; 4]> {
    let mut fields = line.fields();
    let four = [fields.next()?, fields.next()?, fields.next()?, fields.next()?];
    fields.next().is_none().then_some(four)
}
