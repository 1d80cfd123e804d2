//! The JSON of a page. `page/data.js` describes its fields.

use serde::Serialize;
use serde_json::{Value, json};

use super::artist::{Look, Palettes};
use super::cell::{Cell, Place};
use super::deductions::Deductions;
use super::picture::{Picture, Subject};
use super::tree::{Round, Tree};
use super::window::Window;

const FORMAT_VERSION: u32 = 2;

/// One engine's recording.
pub(super) struct Run<S> {
    /// The engine and how its search ended, as a JSON object.
    pub(super) summary: Value,
    pub(super) tree: Tree<S>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data<'d> {
    format: &'static str,
    version: u32,
    is_tree: bool,
    picture: Option<Backdrop<'d>>,
    grid_omitted: bool,
    labels: Vec<&'d String>,
    runs: Vec<RunData<'d>>,
    deductions: Option<&'d Deductions>,
}

/// What the pictures of all states share.
#[derive(Serialize)]
struct Backdrop<'d> {
    #[serde(flatten)]
    frame: Value,
    walls: String,
    targets: Vec<usize>,
    contents: Vec<(&'static str, &'d str)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunData<'d> {
    #[serde(flatten)]
    summary: &'d Value,
    whole_frontier: bool,
    rounds: &'d [Round],
    improvements: &'d [usize],
    path: &'d [usize],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    outline: Vec<usize>,
    steps: &'d [usize],
    nodes: Vec<Vec<i32>>,
}

/// Everything that the page shows. `memory` is the replay's memory limit.
pub(super) fn gather<'d, S>(
    (picture, memory): (&Picture<S>, usize),
    palettes: &'d Palettes,
    runs: &'d [Run<S>],
    deductions: Option<&'d Deductions>,
    is_tree: bool,
) -> Data<'d> {
    let Picture { width, height, .. } = *picture;
    let has_grid = matches!(picture.subject, Subject::Contents(_));
    let window = if let Subject::Place(_) = picture.subject {
        let nodes = runs.iter().flat_map(|run| &run.tree.nodes);
        let place = |look: &Look| if let Look::Place(place) = *look { Some(place) } else { None };
        let recorded = nodes.filter_map(|node| place(&node.look));
        let marked = runs.iter().flat_map(|run| &run.tree.outline).chain(&picture.targets);
        let places: Vec<Place> = recorded.chain(marked.copied()).collect();
        Some(Window::around(&places, width, height, memory))
    } else {
        picture.drawable_cells(memory).map(|_| Window::whole(width, height))
    };
    let run_data = |Run { summary, tree }: &'d Run<S>| RunData {
        summary,
        whole_frontier: tree.has_whole_frontier,
        rounds: &tree.rounds,
        improvements: &tree.improvements,
        path: &tree.path,
        outline: tree.outline.iter().filter_map(|&at| window.as_ref()?.square(at)).collect(),
        steps: &tree.steps,
        nodes: rows(tree, window.as_ref()),
    };
    Data {
        format: "statewalk-replay",
        version: FORMAT_VERSION,
        is_tree,
        picture: window.as_ref().map(|window| backdrop(picture, window, palettes)),
        grid_omitted: has_grid && window.is_none(),
        labels: palettes.labels.in_order(),
        runs: runs.iter().map(run_data).collect(),
        deductions,
    }
}

/// Each node as `[parent, born, origin, label, ...look]`, with -1 for no parent or no square.
fn rows<S>(tree: &Tree<S>, window: Option<&Window>) -> Vec<Vec<i32>> {
    let signed = |number: Option<usize>| number.map_or(-1, |number| number as i32);
    let rows = tree.nodes.iter().map(|node| {
        let head = [signed(node.parent), node.born as i32, node.origin as i32, node.label as i32];
        let head = head.into_iter();
        match (&node.look, window) {
            (Look::Place(at), Some(window)) => head.chain([signed(window.square(*at))]).collect(),
            (Look::Changes(changes), _) => head.chain(changes.iter().map(|&n| n as i32)).collect(),
            _ => head.collect(),
        }
    });
    rows.collect()
}

fn backdrop<'d, S>(picture: &Picture<S>, window: &Window, palettes: &'d Palettes) -> Backdrop<'d> {
    let contents = palettes.cells.in_order().into_iter().map(|cell| match cell {
        Cell::Empty => ("empty", ""),
        Cell::Given(text) => ("given", text.as_str()),
        Cell::Filled(text) => ("filled", text.as_str()),
        Cell::Candidates(text) => ("candidates", text.as_str()),
    });
    Backdrop {
        frame: json!({
            "kind": if let Subject::Place(_) = picture.subject { "board" } else { "cells" },
            "left": window.columns.start,
            "top": window.rows.start,
            "width": window.width(),
            "height": window.height(),
            "scale": window.scale,
            "cropped": window.columns.len() < picture.width || window.rows.len() < picture.height,
            "chess": picture.chess,
            "boxes": picture.boxes,
        }),
        walls: picture.is_wall.as_ref().map(|is_wall| window.walls(is_wall)).unwrap_or_default(),
        targets: picture.targets.iter().filter_map(|&place| window.square(place)).collect(),
        contents: contents.collect(),
    }
}
