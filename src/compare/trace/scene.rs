//! Turning the states of search trees into what a picture shows of them, as JSON.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::picture::{Cell, Picture, Place, Subject};
use super::tree::Tree;

/// A side of a board is shown whole up to this length, and cropped beyond it.
const LONGEST_WHOLE_SIDE: usize = 64;
const CROP_MARGIN: usize = 3;
/// A cropped board with a longer side is drawn at a coarser scale.
const LONGEST_DRAWN_SIDE: usize = 1024;
/// A grid of more cells is not drawn.
const MOST_CELLS: usize = 250_000;
const LONGEST_LABEL: usize = 100;

/// Numbers values, so that the page holds each once.
struct Palette<T>(FxHashMap<T, usize>);

impl<T: Eq + Hash> Palette<T> {
    fn number(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }

    fn in_order(&self) -> Vec<&T> {
        let mut values: Vec<_> = self.0.iter().collect();
        values.sort_unstable_by_key(|&(_, number)| number);
        values.into_iter().map(|(value, _)| value).collect()
    }
}

/// The part of a board that is drawn, in squares of `scale` by `scale` places.
struct Window {
    columns: Range<usize>,
    rows: Range<usize>,
    scale: usize,
}

impl Window {
    fn around(places: &[Place], width: usize, height: usize) -> Self {
        let crop = |side: usize, along: fn(&Place) -> usize| {
            let touched = || places.iter().map(along).filter(|&at| at < side);
            match touched().min().zip(touched().max()) {
                Some((least, most)) if side > LONGEST_WHOLE_SIDE => {
                    least.saturating_sub(CROP_MARGIN)
                        ..side.min(most.saturating_add(CROP_MARGIN + 1))
                }
                _ => 0..side.clamp(1, LONGEST_WHOLE_SIDE),
            }
        };
        let (columns, rows) = (crop(width, |place| place.0), crop(height, |place| place.1));
        let scale = columns.len().max(rows.len()).div_ceil(LONGEST_DRAWN_SIDE);
        Self { columns, rows, scale }
    }

    fn width(&self) -> usize {
        self.columns.len().div_ceil(self.scale)
    }

    fn height(&self) -> usize {
        self.rows.len().div_ceil(self.scale)
    }

    /// The number of the square that holds a place, row by row.
    fn square(&self, (x, y): Place) -> Option<usize> {
        (self.columns.contains(&x) && self.rows.contains(&y)).then(|| {
            (y - self.rows.start) / self.scale * self.width()
                + (x - self.columns.start) / self.scale
        })
    }

    /// The lengths of the runs of open squares and of walls in turn, row by row.
    fn walls(&self, is_wall: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
        let mut runs = vec![0];
        for y in self.rows.clone().step_by(self.scale) {
            for x in self.columns.clone().step_by(self.scale) {
                if is_wall(x, y) == (runs.len() % 2 == 1) {
                    runs.push(0);
                }
                let last = runs.len() - 1;
                runs[last] += 1;
            }
        }
        runs
    }
}

impl<S> Picture<'_, S> {
    /// How many cells each state fills in, if the picture has cells and they can be drawn.
    pub(super) fn cell_count(&self) -> Option<usize> {
        let count = self.width.saturating_mul(self.height);
        (matches!(self.subject, Subject::Contents(_)) && (1..=MOST_CELLS).contains(&count))
            .then_some(count)
    }
}

/// A picture, fitted to the trees that it is to show.
pub(super) struct Scene<'s, S> {
    picture: &'s Picture<'s, S>,
    label: &'s dyn Fn(&S) -> String,
    window: Option<Window>,
    labels: Palette<String>,
    cells: Palette<Cell>,
}

