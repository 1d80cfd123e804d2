//! The terrain, and the steps that it allows.

use std::fmt;
use std::sync::Arc;

use super::cell::Compass;
use super::metric::Metric;
use super::{Cell, Direction};

/// What covers a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Open to a step from ground.
    Ground,
    /// Open to a step from water. No step leads between water and ground.
    Water,
    /// Closed.
    Wall,
}

impl Terrain {
    fn leads_to(self, next: Self) -> bool {
        self == next && self != Self::Wall
    }
}

/// Which neighbours one step reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbours {
    /// Those that share an edge.
    Four,
    /// The diagonal ones too, if both cells beside the diagonal are open to the step.
    #[default]
    Eight,
}

/// Why a map, or a route on it, cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapError {
    /// The map is empty, or larger than [`Map::MAX_SIDE`] or [`Map::MAX_CELLS`].
    Size {
        /// The width that was asked for.
        width: usize,
        /// The height that was asked for.
        height: usize,
    },
    /// An end of the route is not on the map.
    Outside {
        /// That end.
        cell: Cell,
        /// The map's bottom right cell.
        last: Cell,
    },
    /// An end of the route is a wall.
    Blocked(Cell),
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { width, height } => write!(
                f,
                "a map of {width}x{height} is not possible: sides go from 1 to {}, with {} cells at most",
                Map::MAX_SIDE,
                Map::MAX_CELLS
            ),
            Self::Outside { cell, last } => {
                write!(f, "{cell} is outside the map, which goes from 0,0 to {last}")
            }
            Self::Blocked(cell) => write!(f, "{cell} is blocked"),
        }
    }
}

impl std::error::Error for MapError {}

/// A rectangle of [`Terrain`], with the steps from each cell worked out. Clones share the cells.
///
/// ```
/// use statewalk::puzzles::grid::{Cell, Map, Terrain};
///
/// let map = Map::new(8, 8, |cell| if cell.x() == 3 { Terrain::Wall } else { Terrain::Ground })?;
/// assert_eq!(map.terrain(Cell::new(3, 7)), Some(Terrain::Wall));
/// assert_eq!(map.terrain(Cell::new(3, 8)), None);
/// # Ok::<(), statewalk::puzzles::grid::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    width: usize,
    height: usize,
    neighbours: Neighbours,
    terrain: Arc<[Terrain]>,
    /// The steps that leave each cell. Each can be taken back.
    exits: Arc<[Compass]>,
    pub(super) metric: Metric,
}

impl Map {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 1 << 15;
    /// The most cells, as on a map of 4096x4096.
    pub const MAX_CELLS: usize = 1 << 24;

    /// The map with eight directions on which `terrain` says what covers each cell, row by row.
    ///
    /// # Errors
    /// [`MapError::Size`], before `terrain` is asked anything.
    pub fn new(
        width: usize,
        height: usize,
        terrain: impl FnMut(Cell) -> Terrain,
    ) -> Result<Self, MapError> {
        Self::check_size(width, height)?;
        let terrain: Vec<Terrain> = cells(width, height).map(terrain).collect();
        Ok(Self::of_terrain(width, terrain.into(), Neighbours::Eight))
    }

    pub(super) fn check_size(width: usize, height: usize) -> Result<(), MapError> {
        let sides = 1..=Self::MAX_SIDE;
        let fits =
            sides.contains(&width) && sides.contains(&height) && width * height <= Self::MAX_CELLS;
        fits.then_some(()).ok_or(MapError::Size { width, height })
    }

    #[inline]
    pub(super) fn of_terrain(
        width: usize,
        terrain: Arc<[Terrain]>,
        neighbours: Neighbours,
    ) -> Self {
        let height = terrain.len() / width;
        let open = terrain.iter().filter(|&&it| it != Terrain::Wall).count();
        let (ways, metric) = match neighbours {
            Neighbours::Four => (Compass::STRAIGHT, Metric::TAXICAB),
            // A path enters no cell twice, and an estimate adds no more steps than a side has.
            Neighbours::Eight => (Compass::ALL, Metric::octile(open + width.max(height))),
        };
        let exits = exits(&terrain, width, ways).into();
        Self { width, height, neighbours, terrain, exits, metric }
    }

    /// The same terrain with other steps.
    #[must_use]
    #[inline]
    pub fn with_neighbours(self, neighbours: Neighbours) -> Self {
        if neighbours == self.neighbours {
            return self;
        }
        Self::of_terrain(self.width, self.terrain, neighbours)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Which neighbours one step reaches.
    pub fn neighbours(&self) -> Neighbours {
        self.neighbours
    }

    /// What covers `cell`, or `None` outside the map.
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        let inside = usize::from(cell.x()) < self.width && usize::from(cell.y()) < self.height;
        inside.then(|| self.terrain[self.index(cell)])
    }

    /// The cost that engines count for one straight step: 1 with four directions, and 2378 with
    /// eight, or less where a path on a large map might overflow that.
    pub fn unit(&self) -> u32 {
        self.metric.step(Direction::North)
    }

    /// Checks that a route may begin or end at `cell`.
    pub(super) fn check_end(&self, cell: Cell) -> Result<Cell, MapError> {
        let last = Cell::new(self.width as u16 - 1, self.height as u16 - 1);
        match self.terrain(cell) {
            None => Err(MapError::Outside { cell, last }),
            Some(Terrain::Wall) => Err(MapError::Blocked(cell)),
            Some(_) => Ok(cell),
        }
    }

    pub(super) fn area(&self) -> usize {
        self.terrain.len()
    }

    pub(super) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        cells(self.width, self.height)
    }

    #[inline(always)]
    pub(super) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y()) * self.width + usize::from(cell.x())
    }

    #[inline(always)]
    pub(super) fn exits(&self, cell: Cell) -> Compass {
        self.exits[self.index(cell)]
    }
}

fn cells(width: usize, height: usize) -> impl DoubleEndedIterator<Item = Cell> {
    (0..height as u16).flat_map(move |y| (0..width as u16).map(move |x| Cell::new(x, y)))
}

/// The steps among `ways` that leave each cell.
#[inline]
fn exits(terrain: &[Terrain], width: usize, ways: Compass) -> Vec<Compass> {
    let mut exits = Vec::with_capacity(terrain.len());
    // Three rows at a time, with walls all round so that the edge needs no care.
    let mut window = [(); 3].map(|()| vec![Terrain::Wall; width + 2]);
    window[2][1..=width].copy_from_slice(&terrain[..width]);
    let wall = vec![Terrain::Wall; width];
    for next_row in terrain.chunks(width).skip(1).chain([&wall[..]]) {
        window.rotate_left(1);
        window[2][1..=width].copy_from_slice(next_row);
        let [above, row, below] = window.each_ref().map(|row| row.array_windows());
        exits.extend(above.zip(row).zip(below).map(
            |((&[nw, n, ne], &[w, here, e]), &[sw, s, se])| {
                let around = [n, e, s, w, ne, se, sw, nw].into_iter();
                let open = around.rfold(0, |bits, next| bits << 1 | u8::from(here.leads_to(next)));
                Compass(open & ways.0).without_corner_cuts()
            },
        ));
    }
    exits
}
