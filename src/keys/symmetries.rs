//! The rotations and mirrors of a rectangular board.

use std::iter::Copied;

/// Some of the ways to turn or mirror a board whose cells are stored row by row.
///
/// A symmetry reduces a search soundly only if it maps steps to steps and goals to goals. Klotski's
/// exit is at the bottom, so it has the [left-right mirror](Self::left_right) and no more.
#[derive(Clone, Debug)]
pub struct Symmetries {
    /// For each symmetry, the identity first: the cell that each cell of the image shows.
    sources: Vec<Box<[usize]>>,
}

/// Whether a symmetry swaps left with right, top with bottom, and then rows with columns.
type Flips = [bool; 3];

impl Symmetries {
    /// Every rotation and mirror: eight on a square, and four on any other board.
    pub fn all(width: usize, height: usize) -> Self {
        Self::those(width, height, |_| true)
    }

    /// The rotations alone: four on a square, and two on any other board.
    pub fn rotations(width: usize, height: usize) -> Self {
        Self::those(width, height, |[x, y, transposes]| x ^ y == transposes)
    }

    /// The board and its mirror image with left and right swapped.
    pub fn left_right(width: usize, height: usize) -> Self {
        Self::those(width, height, |[_, y, transposes]| !y && !transposes)
    }

    /// The board and its mirror image with top and bottom swapped.
    pub fn top_bottom(width: usize, height: usize) -> Self {
        Self::those(width, height, |[x, _, transposes]| !x && !transposes)
    }

    fn those(width: usize, height: usize, is_wanted: fn(Flips) -> bool) -> Self {
        let count = if width == height { 8 } else { 4 };
        let flips = (0..count).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0));
        let sources = |[flips_x, flips_y, transposes]: Flips| {
            let source = |cell: usize| {
                let (x, y) = (cell % width, cell / width);
                let (x, y) = if transposes { (y, x) } else { (x, y) };
                let x = if flips_x { width - 1 - x } else { x };
                let y = if flips_y { height - 1 - y } else { y };
                y * width + x
            };
            (0..width * height).map(source).collect()
        };
        Self { sources: flips.filter(|&flips| is_wanted(flips)).map(sources).collect() }
    }

    /// The least `key` of any image of `cells`. `key` gets an image's cells, row by row.
    ///
    /// # Panics
    /// If `cells` is not as long as the board is large.
    #[inline]
    pub fn least<'a, T: Copy, K: Ord>(
        &'a self,
        cells: &'a [T],
        key: impl Fn(Image<'a, T>) -> K,
    ) -> K {
        assert_eq!(cells.len(), self.sources[0].len(), "the board has another number of cells");
        let image = |sources: &'a [usize]| key(Image { cells, sources: sources.iter().copied() });
        self.sources[1..].iter().fold(image(&self.sources[0]), |least, it| least.min(image(it)))
    }
}

/// The cells of a board under one of its [`Symmetries`], row by row.
#[derive(Clone, Debug)]
pub struct Image<'a, T> {
    cells: &'a [T],
    sources: Copied<std::slice::Iter<'a, usize>>,
}

impl<T: Copy> Iterator for Image<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.sources.next().map(|source| self.cells[source])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.sources.size_hint()
    }
}
