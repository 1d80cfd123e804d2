//! Working out an edge list's separator from its first lines, and which lines are edges.

use super::cells::{Cell, Separator};
use super::header::Header;
use crate::text::Span;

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
        let names_columns = |&separator: &Separator| Header::naming_ends(line, separator).is_some();
        Separator::ALL.into_iter().find(names_columns).filter(|&found| found != Separator::Space)
    };
    sample.iter().find_map(of_header).unwrap_or_else(|| {
        let votes: Vec<_> = sample.iter().map(|&line| vote(line)).collect();
        let count = |separator: &Separator| votes.iter().filter(|&vote| vote == separator).count();
        Separator::ALL.into_iter().rev().max_by_key(count).unwrap_or(Separator::Space)
    })
}

fn vote(line: Span<'_>) -> Separator {
    let width = |separator: Separator| separator.split(line).map_or(0, |cells| cells.len());
    match (separator_of_edge(line), likeliest(line)) {
        // `Ann Lee,Bob,friend` is no edge from `Ann`.
        (Some(Separator::Space), other) if width(Separator::Space) == 2 && width(other) > 2 => {
            other
        }
        (of_edge, other) => of_edge.unwrap_or(other),
    }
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
        cell.resembles_cost() || ["n/a", "na", "null", "none"].iter().any(|gap| cell.span.is(gap))
    };
    match &cells[leading_empties(&cells)..] {
        [_, second, third] | [_, second, third, _]
            if second.is_empty() || resembles_cost(third) =>
        {
            false
        }
        cells => cells.iter().any(has_letters) && !cells.get(1).is_some_and(|&it| is_arrow(it)),
    }
}

/// Whether it joins two names, as in `A -> B`, and is no name itself.
#[inline]
pub(super) fn is_arrow(cell: Cell<'_>) -> bool {
    !cell.is_quoted && ["->", "-->", "--", "<->", "=>", "→"].contains(&cell.span.text())
}
