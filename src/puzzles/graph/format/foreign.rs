//! Knowing the formats that can't be read, so as to refuse them by name.

use super::cells;
use crate::text::{ParseError, Source};

/// Fails if the first lines of `source` show such a format.
#[inline]
pub(super) fn refuse(source: &Source) -> Result<(), ParseError> {
    let is_remark = |text: &str| {
        ["//", "/*", "* ", "*/", "Creator ", "Version "].iter().any(|it| text.starts_with(it))
    };
    let mut lines =
        cells::lines(source).filter(|&line| !cells::is_marked(line) && !is_remark(line.text()));
    let Some(first) = lines.next() else { return Ok(()) };
    let top: Vec<_> = [first].into_iter().chain(lines.take(3)).map(|it| it.trim().text()).collect();
    let text = top
        .iter()
        .flat_map(|line| line.chars().take(200).chain(['\n']))
        .collect::<String>()
        .to_lowercase();
    let opens = |starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
    let behind_graph = text.strip_prefix("graph").map(str::trim_start);
    let name = match () {
        () if opens(&["<?xml", "<graphml", "<gexf"]) && text.contains("<gexf") => "GEXF",
        () if opens(&["<?xml", "<graphml"]) => "GraphML or other XML",
        () if behind_graph.is_some_and(|rest| rest.starts_with('[')) => "GML",
        () if opens(&["digraph", "graph", "strict "]) && has_dot_brace(&text) => "DOT",
        () if opens(&["*vertices", "*network"]) => "Pajek",
        () if opens(&["nodedef>"]) => "GDF",
        () if opens(&["{\n", "{\"", "{ \"", "[\n", "[{", "[["]) => "JSON",
        () => return Ok(()),
    };
    Err(first.error(format!("this is {name}, which can't be read; export it as an edge list")))
}

/// Whether a brace opens a body, and not the attributes of networkx's `graph node {'weight': 3}`.
fn has_dot_brace(text: &str) -> bool {
    text.split_once('{').is_some_and(|(before, after)| {
        before.trim_end().lines().count() == 1 && !after.starts_with(['\'', '}'])
    })
}
