//! What the names in a header row mean.

use super::cells::{Cell, Cells, Separator};
use crate::text::Span;

/// The names of an edge's start and end, the surest first.
const ENDS: [(&[&str], &[&str]); 7] = [
    (&["from"], &["to"]),
    (&["source"], &["target"]),
    (
        &["from", "source", "src", "origin"],
        &["to", "target", "destination", "dest", "dst", "tgt", "trg"],
    ),
    (&["u"], &["v"]),
    (&["start"], &["end"]),
    (&["1", "first"], &["2", "second"]),
    (&["a"], &["b"]),
];
/// What may stand beside those names, as in `FromNodeId` and `city_1`.
const FILLERS: [&str; 9] =
    ["node", "vertex", "city", "station", "stop", "airport", "name", "numeric", "id"];

/// The names of a cost, the surest first.
pub(super) const COSTS: [&str; 4] = ["cost", "weight", "distance", "length"];

/// The names of numbers that are no costs, apart from ids and dates.
const NOT_COSTS: [&str; 14] = [
    "id", "osmid", "edgeid", "key", "index", "idx", "no", "type", "year", "month", "ts", "unixts",
    "timeset", "unnamed0",
];

/// A row that names the columns.
#[derive(Clone)]
pub(super) struct Header<'a> {
    pub(super) line: Span<'a>,
    pub(super) cells: Cells<'a>,
    /// The columns of an edge's start and end, if their names are known.
    pub(super) ends: Option<[usize; 2]>,
}

impl<'a> Header<'a> {
    /// The header that `line` is, if it names the start and the end of an edge.
    pub(super) fn naming_ends(line: Span<'a>, separator: Separator) -> Option<Self> {
        let cells = separator.split(line).ok()?;
        // `source target 5` is an edge.
        if cells.iter().any(|cell| cell.is_number()) {
            return None;
        }
        let roles: Vec<String> = cells.iter().map(|&cell| role(cell)).collect();
        let find =
            |names: &[&str]| names.iter().find_map(|name| roles.iter().position(|it| it == name));
        let [from, to] = ENDS.iter().find_map(|(from, to)| Some([find(from)?, find(to)?]))?;
        let header = Self { line, cells, ends: Some([from, to]) };
        // `Flights from Oslo to Rome` is a title.
        let is_prose = separator == Separator::Space
            && from.abs_diff(to) > 1
            && header.cells.len() > 3
            && header.cost().is_none();
        (!is_prose).then_some(header)
    }

    /// The first columns whose names begin like a start and an end, as `src_ip` and `dst_ip` do.
    pub(super) fn hints_at_ends(&self) -> Option<[usize; 2]> {
        let find = |names: &[&str]| {
            self.cells.iter().position(|&cell| {
                let word = cell.span.split(|it| !it.is_alphabetic()).next();
                !key(cell).contains("date")
                    && word.is_some_and(|word| names.iter().any(|name| word.is(name)))
            })
        };
        let (from, to) = ENDS[2];
        Some([find(from)?, find(to)?])
    }

    /// Whether it is two names such as `start end`, which could as well be two nodes.
    pub(super) fn may_be_edge(&self) -> bool {
        let is_sure = |cell: &Cell<'_>| ["from", "to", "source", "target"].contains(&&*key(*cell));
        self.cells.len() == 2 && !self.cells.iter().all(is_sure)
    }

    /// The column that has this name, in either letter case.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.cells.iter().position(|cell| cell.name().to_lowercase() == name.to_lowercase())
    }

    /// The column that is named as a cost.
    pub(super) fn cost(&self) -> Option<usize> {
        COSTS.iter().find_map(|name| self.find(name))
    }
}

/// A name without its letter case and its punctuation.
pub(super) fn key(cell: Cell<'_>) -> String {
    cell.span.text().to_lowercase().chars().filter(|symbol| symbol.is_alphanumeric()).collect()
}

/// A name without fillers. A lone `a` or `b` has no role, since it is far more often a node.
fn role(cell: Cell<'_>) -> String {
    let key = key(cell);
    let mut role = key.as_str();
    let strip = |role| {
        let without = |filler| str::strip_prefix(role, filler).or(str::strip_suffix(role, filler));
        FILLERS.into_iter().find_map(without)
    };
    while let Some(rest) = strip(role) {
        role = rest;
    }
    if matches!(&*key, "a" | "b") { String::new() } else { role.into() }
}

/// Whether a column of this name holds ids or dates.
pub(super) fn names_no_cost(cell: Cell<'_>) -> bool {
    let (name, key) = (cell.span.trim().text(), key(cell));
    NOT_COSTS.contains(&key.as_str())
        || key.contains("timestamp")
        || cell
            .span
            .split(|it| !it.is_alphabetic())
            .any(|word| word.is("date") || word.is("datetime"))
        || ["_id", " id", ".id", "Id", "ID", "_at"].iter().any(|end| name.ends_with(end))
}
