//! Routes on seeded maps, against the rules written out plainly.

use std::f64::consts::SQRT_2;
use std::time::Duration;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use statewalk::check::Checker;
use statewalk::prelude::*;
use statewalk::puzzles::grid::{
    Cell, JumpRoute, JumpTable, Map, MapError, Neighbours, Route, Terrain, WeightedRoute, length,
};
use statewalk::{Interrupt, Stop};

/// Maps from empty to crowded, every third with water.
fn maps(count: u32) -> impl Iterator<Item = Map> {
    let mut random = Pcg32::new(1, 1);
    (0..count).map(move |nth| {
        let [width, height] = [(); 2].map(|()| 1 + random.next_u32() as usize % 14);
        let (walls, water) = (nth % 8 * 5, [30, 0, 0, 70, 0, 0][nth as usize % 6]);
        let terrain = |_| match random.next_u32() % 100 {
            roll if roll < walls => Terrain::Wall,
            roll if roll < walls + water => Terrain::Water,
            _ => Terrain::Ground,
        };
        Map::new(width, height, terrain).unwrap()
    })
}

fn open_cells(map: &Map) -> Vec<Cell> {
    let row = |y| (0..map.width() as u16).map(move |x| Cell::new(x, y));
    let cells = (0..map.height() as u16).flat_map(row);
    cells.filter(|&cell| map.terrain(cell) != Some(Terrain::Wall)).collect()
}

/// The length of the step, if it is legal.
fn step(map: &Map, from: Cell, to: Cell) -> Option<f64> {
    let length = match (from.x().abs_diff(to.x()), from.y().abs_diff(to.y())) {
        (0, 1) | (1, 0) => 1.0,
        (1, 1) if map.neighbours() == Neighbours::Eight => SQRT_2,
        _ => return None,
    };
    let is_open = |cell| map.terrain(cell) == map.terrain(from);
    let touched = [to, Cell::new(from.x(), to.y()), Cell::new(to.x(), from.y())];
    touched.into_iter().all(is_open).then_some(length)
}

/// The least length from the first of `cells` to each, by Bellman and Ford.
fn lengths(map: &Map, cells: &[Cell], cost: impl Fn(Cell) -> f64) -> Vec<f64> {
    let pairs = (0..cells.len()).flat_map(|from| (0..cells.len()).map(move |to| (from, to)));
    let steps: Vec<_> = pairs
        .filter_map(|(a, b)| Some((a, b, step(map, cells[a], cells[b])? * cost(cells[b]))))
        .collect();
    let (mut before, mut lengths) = (Vec::new(), vec![f64::INFINITY; cells.len()]);
    lengths[0] = 0.0;
    while before != lengths {
        before.clone_from(&lengths);
        for &(from, to, length) in &steps {
            lengths[to] = lengths[to].min(lengths[from] + length);
        }
    }
    lengths
}

/// Asks `find` for the paths from one cell of `map` to all others.
fn finds_shortest_paths(map: &Map, mut find: impl FnMut(Cell, Cell) -> Option<Vec<Cell>>) {
    let mut cells = open_cells(map);
    if cells.is_empty() {
        return;
    }
    let start = map.width() * 7 % cells.len();
    cells.swap(0, start);
    for (&to, least) in cells.iter().zip(lengths(map, &cells, |_| 1.0)) {
        let case = || format!("from {} to {to} on\n{map}", cells[0]);
        let Some(path) = find(cells[0], to) else {
            assert!(least.is_infinite(), "{}", case());
            continue;
        };
        assert_eq!((path[0], path[path.len() - 1]), (cells[0], to), "{}", case());
        assert!(path.array_windows().all(|&[a, b]| step(map, a, b).is_some()), "{}", case());
        assert!((length(&path) - least).abs() < 1e-9, "{}", case());
    }
}

#[test]
fn steps_find_shortest_paths_from_one_end_or_both() {
    for (map, neighbours) in maps(48).zip([Neighbours::Eight, Neighbours::Four].iter().cycle()) {
        let map = map.with_neighbours(*neighbours);
        let route = |from, to| Route::new(&map, from, to).unwrap();
        finds_shortest_paths(&map, |from, to| {
            Some(AStar::default().solve(&route(from, to)).solution()?.states().to_vec())
        });
        finds_shortest_paths(&map, |from, to| {
            let report = BidirectionalAStar::default().solve(&route(from, to));
            Some(report.solution()?.states().to_vec())
        });
    }
}

