//! Edge lists: `from to [cost]`, or a table with more columns.

use super::cells::{self, Cell, Cells, Separator, is_marked};
use super::columns::{Columns, CostChoice, Table};
use super::top::Top;
use super::{layout, preamble};
use crate::puzzles::graph::decimal::Decimal;
use crate::puzzles::graph::network::Builder;
use crate::text::{ParseError, Source, Span};

/// How many lines decide the separator and the columns.
const SAMPLE: usize = 50;

#[inline]
pub(super) fn read<'a>(
    source: &'a Source,
    named: Option<Separator>,
    choice: CostChoice<'_>,
    builder: &mut Builder<'a>,
) -> Result<(), ParseError> {
    let declared = preamble::obey_comments(source, builder)?;
    let choice = if choice == CostChoice::Open { declared } else { choice };
    // A KONECT file has its size in a comment.
    let size_lines = match declared {
        CostChoice::Open => {
            preamble::size_lines(cells::lines(source).filter(|&it| !is_marked(it)), builder)?
        }
        _ => Vec::new(),
    };
    let lines =
        cells::lines(source).filter(|line| size_lines.iter().all(|it| it.line() != line.line()));
    let unmarked = lines.clone().filter(|&line| !is_marked(line));

    let mut sample: Vec<_> = unmarked.clone().take(SAMPLE).collect();
    let has_edges =
        sample.len() > 1 || sample.iter().any(|&it| layout::separator_of_edge(it).is_some());
    if !has_edges {
        sample.extend(lines.clone().filter(|&line| is_marked(line)).take(SAMPLE));
    }
    let separator = named.unwrap_or_else(|| layout::separator_of_file(&sample));
    let top = Top::of(&sample, &unmarked, separator, named.is_some(), choice);
    let body = sample.iter().filter(|line| line.line() > top.end);
    let rows: Vec<_> = body.filter_map(|&line| separator.split(line).ok()).collect();
    let width = rows.first().map_or(0, Cells::len);
    let header = top.header.clone().or_else(|| preamble::commented_header(source, width));
    let Some(&first) = header.as_ref().map(|header| &header.line).or(sample.first()) else {
        return Err(source.error(NO_EDGE));
    };
    for &line in &top.headings {
        builder.notes.push(format!("line {}, {line}, is taken as a heading", line.line()));
        preamble::obey_heading(line, builder);
    }

    let table = Table { header: header.as_ref(), rows: &rows, top: first };
    let columns = table.columns(choice, &mut builder.notes)?;
    let has_costs = columns
        .cost
        .is_some_and(|cost| rows.iter().any(|row| row.get(cost).is_some_and(|it| it.is_number())));
    let mut list = EdgeList::new(separator, named.is_some(), header.is_some(), has_costs);
    top.edges.iter().try_for_each(|&line| list.read_edge(line, builder))?;
    list.columns = columns;
    let mut marked = Vec::new();
    for line in lines.filter(|line| line.line() != first.line() || header.is_none()) {
        if is_marked(line) {
            marked.push(line);
        } else if line.line() > top.end {
            list.read_edge(line, builder)?;
        }
    }
    list.read_marked(&marked, builder)?;
    if builder.edge_count() == 0 {
        return Err(first.error(NO_EDGE));
    }
    top.check_headings(builder)?;
    list.finish(builder)
}

const NO_EDGE: &str = "there is no edge here; an edge is a line `from to [cost]`";

struct EdgeList<'a> {
    separator: Separator,
    /// Whether the user named the separator, so that no line may use another.
    is_named: bool,
    columns: Columns,
    too_many_columns: fn(Span<'_>, Span<'_>) -> ParseError,
    /// Whether some line in the sample, or some line read so far, has a cost.
    has_costs: bool,
    first_without_cost: Option<Span<'a>>,
    /// Lines such as `A C,1`, which may mix separators or may be an edge without a cost.
    maybe_mixed: Vec<(Span<'a>, [&'a str; 2])>,
    /// The cells of a column of words that no header explains.
    words: Vec<Cell<'a>>,
    first_decimal_comma: Option<Span<'a>>,
    first_doubtful_point: Option<Span<'a>>,
}

fn wider_than_header(line: Span<'_>, extra: Span<'_>) -> ParseError {
    extra.error(format!(
        "{line} has more columns than the header; quote names that hold a separator"
    ))
}

fn wider_than_an_edge(line: Span<'_>, extra: Span<'_>) -> ParseError {
    let cause = format!("{line} has too many columns, unless a name with a separator lacks quotes");
    extra.error(cause).settled_by("--cost")
}

impl<'a> EdgeList<'a> {
    fn new(separator: Separator, is_named: bool, has_header: bool, has_costs: bool) -> Self {
        Self {
            separator,
            is_named,
            columns: Columns::PLAIN,
            too_many_columns: if has_header { wider_than_header } else { wider_than_an_edge },
            has_costs,
            first_without_cost: None,
            maybe_mixed: Vec::new(),
            words: Vec::new(),
            first_decimal_comma: None,
            first_doubtful_point: None,
        }
    }

