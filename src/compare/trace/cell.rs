//! The contents of a grid.

/// A column and a row, counted from zero.
pub(super) type Place = (usize, usize);

/// What a state shows in one cell of a [`Picture::cells`](super::Picture::cells).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Nothing.
    Empty,
    /// Text that the puzzle gives, such as a clue. It may be empty.
    Given(String),
    /// Text that the search has settled on.
    Filled(String),
    /// The values that are still possible, one character for each.
    Candidates(String),
}
