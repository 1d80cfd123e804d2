//! The shortest way between two cells, one jump at a time.

use std::{fmt, slice};

use super::cell::Compass;
use super::jump_table::Jumps;
use super::metric::Metric;
use super::{Cell, Direction, JumpTable, Map, MapError};
use crate::{DenseIndex, SearchProblem};

/// A cell at which a [`JumpRoute`] may turn. It prints as that cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JumpPoint {
    pub(super) number: u32,
    pub(super) cell: Cell,
}

impl JumpPoint {
    /// Where it lies.
    pub fn cell(self) -> Cell {
        self.cell
    }
}

impl fmt::Display for JumpPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(f)
    }
}

/// A [`Route`](super::Route) whose steps are jumps over all the cells at which no shortest path
/// needs to turn. Its least cost is the same, and engines find it with far fewer expansions.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::puzzles::grid::{Cell, JumpRoute, JumpTable, Map, Terrain, length};
///
/// let is_wall = |cell: Cell| cell.x() == 50 && cell.y() > 0;
/// let map = Map::new(100, 2, |it| if is_wall(it) { Terrain::Wall } else { Terrain::Ground })?;
/// let table = JumpTable::new(&map, &Limits::default())?;
///
/// let route = JumpRoute::new(&table, Cell::new(0, 1), Cell::new(99, 1))?;
/// let report = AStar::default().solve(&route);
/// let path = JumpRoute::cells(report.solution().unwrap().states());
/// assert_eq!((path.len(), length(&path).round()), (100, 100.0));
/// assert!(report.stats.expanded < 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct JumpRoute {
    table: JumpTable,
    metric: Metric,
    /// The ends are numbered after the table's points.
    start: JumpPoint,
    goal: JumpPoint,
    first_jumps: Jumps,
    first_targets: Vec<JumpPoint>,
    /// How far a straight run in each direction may be that ends at the goal.
    approaches: [u16; 4],
}

impl JumpRoute {
    /// The route between these cells on the map of `table`, which it shares.
    ///
    /// # Errors
    /// If either cell is outside the map or a wall.
    pub fn new(table: &JumpTable, from: Cell, to: Cell) -> Result<Self, MapError> {
        let (map, count) = (table.map(), table.0.points.len() as u32);
        let start = JumpPoint { number: count, cell: map.check_end(from)? };
        let goal = JumpPoint { number: count + 1, cell: map.check_end(to)? };
        let mut first_targets = Vec::with_capacity(32);
        let first_jumps = table.0.jump(from, Compass::ALL, &mut first_targets);
        let mut approaches = [0; 4];
        for way in Compass::STRAIGHT.iter() {
            let (back, steps) = (way.turned(4), &mut approaches[way.quarter()]);
            while map.exits(to.go(back, *steps)).has(back) {
                *steps += 1;
            }
        }
        let (table, metric) = (table.clone(), map.metric);
        Ok(Self { table, metric, start, goal, first_jumps, first_targets, approaches })
    }

    /// The map that it crosses.
    pub fn map(&self) -> &Map {
        self.table.map()
    }

    /// Where it begins.
    pub fn start(&self) -> Cell {
        self.start.cell
    }

    /// Where it ends.
    pub fn goal(&self) -> Cell {
        self.goal.cell
    }

    /// Every cell of the path through `points`, which are the states of a solution.
    #[inline]
    pub fn cells(points: &[JumpPoint]) -> Vec<Cell> {
        let steps = points.array_windows().map(|[from, to]| {
            let (across, down) = apart(from.cell, to.cell);
            usize::from(across.max(down))
        });
        let mut path = Vec::with_capacity(1 + steps.sum::<usize>());
        path.extend(points.first().map(|point| point.cell));
        for [from, to] in points.array_windows() {
            let mut corner = from.cell;
            while let Some(way) = corner.toward(to.cell) {
                let (across, down) = apart(corner, to.cell);
                let steps = if way.is_diagonal() { across.min(down) } else { across.max(down) };
                path.extend((0..steps).map(|step| corner.go(way, step + 1)));
                corner = corner.go(way, steps);
            }
        }
        path
    }

    /// Whether one of these jumps from `cell` passes the goal, which no table can know in advance.
    #[inline(always)]
    fn passes_goal(&self, cell: Cell, jumps: &Jumps) -> bool {
        use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        let goal = self.goal.cell;
        let (across, down) = apart(cell, goal);
        let (east, south) = (usize::from(goal.x() > cell.x()), usize::from(goal.y() > cell.y()));
        let diagonal = [[NorthWest, NorthEast], [SouthWest, SouthEast]][south][east];
        across.min(down) <= jumps.diagonals[diagonal.quarter()] && {
            let straight = if across > down { [West, East][east] } else { [North, South][south] };
            across.abs_diff(down) <= self.approaches[straight.quarter()]
        }
    }
}

/// The columns and the rows between two cells.
#[inline(always)]
fn apart(from: Cell, to: Cell) -> (u16, u16) {
    (from.x().abs_diff(to.x()), from.y().abs_diff(to.y()))
}

impl SearchProblem for JumpRoute {
    type State = JumpPoint;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = JumpPoint> {
        [self.start]
    }

    #[inline(always)]
    fn successors(&self, point: &JumpPoint) -> impl IntoIterator<Item = ((), JumpPoint)> {
        let table = &*self.table.0;
        let (jumps, targets) = match table.points.get(point.number as usize) {
            Some(jumps) => (jumps, &table.targets),
            None => (&self.first_jumps, &self.first_targets),
        };
        let targets = if self.is_goal(point) {
            &[]
        } else if self.passes_goal(point.cell, jumps) {
            // It costs what the heuristic says, so no other jump can do better.
            slice::from_ref(&self.goal)
        } else {
            &targets[jumps.targets[0] as usize..jumps.targets[1] as usize]
        };
        targets.iter().map(|&target| ((), target))
    }

    #[inline(always)]
    fn is_goal(&self, point: &JumpPoint) -> bool {
        point.cell == self.goal.cell
    }

    #[inline(always)]
    fn cost(&self, from: &JumpPoint, (): &(), to: &JumpPoint) -> u32 {
        self.metric.between(from.cell, to.cell)
    }

    #[inline(always)]
    fn heuristic(&self, point: &JumpPoint) -> u32 {
        self.metric.between(point.cell, self.goal.cell)
    }

    fn dense_index(&self) -> Option<impl DenseIndex<JumpPoint>> {
        Some((self.goal.number as usize + 1, |point: &JumpPoint| point.number as usize))
    }
}
