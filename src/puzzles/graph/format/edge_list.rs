//! Edge lists: `from to [cost]`.

use super::cells::{self, Cell, Cells, Separator};
use super::layout::{self, Columns};
use crate::puzzles::graph::decimal::Decimal;
use crate::puzzles::graph::network::Builder;
use crate::text::{ParseError, Source, Span};

/// How many lines decide the separator.
const SAMPLE: usize = 50;
/// The most lines that titles and a header may take.
const MAX_HEADINGS: usize = 8;

pub(super) fn read<'a>(
    source: &'a Source,
    separator: Option<Separator>,
    builder: &mut Builder<'a>,
) -> Result<(), ParseError> {
    let lines = cells::lines(source);
    let sample: Vec<_> = lines.clone().take(SAMPLE).collect();
    let mut list = EdgeList::new(&sample, separator);
    let mut body = lines.peekable();
    for _ in 0..MAX_HEADINGS {
        let Some(&line) = body.peek() else { break };
        let place = list.read_top_line(line, builder)?;
        if place != Place::Body {
            body.next();
        }
        if place != Place::Preamble {
            break;
        }
    }
    for line in body {
        list.read_edge(line, builder)?;
    }
    if builder.edge_count() == 0 {
        let cause = "there is no edge here; an edge is a line `from to [cost]`";
        return Err(sample.first().map_or_else(|| source.error(cause), |line| line.error(cause)));
    }
    list.finish(builder)
}

/// The part of a file that a line belongs to. Nothing below a header is skipped.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Preamble,
    Header,
    Body,
}

struct EdgeList<'a> {
    separator: Separator,
    /// Whether the user named the separator, so that no line may use another.
    is_named: bool,
    columns: Columns,
    /// Whether a line in the sample names the columns.
    has_header: bool,
    /// Whether some line in the sample, or some line read so far, has a cost.
    has_costs: bool,
    first_without_cost: Option<Span<'a>>,
    /// Lines such as `A C,1`, which may mix separators or may be an edge without a cost.
    maybe_mixed: Vec<(Span<'a>, [&'a str; 2])>,
    first_decimal_comma: Option<Span<'a>>,
    first_doubtful_point: Option<Span<'a>>,
}

