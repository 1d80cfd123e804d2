//! The shortest way between two cells, one step at a time.

use super::cell::Compass;
use super::{Cell, Direction, Map, MapError, Neighbours};
use crate::{DenseIndex, SearchProblem};

/// The shortest way from one cell of a [`Map`] to another.
///
/// Costs are whole numbers, [`Map::unit`] to a straight step; [`length`](super::length) gives a
/// path's true length.
#[derive(Clone, Debug)]
pub struct Route {
    map: Map,
    from: Cell,
    to: Cell,
}

impl Route {
    /// The route on `map` between these cells. It shares the map's cells, so it is cheap to make.
    ///
    /// # Errors
    /// If either cell is outside the map or a wall.
    pub fn new(map: &Map, from: Cell, to: Cell) -> Result<Self, MapError> {
        Ok(Self { from: map.check_end(from)?, to: map.check_end(to)?, map: map.clone() })
    }

    /// The map that it crosses.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Where it begins.
    pub fn start(&self) -> Cell {
        self.from
    }

    /// Where it ends.
    pub fn goal(&self) -> Cell {
        self.to
    }

    /// The cells one step from `cell`, each with the step's cost. Unlike `successors`, the iterator
    /// does not borrow the cell.
    ///
    /// # Panics
    /// It may, if `cell` is outside the map.
    #[inline(always)]
    pub fn steps(&self, cell: Cell) -> impl Iterator<Item = (Cell, u32)> + use<> {
        let metric = self.map.metric;
        self.map.exits(cell).iter().map(move |way| (cell.go(way, 1), metric.step(way)))
    }
}

impl SearchProblem for Route {
    type State = Cell;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        [self.from]
    }

    #[inline(always)]
    fn successors(&self, &cell: &Cell) -> impl IntoIterator<Item = (Direction, Cell)> {
        Steps { cell, ways: self.map.exits(cell) }
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.to
    }

    #[inline(always)]
    fn cost(&self, _: &Cell, direction: &Direction, _: &Cell) -> u32 {
        self.map.metric.step(*direction)
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Cell) -> u32 {
        self.map.metric.between(*cell, self.to)
    }

    fn dense_index(&self) -> Option<impl DenseIndex<Cell>> {
        let width = self.map.width();
        let index = move |cell: &Cell| usize::from(cell.y()) * width + usize::from(cell.x());
        Some((self.map.area(), index))
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Cell, Cost = u32>> {
        Some(Self { map: self.map.reversed(), from: self.to, to: self.from })
    }

    fn max_step_cost(&self) -> Option<u32> {
        Some(self.map.metric.step(match self.map.neighbours() {
            Neighbours::Four => Direction::North,
            Neighbours::Eight => Direction::NorthEast,
        }))
    }
}

/// The steps from one cell, clockwise from north.
struct Steps {
    cell: Cell,
    ways: Compass,
}

impl Iterator for Steps {
    type Item = (Direction, Cell);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.ways.take().map(|way| (way, self.cell.go(way, 1)))
    }

    /// Spelled out, so that each direction's offset and cost are constants in the engine's loop.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, mut folded: B, mut add: F) -> B {
        macro_rules! each {
            ($($way:ident: $across:literal, $down:literal;)*) => {$(
                if self.ways.has(Direction::$way) {
                    folded = add(folded, (Direction::$way, self.cell.shifted($across, $down)));
                }
            )*};
        }
        each! {
            North: 0, -1; NorthEast: 1, -1; East: 1, 0; SouthEast: 1, 1;
            South: 0, 1; SouthWest: -1, 1; West: -1, 0; NorthWest: -1, -1;
        }
        folded
    }
}
