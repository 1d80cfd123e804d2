//! The cheapest way over cells that differ in cost.

use std::sync::Arc;

use super::{Cell, Direction, Route, length};
use crate::{DenseIndex, SearchProblem};

/// A [`Route`] on which a step costs its length times the cost of the cell that it enters.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::puzzles::grid::{Cell, Map, Neighbours, Route, Terrain, WeightedRoute};
///
/// let map = Map::new(3, 2, |_| Terrain::Ground)?.with_neighbours(Neighbours::Four);
/// let route = Route::new(&map, Cell::new(0, 0), Cell::new(2, 0))?;
/// let route = WeightedRoute::new(route, [1, 9, 1, 1, 2, 1].into());
/// let report = AStar::default().solve(&route);
/// assert_eq!(route.true_cost(report.solution().unwrap().states()), 5.0);
/// # Ok::<(), statewalk::puzzles::grid::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WeightedRoute {
    route: Route,
    costs: Arc<[u8]>,
    /// The least and the greatest of `costs`.
    range: [u8; 2],
    /// A step that is turned round pays for the cell that it leaves.
    is_reversed: bool,
}

impl WeightedRoute {
    /// The route with these costs, row by row.
    ///
    /// # Panics
    /// Unless there is one for each cell of the map.
    pub fn new(route: Route, costs: Arc<[u8]>) -> Self {
        assert_eq!(costs.len(), route.map().area(), "each cell has one cost");
        let range =
            costs.iter().fold([u8::MAX, 0], |[least, most], &it| [least.min(it), most.max(it)]);
        Self { route, costs, range, is_reversed: false }
    }

    /// The cost of a path that lists every cell, where a diagonal step counts the square root of 2.
    pub fn true_cost(&self, path: &[Cell]) -> f64 {
        let step = |step: &[Cell; 2]| length(step) * self.cost_of(step[1]) as f64;
        path.array_windows().map(step).fold(0.0, |sum, cost| sum + cost)
    }

    #[inline(always)]
    fn cost_of(&self, cell: Cell) -> u64 {
        self.costs[self.route.map().index(cell)].into()
    }
}

impl SearchProblem for WeightedRoute {
    type State = Cell;
    type Action = Direction;
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.route.starts()
    }

    #[inline(always)]
    fn successors(&self, cell: &Cell) -> impl IntoIterator<Item = (Direction, Cell)> {
        self.route.successors(cell)
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.route.is_goal(cell)
    }

    #[inline(always)]
    fn cost(&self, from: &Cell, direction: &Direction, to: &Cell) -> u64 {
        let entered = if self.is_reversed { from } else { to };
        u64::from(self.route.cost(from, direction, to)) * self.cost_of(*entered)
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Cell) -> u64 {
        u64::from(self.route.heuristic(cell)) * u64::from(self.range[0])
    }

    fn dense_index(&self) -> Option<impl DenseIndex<Cell>> {
        self.route.dense_index()
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Cell, Cost = u64>> {
        Some(Self { route: self.route.backward(), is_reversed: !self.is_reversed, ..self.clone() })
    }

    fn max_step_cost(&self) -> Option<u64> {
        Some(u64::from(self.route.max_step_cost()?) * u64::from(self.range[1]))
    }
}