impl<'s, S> Scene<'s, S> {
    pub(super) fn new(
        picture: &'s Picture<'s, S>,
        label: &'s dyn Fn(&S) -> String,
        trees: &[&Tree<S>],
    ) -> Self {
        let window = match &picture.subject {
            Subject::Place(place) => {
                let nodes = trees.iter().flat_map(|tree| &tree.nodes);
                let places: Vec<_> = nodes.map(|node| place(&node.state)).collect();
                Some(Window::around(&places, picture.width, picture.height))
            }
            _ => picture.cell_count().map(|_| Window {
                columns: 0..picture.width,
                rows: 0..picture.height,
                scale: 1,
            }),
        };
        let mut cells = Palette(FxHashMap::default());
        cells.number(Cell::Empty);
        Self { picture, label, window, labels: Palette(FxHashMap::default()), cells }
    }

    /// Each node as `[parent, born, origin, label, ...look]`, with -1 for no parent. On a board its
    /// look is its square. In a grid it is a cell and its contents for each change from the parent.
    pub(super) fn nodes(&mut self, tree: &Tree<S>) -> Vec<Vec<i64>> {
        let mut is_shown: Vec<_> = tree.nodes.iter().map(|node| node.is_expanded).collect();
        // The start is on show before the first expansion, even if there is none.
        for id in tree.path.iter().copied().chain((!tree.nodes.is_empty()).then_some(0)) {
            is_shown[id] = true;
        }
        let signed = |number: Option<usize>| number.map_or(-1, |number| number as i64);
        let mut rows = Vec::with_capacity(tree.nodes.len());
        for (node, is_shown) in tree.nodes.iter().zip(is_shown) {
            let label = self.labels.number(shortened((self.label)(&node.state)));
            let mut row =
                vec![node.parent, Some(node.born), Some(node.origin as usize), Some(label)];
            match (&self.picture.subject, &self.window) {
                (Subject::Place(place), Some(window)) => {
                    row.push(window.square(place(&node.state)));
                }
                (Subject::Contents(contents), Some(window)) if is_shown => {
                    let before = node.parent.map(|parent| contents(&tree.nodes[parent].state));
                    let (before, after) = (before.unwrap_or_default(), contents(&node.state));
                    for index in 0..window.width() * window.height() {
                        let cell = after.get(index).unwrap_or(&Cell::Empty);
                        if cell != before.get(index).unwrap_or(&Cell::Empty) {
                            row.extend([Some(index), Some(self.cells.number(cell.clone()))]);
                        }
                    }
                }
                _ => {}
            }
            rows.push(row.into_iter().map(signed).collect());
        }
        rows
    }

    pub(super) fn labels(&self) -> Value {
        json!(self.labels.in_order())
    }

    /// What all the states share: null if there is only the tree to draw.
    pub(super) fn backdrop(&self) -> Value {
        let Some(window) = &self.window else { return Value::Null };
        let Picture { width, height, .. } = *self.picture;
        let targets = self.picture.targets.iter().filter_map(|&place| window.square(place));
        let contents = self.cells.in_order().into_iter().map(|cell| match cell {
            Cell::Empty => ("empty", ""),
            Cell::Given(text) => ("given", text.as_str()),
            Cell::Filled(text) => ("filled", text.as_str()),
            Cell::Candidates(text) => ("candidates", text.as_str()),
        });
        json!({
            "kind": if self.picture.cell_count().is_some() { "cells" } else { "board" },
            "left": window.columns.start,
            "top": window.rows.start,
            "width": window.width(),
            "height": window.height(),
            "scale": window.scale,
            "cropped": window.columns.len() < width || window.rows.len() < height,
            "chess": self.picture.chess,
            "boxes": self.picture.boxes,
            "walls": window.walls(&self.picture.is_wall),
            "targets": targets.collect::<Vec<_>>(),
            "contents": contents.collect::<Vec<_>>(),
        })
    }
}

fn shortened(mut label: String) -> String {
    if let Some((end, _)) = label.char_indices().nth(LONGEST_LABEL) {
        label.replace_range(end.., "…");
    }
    label
}
