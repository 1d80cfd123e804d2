//! Matrix Market coordinate files: a banner, `ROWS COLUMNS ENTRIES`, and `ROW COLUMN [VALUE]` for
//! each edge.

use super::cells::{self, is_marked};
use super::dimacs::numbered_node;
use crate::puzzles::graph::decimal::Decimal;
use crate::puzzles::graph::network::Builder;
use crate::text::{ParseError, Source, Span};

/// The line `%%MatrixMarket ...`, if it stands near the top.
pub(super) fn banner(source: &Source) -> Option<Span<'_>> {
    source.lines().take(10).find(|line| {
        let first = line.split(|it| !it.is_alphanumeric()).next();
        line.text().trim_start_matches('"').starts_with('%')
            && first.is_some_and(|it| it.is("MatrixMarket"))
    })
}

pub(super) fn read<'a>(
    source: &'a Source,
    banner: Span<'a>,
    has_costs: bool,
    builder: &mut Builder<'a>,
) -> Result<(), ParseError> {
    let says =
        |words: &[&str]| banner.fields().any(|field| words.iter().any(|word| field.is(word)));
    if !says(&["coordinate"]) {
        return Err(banner.error("of Matrix Market's formats only `coordinate` can be read"));
    } else if has_costs && says(&["complex", "skew-symmetric"]) {
        let cause = "the entries of a complex or skew-symmetric matrix are no costs";
        return Err(banner.error(cause).settled_by("--cost none"));
    }
    builder.is_undirected |= says(&["symmetric", "skew-symmetric", "hermitian"]);
    let has_values = !says(&["pattern"]);

    let mut lines = cells::lines(source).filter(|&it| it.line() > banner.line() && !is_marked(it));
    let size = lines.next().unwrap_or(banner);
    let [rows, columns, entries] = fields(size).take(4).collect::<Vec<_>>()[..] else {
        return Err(size.error("the line `ROWS COLUMNS ENTRIES` must follow the banner"));
    };
    let (nodes, promised): (u64, usize) = (rows.number()?, entries.number()?);
    if columns.number::<u64>()? != nodes {
        return Err(
            size.error("the matrix is not square, so its rows and columns are not the same nodes")
        );
    }
    builder.declared = nodes;
    for line in lines {
        let mut fields = fields(line);
        let (from, to, cost) = match [(); 4].map(|()| fields.next()) {
            [Some(from), Some(to), ..] if !has_costs => (from, to, Decimal::ONE),
            [Some(from), Some(to), None, _] if !has_values => (from, to, Decimal::ONE),
            [Some(from), Some(to), Some(value), None] if has_values => {
                let refuse = |flaw| {
                    value.error(format!("the cost {value} {flaw}")).settled_by("--cost none")
                };
                (from, to, Decimal::parse(value.text()).map_err(refuse)?)
            }
            _ => {
                let form = if has_values { "ROW COLUMN VALUE" } else { "ROW COLUMN" };
                return Err(line.error(format!("{line} is not `{form}`, as the banner promises")));
            }
        };
        builder.add(numbered_node(from, nodes)?, numbered_node(to, nodes)?, cost);
    }
    match builder.edge_count() {
        found if found == promised => Ok(()),
        found => {
            Err(entries
                .error(format!("{promised} entries are promised, but the file holds {found}")))
        }
    }
}

fn fields(line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    line.fields().take_while(|&field| !is_marked(field))
}
