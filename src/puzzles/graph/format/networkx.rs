//! Edge lists as networkx writes them by default: `from to {'weight': 3}`.

use std::collections::BTreeSet;

use super::cells::{self, Separator, is_marked};
use super::columns::CostChoice;
use super::header::{COSTS, Header};
use super::{edge_list, layout, preamble};
use crate::puzzles::graph::decimal::Decimal;
use crate::puzzles::graph::network::Builder;
use crate::text::{ParseError, Source, Span};

/// A line's names, and the text between its braces.
fn parts(line: Span<'_>) -> Option<(Span<'_>, Span<'_>)> {
    let (open, close) = (line.text().find('{')?, line.text().rfind('}')?);
    let inside = line.slice(open + 1..close.max(open + 1)).trim();
    let tail = line.slice(close + 1..).trim();
    let is_dictionary = inside.text().is_empty()
        || inside.text().starts_with(['\'', '"']) && inside.text().contains(':');
    (open < close && is_dictionary && (tail.is_blank() || is_marked(tail)))
        .then(|| (line.slice(..open), inside))
}

/// Whether one of the first lines ends in a dictionary, and no header makes that a column.
pub(super) fn is_used(source: &Source) -> bool {
    let top = cells::lines(source).filter(|&line| !is_marked(line)).take(10);
    let has_header = top.clone().any(|it| {
        Header::naming_ends(it, layout::likeliest(it)).is_some_and(|it| it.cells.len() > 2)
    });
    !has_header && top.filter_map(parts).any(|(names, _)| names.fields().nth(1).is_some())
}

#[inline]
pub(super) fn read<'a>(
    source: &'a Source,
    separator: Option<Separator>,
    choice: CostChoice<'_>,
    builder: &mut Builder<'a>,
) -> Result<(), ParseError> {
    preamble::obey_comments(source, builder)?;
    let mut keys = BTreeSet::new();
    let edges = cells::lines(source).filter_map(parts);
    edges.for_each(|(_, inside)| keys.extend(attributes(inside).map(|(key, _)| key)));
    let find = |name: &str| {
        keys.get(name).or_else(|| keys.iter().find(|key| key.eq_ignore_ascii_case(name))).copied()
    };
    let cost_key = match choice {
        CostChoice::Open => COSTS.into_iter().find_map(find),
        CostChoice::Column(name) => Some(find(name).ok_or_else(|| {
            source.error(format!("no edge has the attribute `{}`", name.escape_debug()))
        })?),
        CostChoice::Steps => None,
    };
    keys.retain(|&key| Some(key) != cost_key);
    if choice == CostChoice::Open && !keys.is_empty() {
        let cost =
            cost_key.map_or("each edge costs 1".into(), |key| format!("`{key}` is the cost"));
        let keys: Vec<_> =
            keys.iter().take(12).map(|key| format!("`{}`", key.escape_debug())).collect();
        builder.notes.push(format!("{cost}; not used: {}", keys.join(", ")));
    }

    let mut first_without_cost = None;
    for line in cells::lines(source) {
        let Some((names, inside)) = parts(line) else {
            if builder.edge_count() == 0 && !is_marked(line) && line.is_title(char::is_numeric) {
                builder.notes.push(format!("line {}, {line}, is taken as a heading", line.line()));
            } else if !is_marked(line) {
                return Err(
                    line.error(format!("{line} is not `from to {{...}}` like the other edges"))
                );
            }
            continue;
        };
        let names = names.slice(..names.text().trim_end_matches(['"', ' ']).len());
        let separator = separator.unwrap_or_else(|| {
            if names.text().ends_with([',', ';', '\t']) {
                layout::likeliest(names)
            } else {
                Separator::Space
            }
        });
        let [from, to] = separator.split(names)?[..] else {
            return Err(names.error(format!("{names} is not two names")));
        };
        let attribute = attributes(inside).find(|&(key, _)| Some(key) == cost_key);
        let cost = if let Some((_, value)) = attribute {
            Decimal::parse(value.text())
                .map_err(|flaw| value.error(format!("the cost {value} {flaw}")))?
        } else {
            first_without_cost.get_or_insert(line);
            Decimal::ONE
        };
        builder.add(from.node()?, to.node()?, cost);
    }
    builder.notes.extend(cost_key.and(first_without_cost).map(edge_list::note_on_missing_cost));
    Ok(())
}

/// The keys and values of a dictionary, without quotes and without numpy's `np.float64(...)`.
fn attributes(inside: Span<'_>) -> impl Iterator<Item = (&str, Span<'_>)> {
    let (mut depth, mut quote, mut start) = (0_usize, None, 0);
    let symbols = inside.text().char_indices().chain([(inside.text().len(), ',')]);
    let items = symbols.filter_map(move |(at, symbol)| {
        match (symbol, quote) {
            (_, Some(open)) => quote = Some(open).filter(|_| symbol != open),
            ('\'' | '"', _) => quote = Some(symbol),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) => depth = depth.saturating_sub(1),
            (',', _) if depth == 0 => {
                return Some(inside.slice(std::mem::replace(&mut start, at + 1)..at));
            }
            _ => {}
        }
        None
    });
    items.filter_map(|item| {
        let colon = item.text().find(':')?;
        let value = item.slice(colon + 1..).trim();
        let mut pieces =
            value.split(|it| "'\"()".contains(it)).skip(value.text().starts_with("np.").into());
        let bare =
            pieces.next().filter(|_| pieces.next().is_none() && !value.text().starts_with('('));
        Some((item.text()[..colon].trim_matches([' ', '\'', '"']), bare.unwrap_or(value)))
    })
}
