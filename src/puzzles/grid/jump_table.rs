//! Where a shortest path may turn, and where each such place leads. Worked out once for a map.
//!
//! Among equally short paths it is enough to try those that take their diagonal steps first. Such
//! a path runs diagonally, then straight, and turns only just past the end of a wall. Those places
//! are the jump points of Harabor and Grastien. The table is the graph of them, so a search visits
//! nothing in between.
//!
//! Water is a wall to a path on ground, and ground to a path on water, so one rule serves both.

use std::sync::Arc;

use super::cell::Compass;
use super::{Cell, Direction, JumpPoint, Map, Neighbours};
use crate::{Budget, Error, Interrupt, Limits, Stop};

/// The jump points of a [`Map`] and the jumps between them, for any number of
/// [`JumpRoute`](super::JumpRoute)s. Clones share the table.
#[derive(Clone, Debug)]
pub struct JumpTable(pub(super) Arc<Table>);

#[derive(Debug)]
pub(super) struct Table {
    pub(super) map: Map,
    marks: Vec<Mark>,
    pub(super) points: Vec<Jumps>,
    pub(super) targets: Vec<JumpPoint>,
}

/// What the table knows of one cell.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The steps to the next jump point in each straight direction, or 0 if a wall comes first.
    ahead: [u16; 4],
    /// The ways in which a path may go on from here. If there are any, it is a jump point.
    turns: Compass,
    /// Its number, if it is a jump point.
    number: u32,
}

/// The jumps from one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jumps {
    /// Where they begin and end in a list of targets.
    pub(super) targets: [u32; 2],
    /// The steps that they cover in each diagonal direction.
    pub(super) diagonals: [u16; 4],
}

impl JumpTable {
    /// Works out the table, in time and memory proportional to the map's area.
    ///
    /// # Errors
    /// If the map has only four directions, or the time or the memory of `limits` runs out, or
    /// they are cancelled.
    #[inline]
    pub fn new(map: &Map, limits: &Limits) -> Result<Self, Interrupt> {
        if map.neighbours() != Neighbours::Eight {
            return Err(Error::Invalid("jump points need eight directions".into()).into());
        }
        let budget = &mut Budget::new(limits);
        let (marks, points, targets) = (Vec::new(), Vec::new(), Vec::new());
        let mut table = Table { map: map.clone(), marks, points, targets };
        table.mark(budget)?;
        table.link(budget)?;
        Ok(Self(Arc::new(table)))
    }

    /// The map that it describes.
    pub fn map(&self) -> &Map {
        &self.0.map
    }

    /// The memory that it holds, apart from the map.
    pub fn heap_bytes(&self) -> usize {
        let Table { marks, points, targets, .. } = &*self.0;
        size_of_val(&marks[..]) + size_of_val(&points[..]) + size_of_val(&targets[..])
    }
}

/// Looks at the clock at the start of each row.
fn poll(budget: &Budget, cell: Cell) -> Result<(), Stop> {
    if cell.x() == 0 { budget.poll() } else { Ok(()) }
}

/// Makes room for `more` items, if the limits allow.
fn make_room<T>(items: &mut Vec<T>, more: usize, budget: &mut Budget) -> Result<(), Stop> {
    let before = items.capacity();
    if items.len() + more > before {
        let capacity = (items.len() + more).max(before + before / 4);
        budget.reserve((capacity - before) * size_of::<T>())?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| Stop::Memory)?;
    }
    Ok(())
}

impl Table {
    /// Finds the jump points, and how far each cell is from them.
    #[inline]
    fn mark(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        make_room(&mut self.marks, self.map.area(), budget)?;
        // Each sweep comes to a cell after the cells that it looks at.
        for cell in self.map.cells() {
            poll(budget, cell)?;
            self.marks.push(Mark::default());
            self.look_ahead(cell, Direction::North);
            self.look_ahead(cell, Direction::West);
        }
        for cell in self.map.cells().rev() {
            poll(budget, cell)?;
            self.look_ahead(cell, Direction::South);
            self.look_ahead(cell, Direction::East);
        }
        Ok(())
    }

