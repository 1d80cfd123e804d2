//! The rules of Sokoban, and its `.xsb` files.

use std::collections::VecDeque;

use statewalk::SearchProblem;
use statewalk::text::{ParseError, Source, Span};

/// A floor cell, by its number. A level has at most 256.
type Cell = u8;

/// Column and row offsets, in the order of the letters that solutions are written in.
const STEPS: [(isize, isize); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];
const WALKS: [char; 4] = ['l', 'u', 'r', 'd'];
const PUSHES: [char; 4] = ['L', 'U', 'R', 'D'];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) player: Cell,
    /// Sorted, since one box is as good as another.
    pub(crate) boxes: Vec<Cell>,
}

pub(crate) struct Level {
    /// The floor beside each cell, in each direction.
    neighbours: Vec<[Option<Cell>; 4]>,
    goals: Vec<Cell>,
    /// For each cell, the fewest pushes that bring a lone box to a goal. `None` marks a dead end.
    pushes: Vec<Option<u32>>,
    pub(crate) start: Position,
}

impl Level {
    /// Every level of a file. Any line that is no row of a board sets two levels apart.
    pub(crate) fn parse_all(source: &Source) -> Result<Vec<Self>, ParseError> {
        let is_row = |line: &Span| {
            line.text().contains('#') && line.text().chars().all(|it| "#@+$*.-_ ".contains(it))
        };
        let lines: Vec<_> = source.raw_lines().collect();
        if !lines.iter().any(is_row) {
            return Err(source.error("there is no level"));
        }
        lines.split(|line| !is_row(line)).filter(|rows| !rows.is_empty()).map(Self::parse).collect()
    }

    fn parse(rows: &[Span]) -> Result<Self, ParseError> {
        let symbol = |(x, y): (usize, usize)| rows.get(y)?.text().trim_end().chars().nth(x);
        let count = |symbols| rows.iter().flat_map(|row| row.text().matches(symbols)).count();
        let player =
            rows.iter().zip(0_usize..).find_map(|(row, y)| Some((row.text().find(['@', '+'])?, y)));
        let Some(player) = player.filter(|_| count(&['@', '+'][..]) == 1) else {
            return Err(rows[0].error("a level needs one player"));
        };

        // Number the cells in the order that a flood from the player reaches them.
        let (mut floor, mut neighbours) = (vec![player], Vec::new());
        while let Some(&(x, y)) = floor.get(neighbours.len()) {
            let mut beside = [None; 4];
            for (slot, (dx, dy)) in beside.iter_mut().zip(STEPS) {
                let next = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                if symbol(next).ok_or_else(|| rows[y].error("the wall has a gap"))? != '#' {
                    let cell = floor.iter().position(|&it| it == next).unwrap_or(floor.len());
                    floor.extend((cell == floor.len()).then_some(next));
                    let too_large = |_| rows[0].error("the level has over 256 floor cells");
                    *slot = Some(Cell::try_from(cell).map_err(too_large)?);
                }
            }
            neighbours.push(beside);
        }

        let cells = |symbols: &str| -> Vec<Cell> {
            let has = |&cell: &usize| symbol(floor[cell]).is_some_and(|it| symbols.contains(it));
            (0..floor.len()).filter(has).map(|cell| cell as Cell).collect()
        };
        let (boxes, goals) = (cells("$*"), cells(".*+"));
        if boxes.len() != goals.len() || cells("$").len() != count(&['$'][..]) {
            return Err(rows[0].error("each box needs a goal, within the player's walls"));
        }
        let pushes = pushes_to_goals(&neighbours, &goals);
        Ok(Self { neighbours, goals, pushes, start: Position { player: 0, boxes } })
    }

    /// Each step of the player, as its letter, and where it leads.
    pub(crate) fn steps(&self, position: &Position) -> Vec<(char, Position)> {
        let beside = |cell: Cell, direction: usize| self.neighbours[usize::from(cell)][direction];
        let step = |direction| {
            let player = beside(position.player, direction)?;
            let Ok(pushed) = position.boxes.binary_search(&player) else {
                return Some((WALKS[direction], Position { player, ..position.clone() }));
            };
            let beyond = beside(player, direction).filter(|it| !position.boxes.contains(it))?;
            self.pushes[usize::from(beyond)]?;
            let mut boxes = position.boxes.clone();
            boxes[pushed] = beyond;
            boxes.sort_unstable();
            Some((PUSHES[direction], Position { player, boxes }))
        };
        (0..4).filter_map(step).collect()
    }
}

/// Pulls a box away from the goals, breadth first. A pull needs two cells of floor in a line.
fn pushes_to_goals(neighbours: &[[Option<Cell>; 4]], goals: &[Cell]) -> Vec<Option<u32>> {
    let mut pushes = vec![None; neighbours.len()];
    let mut queue: VecDeque<_> = goals.iter().map(|&goal| (usize::from(goal), 0)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        if pushes[cell].is_none() {
            pushes[cell] = Some(distance);
            queue.extend((0..4).filter_map(|direction| {
                let next = usize::from(neighbours[cell][direction]?);
                neighbours[next][direction].map(|_| (next, distance + 1))
            }));
        }
    }
    pushes
}

impl SearchProblem for Level {
    type State = Position;
    type Action = char;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.start.clone()]
    }
    fn successors(&self, position: &Position) -> impl IntoIterator<Item = (char, Position)> {
        self.steps(position)
    }
    fn is_goal(&self, position: &Position) -> bool {
        position.boxes == self.goals
    }
    /// Only pushes cost anything. `Bfs` ignores costs, and finds the fewest moves.
    fn cost(&self, _: &Position, step: &char, _: &Position) -> u32 {
        step.is_ascii_uppercase().into()
    }
    fn heuristic(&self, position: &Position) -> u32 {
        let pushes = position.boxes.iter().map(|&cell| self.pushes[usize::from(cell)]);
        pushes.sum::<Option<u32>>().unwrap_or(u32::MAX)
    }
}
