//! What an edge list declares above its edges: its direction and its columns in comments, and its
//! size on lines of numbers.

use rustc_hash::FxHashSet;

use super::cells::{MARKS, Separator, is_marked};
use super::columns::CostChoice;
use super::header::Header;
use super::layout::{self, leading_empties};
use crate::puzzles::graph::network::Builder;
use crate::text::{ParseError, Source, Span};

/// The lines above the first that could be data, without their marks.
fn comments(source: &Source) -> impl Iterator<Item = Span<'_>> {
    let comments = source.lines().keep_hashes().take_while(|&line| is_marked(line));
    comments
        .map(Span::trim)
        .map(|line| line.slice(line.text().len() - line.text().trim_start_matches(MARKS).len()..))
}

/// Obeys KONECT's `% sym posweighted` and SNAP's `# Undirected graph`. Returns the cost that they
/// declare.
#[inline]
pub(super) fn obey_comments(
    source: &Source,
    builder: &mut Builder<'_>,
) -> Result<CostChoice<'static>, ParseError> {
    let mut choice = CostChoice::Open;
    for comment in comments(source) {
        if let Some((format, weights)) = konect_words(comment) {
            if format.is("bip") {
                let cause = "a bipartite KONECT file numbers each side from 1, so its nodes have no \
                             names of their own";
                return Err(format.error(cause));
            }
            builder.is_undirected |= format.is("sym");
            choice = match weights {
                Some(weights) if weights.is("unweighted") => CostChoice::Steps,
                Some(_) => CostChoice::Column("3"),
                None => CostChoice::Open,
            };
        } else {
            obey_heading(comment, builder);
        }
    }
    Ok(choice)
}

/// The format and the kind of weights that a KONECT comment names.
fn konect_words(comment: Span<'_>) -> Option<(Span<'_>, Option<Span<'_>>)> {
    let mut words = comment.fields();
    let (format, weights) = (words.next()?, words.next());
    let is_known = ["sym", "asym", "bip"].iter().any(|known| format.is(known));
    (is_known && words.next().is_none()).then_some((format, weights))
}

/// Obeys a comment or a title that begins with the word `undirected`. Elsewhere in a sentence the
/// word may mean anything, so it only earns a note.
pub(super) fn obey_heading(line: Span<'_>, builder: &mut Builder<'_>) {
    let mut words = line.split(|symbol| !symbol.is_alphabetic());
    let Some(place) = words.position(|word| word.is("undirected")) else { return };
    let next = words.next();
    if builder.is_undirected || next.is_some_and(|word| word.is("false") || word.is("no")) {
        return;
    }
    builder.is_undirected = place == 0 && !next.is_some_and(|word| word.is("or"));
    let number = line.line();
    builder.notes.push(if builder.is_undirected {
        format!("each edge leads both ways, as line {number} says")
    } else {
        format!("line {number} mentions `undirected`; if the edges are, give --undirected")
    });
}

/// A header in the last comment, such as `# FromNodeId ToNodeId`, if it has `width` columns, and
/// begins with the ends or names a cost.
pub(super) fn commented_header(source: &Source, width: usize) -> Option<Header<'_>> {
    let comment = comments(source).last()?;
    let readings = Separator::ALL.into_iter().flat_map(|it| [(comment, it), (comment.trim(), it)]);
    readings.filter_map(|(line, separator)| Header::naming_ends(line, separator)).find(|header| {
        let first = leading_empties(&header.cells);
        let begins_with_ends = header.ends.is_some_and(|[a, b]| a.max(b) == first + 1);
        header.cells.len() == width && (begins_with_ends || header.cost().is_some())
    })
}

fn whole_numbers(line: Span<'_>) -> Option<Vec<u64>> {
    let fields = line.fields().take_while(|field| !field.text().starts_with('#'));
    let numbers: Vec<u64> =
        fields.take(4).map(|it| it.text().parse().ok()).collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}