#[test]
fn costs_by_cell_give_the_cheapest_paths() {
    let mut random = Pcg32::new(2, 1);
    for (map, least) in maps(16).zip([0, 1, 3].into_iter().cycle()) {
        let costs = (0..map.width() * map.height()).map(|_| least + (random.next_u32() % 7) as u8);
        let costs: std::sync::Arc<[u8]> = costs.collect();
        let cost = |it: Cell| costs[usize::from(it.y()) * map.width() + usize::from(it.x())].into();
        let cells = open_cells(&map);
        for (&to, cheapest) in cells.iter().zip(lengths(&map, &cells, cost)).step_by(7) {
            let route = WeightedRoute::new(Route::new(&map, cells[0], to).unwrap(), costs.clone());
            for report in
                [AStar::default().solve(&route), BidirectionalAStar::default().solve(&route)]
            {
                let found = report.solution().map(|path| route.true_cost(path.states()));
                assert!(found.map_or(cheapest.is_infinite(), |it| (it - cheapest).abs() < 1e-9));
            }
        }
    }
}

#[test]
fn jumps_find_shortest_paths() {
    let mut solver = Solver::new(AStar::default());
    for map in maps(400) {
        let table = JumpTable::new(&map, &Limits::default()).unwrap();
        finds_shortest_paths(&map, |from, to| {
            let report = solver.solve(&JumpRoute::new(&table, from, to).unwrap());
            Some(JumpRoute::cells(report.solution()?.states()))
        });
    }
}

#[test]
fn steps_and_jumps_pass_the_checker() {
    for map in maps(24) {
        let [from, .., to] = open_cells(&map)[..] else { continue };
        let table = JumpTable::new(&map, &Limits::default()).unwrap();
        Checker::default().run(&JumpRoute::new(&table, from, to).unwrap()).assert_ok();
        Checker::default().run(&Route::new(&map, from, to).unwrap()).assert_ok();
        let map = map.with_neighbours(Neighbours::Four);
        Checker::default().run(&Route::new(&map, from, to).unwrap()).assert_ok();
    }
}

#[test]
fn water_joins_only_water() {
    let terrain = |it: Cell| if it.x() == it.y() { Terrain::Water } else { Terrain::Ground };
    let map = Map::new(2, 2, terrain).unwrap();
    for to in [Cell::new(1, 1), Cell::new(1, 0)] {
        let route = Route::new(&map, Cell::new(0, 0), to).unwrap();
        assert_eq!(AStar::default().solve(&route).outcome, Outcome::Unsolvable);
    }
}

#[test]
fn the_longest_side_is_crossed_in_one_jump() {
    let map = Map::new(Map::MAX_SIDE, 2, |_| Terrain::Ground).unwrap();
    let table = JumpTable::new(&map, &Limits::default()).unwrap();
    let route = JumpRoute::new(&table, Cell::new(Map::MAX_SIDE as u16 - 1, 1), Cell::new(0, 0));
    let solution = AStar::default().solve(&route.unwrap()).into_solution().unwrap();
    assert_eq!(solution.actions().len(), 1);
    assert_eq!(JumpRoute::cells(solution.states()).len(), Map::MAX_SIDE);
}

#[test]
fn a_jump_table_obeys_its_limits_and_needs_eight_directions() {
    let map = Map::new(64, 64, |_| Terrain::Ground).unwrap();
    let refusal = |map: &Map, limits| JumpTable::new(map, &limits).unwrap_err();
    assert_eq!(refusal(&map, Limits::default().memory(1000)), Stop::Memory.into());
    assert_eq!(refusal(&map, Limits::default().time(Duration::ZERO)), Stop::Time.into());
    let straight = map.with_neighbours(Neighbours::Four);
    assert!(matches!(refusal(&straight, Limits::default()), Interrupt::Failed(_)));
}

#[test]
fn impossible_sizes_and_ends_are_refused() {
    for (width, height) in [(0, 5), (Map::MAX_SIDE + 1, 1), (4097, 4096), (usize::MAX, 2)] {
        let map = Map::new(width, height, |_| unreachable!());
        assert_eq!(map.unwrap_err(), MapError::Size { width, height });
    }
    let [open, wall, outside] = [0, 1, 2].map(|x| Cell::new(x, 0));
    let map =
        Map::new(2, 1, |it| if it == wall { Terrain::Wall } else { Terrain::Ground }).unwrap();
    assert_eq!(Route::new(&map, open, wall).unwrap_err(), MapError::Blocked(wall));
    assert!(matches!(Route::new(&map, outside, open), Err(MapError::Outside { .. })));
}
