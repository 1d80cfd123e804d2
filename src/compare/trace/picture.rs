//! How a replay draws the states of a puzzle.

// Puzzles describe their pictures whether or not anything draws them.
#![cfg_attr(not(feature = "html"), allow(dead_code))]

use std::fmt;

use super::cell::{Cell, Place};
use super::narration::Narration;

/// How a replay draws states of type `S`: as places on a [`board`](Self::board), or as the
/// contents of a grid of [`cells`](Self::cells). The default draws only the search tree.
///
/// ```
/// use statewalk::compare::{Cell, Picture};
///
/// let maze = Picture::board(30, 20, |&(x, y): &(usize, usize)| (x, y))
///     .walls(|x, y| x == 15 && y > 2)
///     .targets([(29, 19)]);
///
/// let lamps = Picture::cells(3, 1, |lamps: &[bool; 3]| {
///     lamps.iter().map(|&on| if on { Cell::Filled("*".into()) } else { Cell::Empty }).collect()
/// });
/// ```
#[must_use]
pub struct Picture<'p, S> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) subject: Subject<'p, S>,
    pub(super) is_wall: Option<Box<dyn Fn(usize, usize) -> bool + 'p>>,
    pub(super) targets: Vec<Place>,
    pub(super) boxes: Option<Place>,
    pub(super) chess: bool,
    pub(super) narration: Option<Narration<'p>>,
}

type Reading<'p, S, T> = Box<dyn Fn(&S) -> T + 'p>;

/// What a state is, in a picture.
pub(super) enum Subject<'p, S> {
    Node,
    Place(Reading<'p, S, Place>),
    Contents(Reading<'p, S, Vec<Cell>>),
}

impl<'p, S> Picture<'p, S> {
    /// A board on which each state stands at the column and row that `place` gives, counted from
    /// zero at the top left. Several states may share a place.
    ///
    /// A huge board is cropped to what the search touched, so give `usize::MAX` for a side that
    /// has no end.
    pub fn board(width: usize, height: usize, place: impl Fn(&S) -> (usize, usize) + 'p) -> Self {
        Self { width, height, subject: Subject::Place(Box::new(place)), ..Self::default() }
    }

    /// A grid that each state fills in. `contents` lists the cells row by row, from the top left;
    /// those that it leaves out are empty.
    pub fn cells(width: usize, height: usize, contents: impl Fn(&S) -> Vec<Cell> + 'p) -> Self {
        Self { width, height, subject: Subject::Contents(Box::new(contents)), ..Self::default() }
    }

    /// Draws a wall at each column and row for which `is_wall` holds.
    pub fn walls(self, is_wall: impl Fn(usize, usize) -> bool + 'p) -> Self {
        Self { is_wall: Some(Box::new(is_wall)), ..self }
    }

    /// Marks the places on a board that the search is looking for.
    pub fn targets(self, places: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { targets: places.into_iter().collect(), ..self }
    }

    /// Chequers the squares. A board is then drawn as in chess: row zero is at the bottom, and
    /// the files and ranks are named.
    pub fn chess(self) -> Self {
        Self { chess: true, ..self }
    }

    /// Draws heavy lines round each block of this many columns and rows, as in Sudoku.
    pub fn boxes(self, columns: usize, rows: usize) -> Self {
        Self { boxes: Some((columns.max(1), rows.max(1))), ..self }
    }

    /// Lets the replay of a grid of [`cells`](Self::cells) play a model's deductions too.
    pub fn narrated(self, narration: Narration<'p>) -> Self {
        Self { narration: Some(narration), ..self }
    }
}

impl<S> Default for Picture<'_, S> {
    fn default() -> Self {
        Self {
            width: 0,
            height: 0,
            subject: Subject::Node,
            is_wall: None,
            targets: Vec::new(),
            boxes: None,
            chess: false,
            narration: None,
        }
    }
}

impl<S> fmt::Debug for Picture<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
