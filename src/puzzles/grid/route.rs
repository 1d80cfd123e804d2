//! The shortest way between two cells, one step at a time.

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

    /// The route between two cells of `map`. It is unsolvable if either is a wall.
    pub(super) fn on_any_terrain(map: &Map, from: Cell, to: Cell) -> Self {
        Self { map: map.clone(), from, to }
    }

    /// The same route from its goal to its start.
    pub(super) fn backward(&self) -> Self {
        Self::on_any_terrain(&self.map, self.to, self.from)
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
    pub fn steps(&self, cell: Cell) -> impl Iterator<Item = (Cell, u32)> {
        let metric = &self.map.metric;
        self.map.exits(cell).iter().map(move |way| (cell.go(way, 1), metric.step(way)))
    }
}

impl SearchProblem for Route {
    type State = Cell;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        // Only a scenario can have a blocked end.
        self.map.check_end(self.to).and(self.map.check_end(self.from)).ok()
    }

    #[inline(always)]
    fn successors(&self, &cell: &Cell) -> impl IntoIterator<Item = (Direction, Cell)> {
        self.map.exits(cell).iter().map(move |way| (way, cell.go(way, 1)))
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
        // Rows a power of two apart would compete for the same few places in the cache.
        let stride = self.map.width() + if self.map.width().is_multiple_of(64) { 8 } else { 0 };
        let index = move |cell: &Cell| usize::from(cell.y()) * stride + usize::from(cell.x());
        let cell = move |index: usize| Cell::new((index % stride) as u16, (index / stride) as u16);
        Some((stride * self.map.height(), index, cell))
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Cell, Cost = u32>> {
        Some(self.backward())
    }

    fn max_step_cost(&self) -> Option<u32> {
        Some(self.map.metric.step(match self.map.neighbours() {
            Neighbours::Four => Direction::North,
            Neighbours::Eight => Direction::NorthEast,
        }))
    }
}
