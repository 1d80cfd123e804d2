//! The top of an edge list: titles, and a header row.

use super::cells::{Cells, Separator, is_marked};
use super::columns::CostChoice;
use super::header::{Header, key};
use super::layout;
use crate::puzzles::graph::network::Builder;
use crate::text::{ParseError, Span};

/// The most lines that titles and a header may take.
const MAX_HEADINGS: usize = 8;

/// What stands above the body of an edge list. Nothing below a header is skipped.
#[derive(Default)]
pub(super) struct Top<'a> {
    pub(super) header: Option<Header<'a>>,
    pub(super) headings: Vec<Span<'a>>,
    /// A title of two words is an edge by the rule, and a header may still follow it.
    pub(super) edges: Vec<Span<'a>>,
    /// The number of its last line.
    pub(super) end: usize,
}

impl<'a> Top<'a> {
    /// Reads the top of `sample`, which is the first of `lines`.
    pub(super) fn of(
        sample: &[Span<'a>],
        lines: &(impl Iterator<Item = Span<'a>> + Clone),
        separator: Separator,
        is_named: bool,
        choice: CostChoice<'_>,
    ) -> Self {
        let rows: Vec<_> =
            sample.iter().map(|&it| separator.split(it).unwrap_or_default()).collect();
        let has_costs = rows.iter().any(|row| layout::reads_as_edge(row) && row.len() > 2);
        let has_header = sample.iter().any(|&it| Header::naming_ends(it, separator).is_some());
        // In a table with words or with more columns, no row reads as a plain edge.
        let wide_row = match &rows[..] {
            [.., a, b]
                if a.len() == b.len() && b.len() > 2 && !layout::reads_as_edge(b) && !has_costs =>
            {
                Some(b)
            }
            _ => None,
        };

        let mut top = Self::default();
        for (&line, cells) in
            sample.iter().zip(&rows).take(MAX_HEADINGS).take_while(|it| !is_marked(*it.0))
        {
            let is_no_edge =
                |it: &Header<'_>| !it.may_be_edge() || names_no_node(it, lines.clone(), separator);
            let unknown = Header { line, cells: cells.clone(), ends: None };
            let is_chosen =
                matches!(choice, CostChoice::Column(name) if unknown.find(name).is_some());
            let has_numbers = |cells: &Cells<'_>| cells.iter().skip(2).any(|cell| cell.is_number());
            let is_edge = layout::reads_as_edge(cells);

            if let Some(header) = Header::naming_ends(line, separator).filter(is_no_edge) {
                top.header = Some(header);
            } else if is_edge
                && (cells.len() > 2 || !has_costs)
                && !(has_header && wide_row.is_some())
            {
                break;
            } else if !has_header && !has_numbers(cells) && cells.len() > 2 && is_chosen {
                top.header = Some(unknown);
            } else if let Some(row) = wide_row.filter(|row| row.len() == cells.len() && !has_header)
            {
                if has_numbers(cells) || !has_numbers(row) {
                    break;
                }
                top.header = Some(unknown);
            } else if is_edge
                || !is_named && cells.len() < 3 && layout::separator_of_edge(line).is_some()
            {
                top.edges.push(line);
            } else if !layout::is_heading(line) {
                break;
            } else {
                top.headings.push(line);
                // Three words apart by spaces are mostly a title.
                let is_table =
                    || separator != Separator::Space || key(cells[2]).contains("timestamp");
                if cells.len() == 3 && is_table() && !has_header {
                    top.header = Some(unknown);
                }
            }
            top.end = line.line();
            if top.header.is_some() {
                break;
            }
        }
        top
    }

    /// Refuses a heading that is mostly nodes, since it may be data.
    pub(super) fn check_headings(&self, builder: &mut Builder<'_>) -> Result<(), ParseError> {
        for &line in &self.headings {
            let cells = layout::likeliest(line).split(line).unwrap_or_default();
            let nodes = cells.iter().filter(|cell| builder.has_node(&cell.name())).count();
            if nodes >= 2 && 2 * nodes > cells.len() {
                return Err(line.error(format!(
                    "{line} names nodes but is no edge `from to [cost]`; an adjacency list can't be \
                     read, and such a title needs `# ` before it"
                )));
            }
        }
        Ok(())
    }
}

/// Whether other lines follow `header`, and none has one of its names as a node.
fn names_no_node<'a>(
    header: &Header<'_>,
    lines: impl Iterator<Item = Span<'a>>,
    separator: Separator,
) -> bool {
    let names = [0, 1].map(|at| header.cells[at].span.text());
    let has_name = |line: Span<'_>| {
        names.iter().any(|name| line.text().contains(name))
            && separator
                .split(line)
                .is_ok_and(|cells| cells.iter().any(|it| names.contains(&it.span.text())))
    };
    let mut below = lines.filter(|line| line.line() > header.line.line()).peekable();
    below.peek().is_some() && !below.any(has_name)
}