/// The lines that give the numbers of nodes and edges, if they fit the `lines` below them.
///
/// # Errors
/// If they don't fit, and can't be edges like the others either.
pub(super) fn size_lines<'a>(
    lines: impl Iterator<Item = Span<'a>> + Clone,
    builder: &mut Builder<'_>,
) -> Result<Vec<Span<'a>>, ParseError> {
    let is_title = |&line: &Span<'_>| {
        layout::is_heading(line)
            && layout::separator_of_edge(line).is_none()
            && Header::naming_ends(line, layout::likeliest(line)).is_none()
    };
    let mut below = lines.skip_while(is_title).peekable();
    let Some((first, mut numbers)) = below.next().and_then(|it| Some((it, whole_numbers(it)?)))
    else {
        return Ok(Vec::new());
    };
    let mut taken = vec![first];
    if numbers.len() == 1
        && let Some(second) = below.next_if(|&it| whole_numbers(it).is_some_and(|it| it.len() == 1))
    {
        taken.push(second);
        numbers.extend(whole_numbers(second).into_iter().flatten());
    }
    let mut edges = below
        .skip_while(|&line| layout::is_heading(line) && layout::separator_of_edge(line).is_none())
        .peekable();
    let Some(&edge) = edges.peek() else { return Ok(Vec::new()) };
    let has_cost =
        |line: Span<'_>| layout::likeliest(line).split(line).is_ok_and(|it| it.len() > 2);
    // Contest files may end in a query `FROM TO` behind the promised edges.
    let precedes_costs = |count: u64| {
        let mut costs = edges.clone().take(50).map(has_cost);
        costs.by_ref().take(count.max(1) as usize).all(|it| it)
            && costs.next().is_none_or(|first| costs.all(|it| it == first))
    };
    let is_unlike_edges = match numbers[..] {
        [_, count] if taken.len() == 1 => precedes_costs(count),
        _ => numbers.len() < 3,
    };

    let has_edges =
        |count: u64| edges.clone().take((count as usize).saturating_add(1)).count() as u64 == count;
    let separator = layout::separator_of_edge(edge).unwrap_or_else(|| layout::likeliest(edge));
    let nodes = || Nodes::of(edges.clone(), separator);
    let declared = match numbers[..] {
        [count] if has_edges(count) => Some(0),
        [count] => nodes().declared_by(count, false),
        [_, 1] if !is_unlike_edges => None,
        [count, edges] if has_edges(edges) => nodes().declared_by(count, !is_unlike_edges),
        [rows, columns, edges] if rows == columns && has_edges(edges) => {
            nodes().declared_by(rows, true)
        }
        _ => None,
    };
    match declared {
        Some(declared) => {
            builder.declared = declared;
            builder
                .notes
                .push(format!("line {}, {first}, is taken as the graph's size", first.line()));
            Ok(taken)
        }
        None if is_unlike_edges => Err(first.error(format!(
            "{first} is unlike the edges below it, and not their size: there are {} nodes and {} \
             edges",
            nodes().count,
            edges.clone().count()
        ))),
        None => {
            if let [count, promised @ 2..=u64::MAX, ..] = numbers[..]
                && has_edges(promised)
                && nodes().declared_by(count, false).is_some()
            {
                builder.notes.push(format!(
                    "line {}, {first}, is taken as an edge; if it is the graph's size, put `# ` \
                     before it",
                    first.line()
                ));
            }
            Ok(Vec::new())
        }
    }
}

/// What the first two columns hold.
struct Nodes {
    count: u64,
    /// The lowest and the highest name, if all are numbers.
    range: Option<[u64; 2]>,
}

impl Nodes {
    fn of<'a>(edges: impl Iterator<Item = Span<'a>>, separator: Separator) -> Self {
        let ends =
            edges.flat_map(|line| separator.split(line).unwrap_or_default().into_iter().take(2));
        let names: FxHashSet<&str> = ends.map(|cell| cell.span.text()).collect();
        let range = names.iter().try_fold([u64::MAX, 0], |[low, high], name| {
            name.parse().ok().map(|number: u64| [low.min(number), high.max(number)])
        });
        Self { count: names.len() as u64, range }
    }

    /// The highest number that a node may have, if `count` nodes fit these. A line that could also
    /// be an edge must fit tightly.
    fn declared_by(&self, count: u64, is_tight: bool) -> Option<u64> {
        match self.range {
            Some([low, high]) if high <= count && self.count <= count => {
                let last = count.saturating_sub((low == 0).into());
                (!is_tight || high.saturating_add(1) >= count).then_some(last)
            }
            Some(_) if is_tight => None,
            _ => (self.count == count || !is_tight && self.count < count).then_some(0),
        }
    }
}
