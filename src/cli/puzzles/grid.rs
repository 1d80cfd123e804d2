//! The `grid` command.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::cli::{AnyInstance, Arg, Call, Failure, Instance, Instances, Puzzle};
use crate::compare::Picture;
use crate::puzzles::grid::{
    Cell, JumpPoint, JumpRoute, JumpTable, Map, Maze, Neighbours, Reader, Route, Scenario, Terrain,
    WeightedRoute, length,
};
use crate::{Interrupt, SharedProblem};

/// The most columns and rows that text output draws.
const DRAWN: [u16; 2] = [120, 60];
/// The cells drawn around a path on a map that is too large to draw whole.
const MARGIN: u16 = 4;

const ENDS: &str = "give either --from X,Y and --to X,Y, or --scen FILE";

pub(super) struct Grid;

impl Puzzle for Grid {
    fn name(&self) -> &'static str {
        "grid"
    }

    fn about(&self) -> &'static str {
        "Shortest paths on MovingAI maps and plain mazes, of up to 16,777,216 cells"
    }

    fn example(&self) -> &'static str {
        "arena.map --from 1,11 --to 40,30"
    }

    fn arguments(&self) -> Vec<Arg> {
        let jump = "Searches by jump points: as short a path, with far fewer expansions";
        vec![
            Arg::positional("map", "A MovingAI map, or a maze of # and .; - is standard input")
                .optional(),
            Arg::option(
                "from",
                "X,Y",
                "The start, from 0,0 at the top left; by default the S or A",
            ),
            Arg::option("to", "X,Y", "The goal; by default the E, G or B"),
            Arg::option("scen", "FILE", "A MovingAI scenario file, in place of --from and --to"),
            Arg::option("directions", "N", "The ways to step").choices(&["4", "8"]).default("8"),
            Arg::option("wall", "SYMBOLS", "These are walls, and all else is open"),
            Arg::flag("digit-costs", "A digit is the cost of entering its cell"),
            // Jumps skip all but a few of the equally short paths, so they cannot count them.
            Arg::flag("jump", jump).only_for(&["solve", "compare", "trace", "check"]),
        ]
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let is_four = call.required("directions")?.text() == "4";
        if is_four && call.has("jump") {
            return Err("--jump needs eight directions".into());
        }
        if call.has("digit-costs") && call.has("jump") {
            return Err("--jump needs cells of equal cost, so it can't have --digit-costs".into());
        }
        if call.has("scen") && (call.has("from") || call.has("to")) {
            return Err(ENDS.into());
        }
        let mut reader = Reader::default().digit_costs(call.has("digit-costs"));
        if let Some(walls) = call.value("wall") {
            reader = reader.walls(walls.text());
        }
        let mut maze = reader.read(&call.source("map")?)?;
        maze.map =
            maze.map.with_neighbours(if is_four { Neighbours::Four } else { Neighbours::Eight });
        let jobs = jobs(call, &maze)?;
        let Maze { map, costs, .. } = maze;
        let table = call.has("jump").then(|| JumpTable::new(&map, &call.limits()));
        if let Some(Ok(table)) = &table {
            call.reserve(table.heap_bytes());
        }
        Ok(Instances::lazy(jobs, move |job| job.instance(table.as_ref(), costs.as_ref())))
    }
}

#[inline]
fn jobs(call: &Call, maze: &Maze) -> Result<Vec<Job>, Failure> {
    let map = &maze.map;
    if call.has("scen") {
        let job = |Scenario { route, length, .. }| Job { route, listed_length: Some(length) };
        return Ok(Scenario::parse_all(&call.source("scen")?, map)?.into_iter().map(job).collect());
    }
    let end = |name, marked: Option<Cell>, marks| match call.value(name) {
        Some(given) => Ok(Cell::parse(given.whole(), map)?),
        None => {
            marked.ok_or_else(|| Failure::from(format!("the map has no single {marks}; {ENDS}")))
        }
    };
    let (from, to) = (end("from", maze.start, "S or A")?, end("to", maze.goal, "E, G or B")?);
    Ok(vec![Job { route: Route::new(map, from, to)?, listed_length: None }])
}

/// One route to find.
struct Job {
    route: Route,
    /// What its scenario says of it, if it comes from one.
    listed_length: Option<f64>,
}

impl Job {
    fn name(&self) -> String {
        format!("{} to {}", self.route.start(), self.route.goal())
    }

