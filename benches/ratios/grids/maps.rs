//! Maps of the four kinds in the `MovingAI` sets, each with routes across it.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use statewalk::prelude::*;
use statewalk::puzzles::grid::{Cell, Map, Route, Scenario, Terrain};
use statewalk::text::Source;

use crate::data;

const SIDE: usize = 512;
pub(super) const ROUTES: usize = 20;

pub(super) struct Kind {
    pub(super) name: &'static str,
    file: &'static str,
    /// Which cells of a seeded map are walls, row by row.
    walls: fn(&mut Pcg64) -> Vec<bool>,
}

pub(super) const KINDS: [Kind; 4] = [
    Kind { name: "room", file: "16room_000.map", walls: rooms },
    Kind { name: "maze", file: "maze512-32-0.map", walls: maze },
    Kind { name: "game", file: "arena2.map", walls: boulders },
    Kind { name: "random", file: "random512-25-0.map", walls: gravel },
];

impl Kind {
    /// Routes of all lengths on one map. Each has a solution.
    pub(super) fn routes(&self) -> Vec<Route> {
        self.published().unwrap_or_else(|| self.seeded())
    }

    fn published(&self) -> Option<Vec<Route>> {
        let source = |name: &str| Some(Source::new(name, data::read(name)?));
        let map = Map::parse(&source(self.file)?).unwrap();
        let all = Scenario::parse_all(&source(&format!("{}.scen", self.file))?, &map).unwrap();
        // The files are sorted by length.
        let middle_of_share = |nth| &all[(2 * nth + 1) * all.len() / (2 * ROUTES)];
        Some((0..ROUTES).map(|nth| middle_of_share(nth).route.clone()).collect())
    }

    fn seeded(&self) -> Vec<Route> {
        let random = &mut Pcg64::seed_from_u64(6);
        let walls = (self.walls)(random);
        let terrain = |cell: Cell| {
            let is_wall = walls[usize::from(cell.y()) * SIDE + usize::from(cell.x())];
            if is_wall { Terrain::Wall } else { Terrain::Ground }
        };
        let map = Map::new(SIDE, SIDE, terrain).unwrap();
        let mut cell = || Cell::new(below(SIDE, random) as u16, below(SIDE, random) as u16);
        let routes = std::iter::repeat_with(|| Route::new(&map, cell(), cell())).flatten();
        routes.filter(|it| AStar::default().solve(it).solution().is_some()).take(ROUTES).collect()
    }
}

fn below(bound: usize, random: &mut Pcg64) -> usize {
    random.next_u32() as usize % bound
}

fn each_cell(mut is_wall: impl FnMut(usize, usize) -> bool) -> Vec<bool> {
    (0..SIDE * SIDE).map(|cell| is_wall(cell % SIDE, cell / SIDE)).collect()
}

/// Rooms 16 cells apart, with a door in four of five walls.
fn rooms(random: &mut Pcg64) -> Vec<bool> {
    let mut walls = each_cell(|x, y| x % 16 == 0 || y % 16 == 0);
    for corner in (0..SIDE * SIDE).step_by(16).filter(|cell| (cell / SIDE).is_multiple_of(16)) {
        for along in [1, SIDE] {
            walls[corner + along * (1 + below(15, random))] = below(5, random) == 0;
        }
    }
    walls
}

/// Corridors 32 cells apart, dug by a random depth-first walk.
fn maze(random: &mut Pcg64) -> Vec<bool> {
    let mut walls = each_cell(|x, y| x % 32 == 0 || y % 32 == 0);
    let (mut trail, mut seen) = (vec![(0_usize, 0_usize)], vec![(0, 0)]);
    while let Some(&(x, y)) = trail.last() {
        let around = [(x + 32, y), (x, y + 32), (x.wrapping_sub(32), y), (x, y.wrapping_sub(32))];
        let is_new = |it: &(usize, usize)| it.0.max(it.1) < SIDE && !seen.contains(it);
        let new: Vec<_> = around.into_iter().filter(is_new).collect();
        if new.is_empty() {
            trail.pop();
            continue;
        }
        let next = new[below(new.len(), random)];
        let (corner, along) =
            (y.max(next.1) * SIDE + x.max(next.0), if next.0 == x { 1 } else { SIDE });
        (1..32).for_each(|step| walls[corner + along * step] = false);
        trail.push(next);
        seen.push(next);
    }
    walls
}

/// Open ground between round obstacles of all sizes.
fn boulders(random: &mut Pcg64) -> Vec<bool> {
    let discs: Vec<_> = (0..60).map(|_| [SIDE, SIDE, 40].map(|it| below(it, random))).collect();
    each_cell(|x, y| {
        discs
            .iter()
            .any(|&[u, v, radius]| x.abs_diff(u).pow(2) + y.abs_diff(v).pow(2) < radius.pow(2))
    })
}

/// A quarter of the cells, anywhere.
fn gravel(random: &mut Pcg64) -> Vec<bool> {
    each_cell(|_, _| below(4, random) == 0)
}
