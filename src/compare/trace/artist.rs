//! Turning states into what a picture shows of them, within an allowance of memory.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::cell::{Cell, Place};
use super::picture::{Picture, Subject};

/// A grid of more cells is not drawn.
const MOST_CELLS: usize = 250_000;
/// A grid is drawn if the memory limit has this much for each cell. Drawing a whole grid takes
/// about a tenth of it.
const LIMIT_PER_CELL: usize = 1500;
const LONGEST_LABEL: usize = 100;
const LONGEST_OUTLINE: usize = 100_000;
/// How often a piece of text is in memory while the page is written.
const COPIES: usize = 5;
/// What a palette's entry takes beside its text, and what a number takes in all its copies.
const ENTRY_BYTES: usize = 150;
const NUMBER_BYTES: usize = 36;

/// Numbers values, so that the page holds each once.
pub(super) struct Palette<T>(FxHashMap<T, u32>);

impl<T: Eq + Hash> Palette<T> {
    /// The number of `value`, and whether it is new.
    fn number(&mut self, value: T) -> (u32, bool) {
        let next = self.0.len() as u32;
        let number = *self.0.entry(value).or_insert(next);
        (number, number == next)
    }

    pub(super) fn in_order(&self) -> Vec<&T> {
        let mut values: Vec<_> = self.0.iter().collect();
        values.sort_unstable_by_key(|&(_, number)| number);
        values.into_iter().map(|(value, _)| value).collect()
    }
}

/// What all the recordings of a replay share.
pub(super) struct Palettes {
    pub(super) labels: Palette<String>,
    /// Number zero is the empty cell.
    pub(super) cells: Palette<Cell>,
}

impl Default for Palettes {
    fn default() -> Self {
        let cells = FxHashMap::from_iter([(Cell::Empty, 0)]);
        Self { labels: Palette(FxHashMap::default()), cells: Palette(cells) }
    }
}

/// What the picture shows of one state.
pub(super) enum Look {
    Nothing,
    Place(Place),
    /// Each cell that differs from an earlier grid, followed by the number of its contents.
    Changes(Box<[u32]>),
}

impl<S> Picture<'_, S> {
    /// How many cells each state fills in, if it has a grid that can be drawn within `memory`.
    pub(super) fn drawable_cells(&self, memory: usize) -> Option<usize> {
        let count = self.width.saturating_mul(self.height);
        let most = MOST_CELLS.min(memory / LIMIT_PER_CELL);
        (matches!(self.subject, Subject::Contents(_)) && (1..=most).contains(&count))
            .then_some(count)
    }
}

/// Numbers one recording's texts and grids, and keeps count of its memory. A piece is charged once
/// it is made, so the last may pass the allowance.
pub(super) struct Easel<'e> {
    palettes: &'e mut Palettes,
    /// The cells of the grid, or zero.
    pub(super) cells: usize,
    spent: usize,
    allowance: usize,
    /// The part of the allowance that is kept for the solution.
    reserve: usize,
}

impl<'e> Easel<'e> {
    pub(super) fn new(palettes: &'e mut Palettes, cells: Option<usize>, allowance: usize) -> Self {
        Self { palettes, cells: cells.unwrap_or(0), spent: 0, allowance, reserve: allowance / 4 }
    }

    pub(super) fn spent(&self) -> usize {
        self.spent
    }

    pub(super) fn charge(&mut self, bytes: usize) {
        self.spent += bytes;
    }

    pub(super) fn charge_numbers(&mut self, count: usize) {
        self.charge(count * NUMBER_BYTES);
    }

    pub(super) fn can_afford(&self, bytes: usize) -> bool {
        self.spent + bytes <= self.allowance - self.reserve
    }

    fn spare(&self) -> usize {
        (self.allowance - self.reserve).saturating_sub(self.spent)
    }

    pub(super) fn open_reserve(&mut self) {
        self.reserve = 0;
    }

    pub(super) fn text(&mut self, mut text: String) -> u32 {
        text.shrink_to_fit();
        let bytes = ENTRY_BYTES + COPIES * text.len();
        let (number, is_new) = self.palettes.labels.number(text);
        self.charge(if is_new { bytes } else { 0 });
        number
    }

    /// The number of each cell's contents, for the whole grid.
    pub(super) fn grid(&mut self, mut contents: Vec<Cell>) -> Vec<u32> {
        contents.resize(self.cells, Cell::Empty);
        let number = |cell| {
            let (Cell::Given(text) | Cell::Filled(text) | Cell::Candidates(text)) = &cell else {
                return 0;
            };
            let bytes = ENTRY_BYTES + COPIES * text.len();
            let (number, is_new) = self.palettes.cells.number(cell);
            self.charge(if is_new { bytes } else { 0 });
            number
        };
        contents.into_iter().map(number).collect()
    }

    /// As in [`Look::Changes`]. An empty `before` is a grid of empty cells.
    pub(super) fn changes(&mut self, before: &[u32], after: &[u32]) -> Box<[u32]> {
        let differs = |&(cell, &now): &(usize, &u32)| now != before.get(cell).copied().unwrap_or(0);
        let differing = after.iter().enumerate().filter(differs);
        let changes: Box<[_]> = differing.flat_map(|(cell, &now)| [cell as u32, now]).collect();
        self.charge_numbers(changes.len());
        changes
    }
}

/// Draws and names states of type `S`.
pub(super) struct Artist<'a, S> {
    pub(super) subject: &'a Subject<'a, S>,
    pub(super) label: &'a dyn Fn(&S) -> String,
    pub(super) heap_bytes: &'a dyn Fn(&S) -> usize,
    pub(super) easel: Easel<'a>,
}

impl<S> Artist<'_, S> {
    pub(super) fn label(&mut self, state: &S) -> u32 {
        let mut label = (self.label)(state);
        if let Some((end, _)) = label.char_indices().nth(LONGEST_LABEL) {
            label = format!("{}…", &label[..end]);
        }
        self.easel.text(label)
    }

    /// Where the state stands, if the picture is a board.
    pub(super) fn place(&self, state: &S) -> Look {
        if let Subject::Place(place) = self.subject {
            Look::Place(place(state))
        } else {
            Look::Nothing
        }
    }

    /// Evenly spaced places along a path on a board, with its end, as many as there is room for.
    pub(super) fn outline(&mut self, path: &[S]) -> Vec<Place> {
        const BYTES: usize = 2 * size_of::<Place>() + NUMBER_BYTES;
        let most = LONGEST_OUTLINE.min(self.easel.spare() / BYTES);
        let (Subject::Place(place), 1..) = (self.subject, most) else { return Vec::new() };
        let spaced = path.iter().step_by(path.len().div_ceil(most).max(1));
        let places: Vec<_> = spaced.chain(path.last()).map(place).collect();
        self.easel.charge(places.len() * BYTES);
        places
    }

    /// How the grid of `after` differs from that of `before`, if a grid is drawn.
    pub(super) fn grid(&mut self, before: Option<&S>, after: &S) -> Option<Look> {
        let (Subject::Contents(contents), 1..) = (self.subject, self.easel.cells) else {
            return None;
        };
        let before = before.map(|state| self.easel.grid(contents(state))).unwrap_or_default();
        let after = self.easel.grid(contents(after));
        Some(Look::Changes(self.easel.changes(&before, &after)))
    }
}
