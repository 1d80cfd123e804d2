//! Estimates: `node value`.

use rustc_hash::FxHashMap;

use super::cells::{self, Cell, Separator};
use crate::puzzles::graph::network::is_declared;
use crate::text::{ParseError, Source, Span};

/// An estimate for each of `names`, in units of `10^-places` and rounded down, and a note on a
/// title that could be an estimate.
#[inline]
pub(in crate::puzzles::graph) fn read_estimates(
    source: &Source,
    names: &[Box<str>],
    declared: u64,
    places: u32,
) -> Result<(Vec<u128>, Option<String>), ParseError> {
    let nodes: FxHashMap<&str, usize> = names.iter().map(AsRef::as_ref).zip(0..).collect();
    let is_node =
        |cell: Cell<'_>| nodes.contains_key(&*cell.name()) || is_declared(&cell.name(), declared);
    let is_heading = |&line: &Span<'_>| {
        readings(line).all(|(_, node, value)| !is_node(node) && !value.is_number())
            && !line.fields().next().is_some_and(|first| nodes.contains_key(first.text()))
    };
    let has_node = |line: Span<'_>| readings(line).any(|(_, node, _)| is_node(node));
    let lines = cells::lines(source).filter(|&line| !cells::is_marked(line) || has_node(line));
    let is_listed = |name: &str| lines.clone().flat_map(readings).any(|it| it.1.name() == name);
    let is_label = |&line: &Span<'_>| {
        !has_node(line) && !is_heading(&line) && is_label(line, names, is_listed)
    };
    let label = lines.clone().next().filter(is_label);
    let remark = label.map(|line| format!("line {}, {line}, is taken as a heading", line.line()));
    let mut lines = lines.skip(label.is_some().into()).skip_while(is_heading).peekable();
    if lines.peek().is_none() {
        return Err(source.error("there is no line `node value` for a node of the graph"));
    }

    let mut estimates = vec![None; names.len()];
    for line in lines {
        let known = readings(line).find(|&(_, node, _)| is_node(node));
        let (separator, node, value) = known.ok_or_else(|| match readings(line).next() {
            Some((_, Cell { span, .. }, _)) => span.error(format!("the graph has no node {span}")),
            None => line.error(format!("{line} is not `node value`")),
        })?;
        let estimate = if value.span.is("inf") || value.span.is("infinity") {
            u128::MAX
        } else {
            value.decimal("estimate", separator)?.in_units(places)
        };
        // A declared node without edges is not stored, and no search meets it.
        let Some(&number) = nodes.get(&*node.name()) else { continue };
        if estimates[number].replace(estimate).is_some_and(|earlier| earlier != estimate) {
            return Err(node.span.error(format!("{} already has another estimate", node.span)));
        }
    }
    Ok((estimates.into_iter().map(|estimate| estimate.unwrap_or(0)).collect(), remark))
}

/// Whether `line` is a title such as `Puzzle 12`, and no slip for a node that begins alike and has
/// no other estimate.
fn is_label(line: Span<'_>, names: &[Box<str>], is_listed: impl Fn(&str) -> bool) -> bool {
    let start: String = line.text().chars().take(2).flat_map(char::to_lowercase).collect();
    let alike = names.iter().filter(|name| name.to_lowercase().starts_with(&start));
    start.chars().all(char::is_alphabetic)
        && line.is_title(char::is_numeric)
        && alike.take(100).all(|name| is_listed(name))
}

/// Each way in which a line splits into two cells.
fn readings(line: Span<'_>) -> impl Iterator<Item = (Separator, Cell<'_>, Cell<'_>)> {
    Separator::ALL.into_iter().filter_map(move |separator| match separator.split(line).ok()?[..] {
        [node, value] => Some((separator, node, value)),
        _ => None,
    })
}