    #[inline]
    fn read_edge(&mut self, line: Span<'a>, builder: &mut Builder<'a>) -> Result<(), ParseError> {
        let (separator, columns, cells) = self.split(line)?;
        let cell = |column: usize| cells.get(column).copied().filter(|cell| !cell.is_empty());
        let [Some(from), Some(to)] = columns.ends.map(cell) else {
            return Err(line.error(format!("{line} lacks a node; an edge is `from to [cost]`")));
        };
        if cells.len() > 2 && separator == Separator::Space && layout::is_arrow(to) {
            return Err(to
                .span
                .error(format!("{} is no node; an edge is `from to [cost]`", to.span)));
        } else if let Some(extra) = cells.get(columns.count) {
            return Err((self.too_many_columns)(line, extra.span));
        }
        let cost = if let Some(cost) = columns.cost.and_then(cell) {
            self.cost(cost, separator)?
        } else {
            self.first_without_cost.get_or_insert(line);
            self.words.extend(columns.words.and_then(cell));
            if self.has_costs && !self.is_named {
                self.maybe_mixed.extend(layout::ends_if_mixed(line).map(|ends| (line, ends)));
            }
            Decimal::ONE
        };
        if columns.is_two_way(&cells)? {
            builder.add_both_ways(from.node()?, to.node()?, cost);
        } else {
            builder.add(from.node()?, to.node()?, cost);
        }
        Ok(())
    }

    /// Reads those of the lines that begin with `#` or `%` that are edges: all from a name that is
    /// a node already, and others if they have the shape of the file's edges.
    #[inline]
    fn read_marked(
        &mut self,
        lines: &[Span<'a>],
        builder: &mut Builder<'a>,
    ) -> Result<(), ParseError> {
        let (mut taken, mut dropped) = (None, None);
        for &line in lines {
            let cells = self.separator.split(line).unwrap_or_default();
            let Some(name) = cells.iter().find(|it| !it.is_empty()).map(|it| it.name()) else {
                continue;
            };
            if builder.has_node(&name) {
                self.read_edge(line, builder)?;
            } else if !self.has_shape_of_edge(line, &cells) {
                // It is a comment.
            } else if builder.is_undirected
                && builder.has_node(name.trim_start_matches(cells::MARKS))
            {
                // One way, an edge that was commented out would leave a node that nothing enters.
                dropped.get_or_insert(line);
            } else {
                taken.get_or_insert(line);
                self.read_edge(line, builder)?;
            }
        }
        for (line, kind) in
            [(taken, "an edge, since no space follows its mark"), (dropped, "a comment")]
        {
            builder
                .notes
                .extend(line.map(|it| format!("line {}, {it}, is taken as {kind}", it.line())));
        }
        Ok(())
    }

    fn has_shape_of_edge(&self, line: Span<'_>, cells: &[Cell<'_>]) -> bool {
        let Columns { ends, cost, count, .. } = self.columns;
        let is_filled = |column: usize| cells.get(column).is_some_and(|cell| !cell.is_empty());
        let cost_fits = match cost.and_then(|cost| cells.get(cost)) {
            Some(cost) => cost.decimal("cost", self.separator).is_ok(),
            None => !self.has_costs,
        };
        ends.into_iter().all(is_filled)
            && cells.len() <= count
            && cost_fits
            && line.intact().is_ok()
    }

    /// Splits a line by the file's separator, or by its own if it plainly uses another.
    #[inline]
    fn split(&self, line: Span<'a>) -> Result<(Separator, Columns, Cells<'a>), ParseError> {
        let cells = self.separator.split(line);
        let is_usual = cells.as_ref().is_ok_and(|cells| match self.separator {
            Separator::Space => !line.text().contains([',', ';']),
            _ => cells.len() == self.columns.count || (cells.len() == 2 && !self.has_costs),
        });
        let is_fixed = self.is_named || self.columns.count > 3 || self.columns.cost.is_none();
        let own = if is_usual || is_fixed { None } else { layout::separator_of_edge(line) };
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
        Ok((own, Columns::PLAIN, cells))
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
        if let Some(word) = self.words.iter().find(|word| builder.has_node(&word.name())) {
            let cause = format!(
                "{} is a node, so this may be an adjacency list, which can't be read, or a label",
                word.span
            );
            return Err(word.span.error(cause).settled_by("--cost none"));
        }
        let first_without_cost = self.first_without_cost.filter(|_| self.has_costs);
        builder.notes.extend(first_without_cost.map(note_on_missing_cost));
        Ok(())
    }
}

pub(super) fn note_on_missing_cost(first: Span<'_>) -> String {
    format!("edges without a cost count 1; the first is line {}, {first}", first.line())
}

fn reads_two_ways(line: Span<'_>) -> ParseError {
    line.error(format!("{line} reads as an edge in two ways")).settled_by("--separator")
}