    /// Takes one straight step from `cell`, and sees whether it passes the end of a wall.
    #[inline]
    fn look_ahead(&mut self, cell: Cell, heading: Direction) {
        let before = self.map.exits(cell);
        if !before.has(heading) {
            return;
        }
        let after = self.map.exits(cell.go(heading, 1));
        let next = self.mark_mut(cell.go(heading, 1));
        let beyond = next.ahead[heading.quarter()];
        let mut steps = if beyond == 0 { 0 } else { beyond + 1 };
        for hand in [-1, 1] {
            let side = heading.turned(2 * hand);
            if after.has(side) && !before.has(side) {
                steps = 1;
                for way in [heading, heading.turned(hand), side] {
                    next.turns.add(way);
                }
            }
        }
        self.mark_mut(cell).ahead[heading.quarter()] = steps;
    }

    /// Numbers the jump points, and lists the jumps from each.
    #[inline]
    fn link(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut count = 0;
        for mark in self.marks.iter_mut().filter(|mark| mark.turns != Compass::default()) {
            mark.number = count;
            count += 1;
        }
        make_room(&mut self.points, count as usize, budget)?;
        // A diagonal run yields two targets a step, and one where it ends.
        let most_targets = 8 * self.map.width().min(self.map.height()) + 8;
        let mut targets = Vec::new();
        for cell in self.map.cells() {
            poll(budget, cell)?;
            let turns = self.mark_of(cell).turns;
            if turns != Compass::default() {
                make_room(&mut targets, most_targets, budget)?;
                let jumps = self.jump(cell, turns, &mut targets);
                self.points.push(jumps);
            }
        }
        self.targets = targets;
        Ok(())
    }

    /// Adds to `targets` the jump points that are next from `origin` in these directions.
    pub(super) fn jump(&self, origin: Cell, ways: Compass, targets: &mut Vec<JumpPoint>) -> Jumps {
        let (first, mut diagonals) = (targets.len() as u32, [0; 4]);
        for way in Compass(ways.0 & self.map.exits(origin).0).iter() {
            if way.is_diagonal() {
                diagonals[way.quarter()] = self.run_diagonally(origin, way, targets);
            } else {
                targets.extend(self.run_straight(origin, way));
            }
        }
        Jumps { targets: [first, targets.len() as u32], diagonals }
    }

    fn run_straight(&self, cell: Cell, way: Direction) -> Option<JumpPoint> {
        let steps = self.mark_of(cell).ahead[way.quarter()];
        (steps != 0).then(|| self.point(cell.go(way, steps)))
    }

    /// Looks straight ahead both ways after each step, and returns the number of steps.
    fn run_diagonally(&self, mut cell: Cell, way: Direction, targets: &mut Vec<JumpPoint>) -> u16 {
        let mut steps = 0;
        while self.map.exits(cell).has(way) {
            (cell, steps) = (cell.go(way, 1), steps + 1);
            // That point makes the rest of this run itself. So no two runs overlap, and the table
            // stays linear in the area.
            if self.mark_of(cell).turns.has(way) {
                targets.push(self.point(cell));
                break;
            }
            targets.extend(self.run_straight(cell, way.turned(-1)));
            targets.extend(self.run_straight(cell, way.turned(1)));
        }
        steps
    }

    fn point(&self, cell: Cell) -> JumpPoint {
        JumpPoint { number: self.mark_of(cell).number, cell }
    }

    fn mark_of(&self, cell: Cell) -> &Mark {
        &self.marks[self.map.index(cell)]
    }

    fn mark_mut(&mut self, cell: Cell) -> &mut Mark {
        &mut self.marks[self.map.index(cell)]
    }
}