impl<'a> EdgeList<'a> {
    fn new(sample: &[Span<'a>], named: Option<Separator>) -> Self {
        let separator = named.unwrap_or_else(|| layout::separator_of_file(sample));
        let mut rows = sample.iter().filter_map(|&line| separator.split(line).ok());
        let edges: Vec<_> = rows.clone().filter(|cells| layout::reads_as_edge(cells)).collect();
        let empty = edges.iter().map(|cells| layout::leading_empties(cells)).min().unwrap_or(0);
        Self {
            separator,
            is_named: named.is_some(),
            columns: Columns::plain(empty),
            has_header: rows.any(|cells| Columns::named_by(&cells).is_some()),
            has_costs: edges.iter().any(|cells| cells.len() == empty + 3),
            first_without_cost: None,
            maybe_mixed: Vec::new(),
            first_decimal_comma: None,
            first_doubtful_point: None,
        }
    }

    /// Reads a line at the top of the file, unless it belongs to the body.
    fn read_top_line(
        &mut self,
        line: Span<'a>,
        builder: &mut Builder<'a>,
    ) -> Result<Place, ParseError> {
        let cells = self.separator.split(line).unwrap_or_default();
        if let Some(columns) = Columns::named_by(&cells) {
            self.columns = columns?;
            return Ok(Place::Header);
        }
        let is_edge = layout::reads_as_edge(&cells);
        if is_edge && (cells.len() > 2 || !self.has_costs) {
            return Ok(Place::Body);
        }
        let may_differ = !self.is_named && cells.len() < 3;
        if is_edge || (may_differ && layout::separator_of_edge(line).is_some()) {
            // A title of two words is an edge by the rule, and a header may still follow it.
            self.read_edge(line, builder)?;
            return Ok(Place::Preamble);
        }
        if !layout::is_heading(line) {
            return Ok(Place::Body);
        }
        builder.notes.push(format!("line {}, {line}, is taken as a heading", line.line()));
        let is_header = self.separator != Separator::Space && cells.len() == 3 && !self.has_header;
        Ok(if is_header { Place::Header } else { Place::Preamble })
    }

    #[inline]
    fn read_edge(&mut self, line: Span<'a>, builder: &mut Builder<'a>) -> Result<(), ParseError> {
        let (separator, columns, cells) = self.split(line)?;
        let cell = |column: usize| cells.get(column).copied().filter(|cell| !cell.is_empty());
        let (Some(from), Some(to)) = (cell(columns.from), cell(columns.to)) else {
            return Err(line.error(format!("{line} lacks a node; an edge is `from to [cost]`")));
        };
        if let Some(extra) = cells.get(columns.count) {
            let advice = "quote names that hold a separator, or name the columns in a header row";
            return Err(extra.span.error(format!("{line} has too many columns; {advice}")));
        }
        let cost = if let Some(cost) = cell(columns.cost) {
            self.cost(cost, separator)?
        } else {
            self.first_without_cost.get_or_insert(line);
            if self.has_costs && !self.is_named {
                self.maybe_mixed.extend(layout::ends_if_mixed(line).map(|ends| (line, ends)));
            }
            Decimal::ONE
        };
        builder.add(from.name(), to.name(), cost);
        Ok(())
    }

    /// Splits a line by the file's separator, or by its own if it plainly uses another.
    #[inline]
    fn split(&self, line: Span<'a>) -> Result<(Separator, Columns, Cells<'a>), ParseError> {
        let cells = self.separator.split(line);
        let is_usual = cells.as_ref().is_ok_and(|cells| match self.separator {
            Separator::Space => !line.text().contains([',', ';']),
            _ => cells.len() == self.columns.count || (cells.len() == 2 && !self.has_costs),
        });
        let own = if is_usual || self.is_named { None } else { layout::separator_of_edge(line) };
        let Some(own) = own.filter(|&own| own != self.separator) else {
            return Ok((self.separator, self.columns, cells?));
        };
        let usual = cells.unwrap_or_default();
        if self.separator != Separator::Space && layout::reads_as_edge(&usual) {
            return Err(reads_two_ways(line));
        }
        let cells = own.split(line)?;
        if self.separator != Separator::Space && usual.len() > 1 && cells.len() < 3 {
            return Ok((self.separator, self.columns, usual));
        }
        Ok((own, Columns::plain(0), cells))
    }

    #[inline]
    fn cost(&mut self, cell: Cell<'a>, separator: Separator) -> Result<Decimal, ParseError> {
        let cost = cell.decimal("cost", separator)?;
        self.has_costs = true;
        if separator == Separator::Semicolon {
            if cell.span.text().contains(',') {
                self.first_decimal_comma.get_or_insert(cell.span);
            } else if cells::may_group_thousands(cell.span.text(), '.') {
                self.first_doubtful_point.get_or_insert(cell.span);
            }
        }
        Ok(cost)
    }

    fn finish(self, builder: &mut Builder<'a>) -> Result<(), ParseError> {
        if let (Some(comma), Some(point)) = (self.first_decimal_comma, self.first_doubtful_point) {
            let doubt =
                format!("beside {comma}, the point in {point} may mark thousands or decimals");
            return Err(point.error(doubt + "; write it with a decimal comma or with no point"));
        }
        for &(line, [from, to]) in &self.maybe_mixed {
            if builder.has_node(from) && builder.has_node(to) {
                return Err(reads_two_ways(line));
            }
        }
        if let Some(line) = self.first_without_cost.filter(|_| self.has_costs) {
            let number = line.line();
            builder
                .notes
                .push(format!("edges without a cost count 1; the first is line {number}, {line}"));
        }
        Ok(())
    }
}

fn reads_two_ways(line: Span<'_>) -> ParseError {
    line.error(format!("{line} reads as an edge in two ways")).settled_by("--separator")
}
