//! The Manhattan distance with linear conflicts.
//!
//! Tiles that are in their own row cannot pass each other there, so all but a longest rising run of
//! them must step out and back. One word notes, for each cell, the column that its tile belongs in
//! if it is in its own row; another does the same for columns. A line's part of a word is the key
//! to a table of those extra slides. Lines of more than five cells are left out, which keeps the
//! table small and the heuristic consistent.

use std::sync::LazyLock;

use super::incremental::{Incremental, Notes};
use super::manhattan::{Distances, distances};
use super::slides::Slide;
use super::{Board, Word};

/// A cell's note is 0 for a stranger, or else the place of its tile in the line, from 1.
const NOTE_BITS: usize = 3;
const LONGEST_LINE: usize = 5;
const KEYS: usize = 1 << (LONGEST_LINE * NOTE_BITS);

static EXTRA_SLIDES: LazyLock<[u8; KEYS]> = LazyLock::new(|| std::array::from_fn(extra_slides));

fn extra_slides(mut key: usize) -> u8 {
    // The longest rising run so far that ends with at most each note.
    let (mut longest, mut tiles) = ([0; 1 << NOTE_BITS], 0);
    while key != 0 {
        let note = key % (1 << NOTE_BITS);
        if note != 0 {
            let run = longest[note - 1] + 1;
            longest[note..].iter_mut().for_each(|it| *it = run.max(*it));
            tiles += 1;
        }
        key >>= NOTE_BITS;
    }
    2 * (tiles - longest[longest.len() - 1])
}

#[derive(Clone, Debug)]
pub(super) struct Conflicts<W> {
    /// The cells in a row and in a column.
    lengths: [usize; 2],
    distances: Distances,
    /// By cell and tile, what the tile adds there to the word for rows and to the one for columns.
    notes: Vec<[[W; 2]; 32]>,
    /// By tile, the bits at which its own row and its own column begin.
    lines: [[u8; 2]; 32],
    /// For rows and for columns. Zero where conflicts are not counted.
    key_masks: [u32; 2],
    extra_slides: &'static [u8; KEYS],
}

impl<W: Word> Conflicts<W> {
    pub(super) fn new(goal: Board<W>) -> Self {
        let (width, height, zero) = (goal.width(), goal.height(), W::from(0_u8));
        let (mut notes, mut lines) = (vec![[[zero; 2]; 32]; width * height], [[0; 2]; 32]);
        let note = |cell: usize, place: usize| W::from(place as u8 + 1) << (cell * NOTE_BITS);
        for (home, tile) in goal.tiles().map(usize::from).enumerate().filter(|it| it.1 != 0) {
            let (row, column) = (home / width, home % width);
            lines[tile] = [row * width, column * height].map(|cell| (cell * NOTE_BITS) as u8);
            for along in 0..width {
                notes[row * width + along][tile][0] = note(row * width + along, column);
            }
            for along in 0..height {
                notes[along * width + column][tile][1] = note(column * height + along, row);
            }
        }
        let lengths = [width, height];
        let key_masks = lengths
            .map(|length| if length > LONGEST_LINE { 0 } else { (1 << (length * NOTE_BITS)) - 1 });
        let (distances, extra_slides) = (distances(goal), &*EXTRA_SLIDES);
        Self { lengths, distances, notes, lines, key_masks, extra_slides }
    }

    /// Sees every line as empty, which leaves the Manhattan distance.
    pub(super) fn ignored(goal: Board<W>) -> Self {
        Self { key_masks: [0; 2], ..Self::new(goal) }
    }

    pub(super) fn are_ignored(&self) -> bool {
        self.key_masks == [0; 2]
    }

    pub(super) fn notes(&self, Board(word): Board<W>) -> Notes<W> {
        let (mut views, mut total) = ([W::from(0_u8); 2], 0);
        for (cell, (notes, distances)) in self.notes.iter().zip(&self.distances).enumerate() {
            let tile = usize::from(word.field(cell));
            views = [views[0] ^ notes[tile][0], views[1] ^ notes[tile][1]];
            total += distances[tile];
        }
        for (way, length) in self.lengths.into_iter().enumerate() {
            for line in 0..self.lengths[1 - way] {
                total += self.extra(way, views[way], (line * length * NOTE_BITS) as u8);
            }
        }
        Notes { views, bounds: [total, 0] }
    }

    #[inline(always)]
    fn extra(&self, way: usize, view: W, line: u8) -> u8 {
        self.extra_slides[(view.bits_from(line.into()) & self.key_masks[way]) as usize % KEYS]
    }
}

impl<W: Word> Incremental<W> for Conflicts<W> {
    #[inline(always)]
    fn after(&self, notes: Notes<W>, slide: &Slide<W>, tile: usize) -> Notes<W> {
        let (left, entered) = (usize::from(slide.to), usize::from(slide.from));
        let Notes { mut views, bounds: [mut total, _] } = notes;
        total = total + self.distances[entered][tile] - self.distances[left][tile];
        for (way, view) in views.iter_mut().enumerate() {
            let line = self.lines[tile][way];
            total -= self.extra(way, *view, line);
            *view = *view ^ self.notes[left][tile][way] ^ self.notes[entered][tile][way];
            total += self.extra(way, *view, line);
        }
        Notes { views, bounds: [total, 0] }
    }
}
