//! The `grid` command.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::cli::{AnyInstance, Arg, Call, Failure, Instance, Instances, Puzzle};
use crate::compare::Picture;
use crate::puzzles::grid::{
    Cell, JumpPoint, JumpRoute, JumpTable, Map, Neighbours, Route, Scenario, Terrain, length,
};
use crate::{Interrupt, SharedProblem};

/// The most columns and rows that text output draws.
const DRAWN: [u16; 2] = [120, 60];
/// The cells drawn around a path on a map that is too large to draw whole.
const MARGIN: u16 = 4;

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
            Arg::option("from", "X,Y", "The start, counted from 0,0 at the top left"),
            Arg::option("to", "X,Y", "The goal"),
            Arg::option("scen", "FILE", "A MovingAI scenario file, in place of --from and --to"),
            Arg::option("directions", "N", "The ways to step").choices(&["4", "8"]).default("8"),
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
        if !matches!(
            ["scen", "from", "to"].map(|it| call.has(it)),
            [true, false, false] | [false, true, true]
        ) {
            return Err("give either --from X,Y and --to X,Y, or --scen FILE".into());
        }
        let neighbours = if is_four { Neighbours::Four } else { Neighbours::Eight };
        let map = Map::parse(&call.source("map")?)?.with_neighbours(neighbours);
        let jobs = jobs(call, &map)?;
        let table = call.has("jump").then(|| JumpTable::new(&map, &call.limits()));
        if let Some(Ok(table)) = &table {
            call.reserve(table.heap_bytes());
        }
        Ok(Instances::lazy(jobs, move |job| job.instance(table.as_ref())))
    }
}

fn jobs(call: &Call, map: &Map) -> Result<Vec<Job>, Failure> {
    if call.has("scen") {
        let job = |Scenario { route, length, .. }| Job { route, listed_length: Some(length) };
        return Ok(Scenario::parse_all(&call.source("scen")?, map)?.into_iter().map(job).collect());
    }
    let end = |name| Ok::<_, Failure>(Cell::parse(call.required(name)?.whole(), map)?);
    Ok(vec![Job { route: Route::new(map, end("from")?, end("to")?)?, listed_length: None }])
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
    ) -> Result<AnyInstance, Failure> {
        Ok(match table {
            None => self.present(self.route.clone(), |&cell| cell, <[Cell]>::to_vec),
            Some(Ok(table)) => {
                let jumps = JumpRoute::new(table, self.route.start(), self.route.goal())?;
                self.present(jumps, |point: &JumpPoint| point.cell(), JumpRoute::cells)
            }
            Some(Err(why)) => AnyInstance::interrupted(self.name(), why.clone()),
        })
    }

    fn present<P: SharedProblem<State: Display> + 'static>(
        &self,
        problem: P,
        cell: fn(&P::State) -> Cell,
        path: fn(&[P::State]) -> Vec<Cell>,
    ) -> AnyInstance {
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
        .into()
    }
}

fn picture<'p, S: 'p>(route: &Route, cell: fn(&S) -> Cell) -> Picture<'p, S> {
    let (map, place) = (route.map().clone(), |cell: Cell| (cell.x().into(), cell.y().into()));
    // Water is as good as a wall to a search that begins ashore.
    let open = [map.terrain(route.start()), Some(Terrain::Ground)];
    Picture::board(map.width(), map.height(), move |state| place(cell(state)))
        .targets([place(route.goal())])
        .walls(move |x, y| !open.contains(&map.terrain(Cell::new(x as u16, y as u16))))
}

/// The map with the path on it, or only the path's corners if it is too large to draw.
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