    #[inline]
    fn instance(
        self,
        table: Option<&Result<JumpTable, Interrupt>>,
        costs: Option<&Arc<[u8]>>,
    ) -> Result<AnyInstance, Failure> {
        let (start, goal) = (self.route.start(), self.route.goal());
        let is_wall = |&cell: &Cell| self.route.map().terrain(cell) == Some(Terrain::Wall);
        let plain = || self.present(self.route.clone(), |&cell| cell, <[Cell]>::to_vec);
        Ok(match ([start, goal].into_iter().find(is_wall), table, costs) {
            (Some(wall), ..) => plain().unsolvable(format!("{wall} is blocked")).into(),
            (_, Some(Ok(table)), _) => {
                let jumps = JumpRoute::new(table, start, goal)?;
                self.present(jumps, |point: &JumpPoint| point.cell(), JumpRoute::cells).into()
            }
            (_, Some(Err(why)), _) => AnyInstance::interrupted(self.name(), why.clone()),
            (.., Some(costs)) => {
                let route = WeightedRoute::new(self.route.clone(), Arc::clone(costs));
                let instance = self.present(route, |&cell| cell, <[Cell]>::to_vec);
                instance.true_cost(|route, found| route.true_cost(found.states())).into()
            }
            _ => plain().into(),
        })
    }

    fn present<P: SharedProblem<State: Display> + 'static>(
        &self,
        problem: P,
        cell: fn(&P::State) -> Cell,
        path: fn(&[P::State]) -> Vec<Cell>,
    ) -> Instance<P> {
        let (map, route) = (self.route.map().clone(), self.route.clone());
        let instance = Instance::path(problem, |_, state| state.to_string())
            .named(self.name())
            .true_cost(move |_, found| length(&path(found.states())))
            .cost_scale(route.map().unit().into())
            .full_path(move |_, found| path(found.states()).iter().map(Cell::to_string).collect())
            .picture(move |_| picture(&route, cell));
        match self.listed_length {
            None => instance.draw(move |_, found| draw(&map, &path(found.states()))),
            // A file has hundreds, so each gets only its corners.
            Some(listed) => instance.draw(move |_, found| corners(&path(found.states()))).details(
                move |_, _, reply| {
                    reply.field("scenario_length", listed);
                    Ok(())
                },
            ),
        }
    }
}

fn picture<'p, S: 'p>(route: &Route, cell: fn(&S) -> Cell) -> Picture<'p, S> {
    let (map, place) = (route.map().clone(), |cell: Cell| (cell.x().into(), cell.y().into()));
    // Water is as good as a wall to a search that begins ashore, and ground to one that does not.
    let begins_afloat = map.terrain(route.start()) == Some(Terrain::Water);
    let open = Some(if begins_afloat { Terrain::Water } else { Terrain::Ground });
    Picture::board(map.width(), map.height(), move |state| place(cell(state)))
        .targets([place(route.goal())])
        .walls(move |x, y| map.terrain(Cell::new(x as u16, y as u16)) != open)
}

/// The map with the path on it, or only the path's corners if it is too large to draw.
#[inline]
fn draw(map: &Map, path: &[Cell]) -> String {
    let columns = drawn_part(path.iter().map(|cell| cell.x()), map.width(), DRAWN[0]);
    let rows = drawn_part(path.iter().map(|cell| cell.y()), map.height(), DRAWN[1]);
    let (Some(columns), Some(rows)) = (columns, rows) else { return corners(path) };
    let on_path: HashSet<_> = path.iter().copied().collect();
    let symbol = |cell| match map.terrain(cell) {
        _ if cell == path[0] => 'S',
        _ if cell == path[path.len() - 1] => 'G',
        _ if on_path.contains(&cell) => '*',
        Some(Terrain::Ground) => '.',
        Some(Terrain::Water) => '~',
        _ => '#',
    };
    let row = |y| columns.clone().map(move |x| symbol(Cell::new(x, y))).chain(['\n']);
    rows.flat_map(row).collect::<String>() + &corners(path)
}

/// The whole of a side if it is no longer than `most`, or else the part round the path if that is.
fn drawn_part(
    path: impl Iterator<Item = u16> + Clone,
    side: usize,
    most: u16,
) -> Option<RangeInclusive<u16>> {
    let last = (side - 1) as u16;
    let near = path.clone().min()?.saturating_sub(MARGIN)..=last.min(path.max()? + MARGIN);
    [0..=last, near].into_iter().find(|part| part.len() <= most.into())
}

/// The ends of a path, and the cells at which it turns.
fn corners(path: &[Cell]) -> String {
    let is_straight =
        |&[a, b, c]: &[Cell; 3]| a.x() + c.x() == 2 * b.x() && a.y() + c.y() == 2 * b.y();
    let turns = path.array_windows().filter(|cells| !is_straight(cells)).map(|[_, turn, _]| turn);
    let corners = path.first().into_iter().chain(turns).chain(path[1..].last());
    corners.map(Cell::to_string).collect::<Vec<_>>().join(" -> ")
}
