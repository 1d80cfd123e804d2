//! Working out an edge list's separator and columns from its first lines.

use super::cells::{Cell, Separator};
use crate::text::{ParseError, Span};

const FROM: &[&str] = &["from", "source"];
const TO: &[&str] = &["to", "target"];
const COST: &[&str] = &["cost", "weight", "distance", "length"];

/// Which cells of a line hold what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) cost: usize,
    /// How many a line may have.
    pub(super) count: usize,
}

impl Columns {
    /// `from to [cost]`, behind some empty columns.
    pub(super) fn plain(empty: usize) -> Self {
        Self { from: empty, to: empty + 1, cost: empty + 2, count: empty + 3 }
    }

    /// The columns that a header row names, if `cells` are one.
    pub(super) fn named_by(cells: &[Cell<'_>]) -> Option<Result<Self, ParseError>> {
        let find = |names: &[&str]| {
            names.iter().find_map(|name| cells.iter().position(|cell| cell.span.trim().is(name)))
        };
        let (from, to) = (find(FROM)?, find(TO)?);
        // `source target 5` is an edge, and `Flights from Oslo to Rome` a title.
        let is_prose = from.abs_diff(to) > 1 && find(COST).is_none() && cells.len() > 3;
        if is_prose || cells.iter().any(|cell| cell.is_number()) {
            return None;
        }
        let mut others = (from.max(to) + 1..cells.len()).filter(|&at| !cells[at].is_empty());
        Some(match (find(COST), others.next(), others.next()) {
            (None, Some(first), Some(_)) => Err(cells[first]
                .span
                .error("which of these columns is the cost? Name it `cost` or `weight`")),
            (named, only, _) => {
                let cost = named.or(only).unwrap_or(cells.len());
                Ok(Self { from, to, cost, count: cells.len().max(cost + 1) })
            }
        })
    }
}

/// Whether these cells, behind any empty ones, are two names and perhaps a number.
pub(super) fn reads_as_edge(cells: &[Cell<'_>]) -> bool {
    // Neither `A, B` nor `A,"B C"` is set apart by its space.
    let is_name = |cell: &Cell<'_>| {
        let text = cell.span.text();
        let is_torn = text.ends_with([',', ';']) || text.matches('"').count() % 2 == 1;
        !text.is_empty() && (cell.is_quoted || !is_torn)
    };
    match &cells[leading_empties(cells)..] {
        [from, to] => is_name(from) && is_name(to),
        [from, to, cost] => is_name(from) && is_name(to) && cost.is_number(),
        _ => false,
    }
}

pub(super) fn leading_empties(cells: &[Cell<'_>]) -> usize {
    cells.iter().take_while(|cell| cell.is_empty()).count()
}

/// The separator by which a line on its own reads as an edge.
pub(super) fn separator_of_edge(line: Span<'_>) -> Option<Separator> {
    // Neither a decimal comma nor a tab that lines up the costs splits such a line.
    let is_three_words = Separator::Space.split(line).is_ok_and(|cells| {
        cells.len() == 3
            && cells[2].is_number()
            && !cells[..2].iter().any(|cell| cell.exposes(&[',', ';']))
    });
    let fits =
        |separator: &Separator| separator.split(line).is_ok_and(|cells| reads_as_edge(&cells));
    match Separator::ALL.into_iter().find(fits) {
        Some(Separator::Tab) if Separator::Tab.split(line).is_ok_and(|cells| cells.len() > 2) => {
            Some(Separator::Tab)
        }
        _ if is_three_words => Some(Separator::Space),
        found => found,
    }
}

/// The two names of a line that is an edge with a cost if every separator counts.
pub(super) fn ends_if_mixed(line: Span<'_>) -> Option<[&str; 2]> {
    let [from, to, cost] = line.fields().take(4).collect::<Vec<_>>()[..] else { return None };
    let is_edge = !line.text().contains('"') && cost.number::<f64>().is_ok();
    is_edge.then(|| [from.text(), to.text()])
}

/// The separator of a header row among `sample`, or else the one that most of its lines use.
pub(super) fn separator_of_file(sample: &[Span<'_>]) -> Separator {
    let of_header = |&line: &Span<'_>| {
        let names_columns = |separator: &Separator| {
            separator.split(line).is_ok_and(|cells| Columns::named_by(&cells).is_some())
        };
        Separator::ALL.into_iter().find(names_columns).filter(|&found| found != Separator::Space)
    };
    sample.iter().find_map(of_header).unwrap_or_else(|| {
        let votes: Vec<_> = sample
            .iter()
            .map(|&line| separator_of_edge(line).unwrap_or_else(|| likeliest(line)))
            .collect();
        let count = |separator: &Separator| votes.iter().filter(|&vote| vote == separator).count();
        Separator::ALL.into_iter().rev().max_by_key(count).unwrap_or(Separator::Space)
    })
}

/// The separator that a line that is no edge seems to use.
pub(super) fn likeliest(line: Span<'_>) -> Separator {
    let splits = |separator: &Separator| separator.split(line).is_ok_and(|cells| cells.len() > 1);
    Separator::ALL.into_iter().find(splits).unwrap_or(Separator::Space)
}

/// Whether a line that is no edge is a title or a header, and not an edge with a slip in it.
pub(super) fn is_heading(line: Span<'_>) -> bool {
    let Ok(cells) = likeliest(line).split(line) else { return false };
    let has_letters = |cell: &Cell<'_>| cell.span.text().chars().any(char::is_alphabetic);
    let resembles_cost = |cell: &Cell<'_>| {
        let text = cell.span.text();
        let is_date = text.matches(['-', '/', '.']).count() > 1 && text.len() >= 8;
        let is_gap = ["n/a", "na", "null", "none"].iter().any(|gap| cell.span.is(gap));
        cell.is_number()
            || is_gap
            || (text.starts_with(|first: char| first.is_numeric() || "#$€£~?".contains(first))
                && !is_date)
    };
    match &cells[leading_empties(&cells)..] {
        [_, second, third] | [_, second, third, _]
            if second.is_empty() || resembles_cost(third) =>
        {
            false
        }
        cells => cells.iter().any(has_letters),
    }
}
