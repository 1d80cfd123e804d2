//! Prints statewalk's speed beside its peers: `cargo bench --bench ratios [-- ROW...]`.
//!
//! Each row is a function that races two solvers of the same problem (see `race`) and returns
//! lines for the table. Rows make their own seeded instances, and use the public benchmark sets
//! instead when `STATEWALK_DATA` names their folder.
//!
//! To work on one row, build only that: `ONLY_ROW=15 cargo bench --no-default-features --bench
//! ratios`. A row that needs a feature is left out without it.

// Most helpers go unused in a build that lacks some rows.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

// How to measure.
mod data;
mod memory;
mod peer;
mod plain;
mod programs;
mod race;
mod table;

// The puzzles that are not the library's.
mod amphipods;
#[path = "../../examples/pocket_cube/cube.rs"]
mod cube;
#[path = "../../examples/pocket_cube/symmetry.rs"]
mod cube_symmetry;
#[path = "../../examples/hanoi/pegs.rs"]
mod hanoi;
#[path = "../../examples/sokoban/level.rs"]
mod sokoban;
#[path = "../../examples/time_windows/tours.rs"]
mod tours;
#[path = "../../examples/hanoi_layers/towers.rs"]
mod towers;

// The rows.
#[cfg(feature = "generators")]
mod abc_path;
mod bidirectional;
mod constraints;
#[cfg(feature = "big-counts")]
mod counting;
#[cfg(feature = "petgraph")]
mod graph;
mod grids;
mod heap_states;
mod knight;
mod layers;
mod longest_path;
#[cfg(feature = "generators")]
mod mines;
mod pattern_databases;
#[cfg(feature = "flatzinc")]
mod puzzles;
#[cfg(feature = "parallel")]
mod threads;
mod tiles;
mod time_windows;

use std::process::ExitCode;

use table::Line;

type Measure = fn() -> Vec<Line>;

const ROWS: &[Option<(u32, Measure)>] = &[
    row(1, knight::across_a_large_board),
    row(2, knight::all_pairs),
    row(3, tiles::ida_star),
    row(4, tiles::whole_eight_puzzle),
    row(5, tiles::a_star),
    row(6, grids::steps),
    row(7, grids::jumps),
    #[cfg(feature = "petgraph")]
    row(8, graph::dijkstra),
    row(9, pattern_databases::hundred_instances),
    #[cfg(feature = "generators")]
    row(10, abc_path::thousand_puzzles),
    row(11, constraints::queens),
    row(12, constraints::sudoku),
    #[cfg(feature = "generators")]
    row(13, mines::probabilities_and_numbering),
    #[cfg(feature = "parallel")]
    row(14, threads::depth_first),
    row(15, heap_states::bfs),
    row(16, heap_states::dijkstra),
    row(17, bidirectional::pocket_cubes),
    #[cfg(feature = "big-counts")]
    row(18, counting::every_path),
    row(19, longest_path::lattices),
    row(20, time_windows::tours),
    row(21, tiles::long_ida_star),
    row(22, layers::against_a_loop),
    #[cfg(feature = "flatzinc")]
    row(23, puzzles::beside_gecode_and_pumpkin),
    #[cfg(feature = "parallel")]
    row(24, threads::best_first),
    #[cfg(feature = "parallel")]
    row(24, layers::on_two_threads),
];

/// Drops a row at compile time, and so its code, if `ONLY_ROW` names another.
const fn row(number: u32, measure: Measure) -> Option<(u32, Measure)> {
    let Some(only) = option_env!("ONLY_ROW") else { return Some((number, measure)) };
    match u32::from_str_radix(only, 10) {
        Ok(only) if only == number => Some((number, measure)),
        Ok(_) => None,
        Err(_) => panic!("ONLY_ROW must be the number of a row"),
    }
}

fn main() -> ExitCode {
    // Cargo adds `--bench` when it benches; `cargo test --all-targets` runs this without it.
    let (flags, wanted): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    if wanted.is_empty() && !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    if let Some(unknown) =
        wanted.iter().find(|&arg| ROWS.iter().flatten().all(|(row, _)| row.to_string() != *arg))
    {
        eprintln!("there is no row {unknown} in this build");
        return ExitCode::FAILURE;
    }
    table::print_head();
    for (row, measure) in ROWS.iter().flatten() {
        if wanted.is_empty() || wanted.contains(&row.to_string()) {
            for line in measure() {
                line.print(*row);
            }
        }
    }
    ExitCode::SUCCESS
}
