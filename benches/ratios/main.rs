//! Prints statewalk's speed beside its peers: `cargo bench --bench ratios [-- ROW...]`.
//!
//! Each row is a function that races two solvers of the same problem (see `race`) and returns
//! lines for the table. Rows make their own seeded instances, and use the public benchmark sets
//! instead when `STATEWALK_DATA` names their folder.

mod constraints;
mod data;
mod gecode;
mod graph;
mod grids;
mod knight;
mod memory;
mod mines;
mod pattern_databases;
mod plain;
mod race;
mod table;
mod threads;
mod tiles;

use std::process::ExitCode;

use table::Line;

type Row = fn() -> Vec<Line>;

const ROWS: &[(u32, Row)] = &[
    (1, knight::across_a_large_board),
    (2, knight::all_pairs),
    (3, tiles::ida_star),
    (4, tiles::whole_eight_puzzle),
    (5, tiles::a_star),
    (6, grids::steps),
    (7, grids::jumps),
    (8, graph::dijkstra),
    (9, pattern_databases::hundred_instances),
    (10, constraints::abc_path),
    (11, constraints::queens),
    (12, constraints::sudoku),
    (13, mines::probabilities_and_numbering),
    (14, threads::two_against_one),
];

fn main() -> ExitCode {
    // Cargo adds `--bench` when it benches; `cargo test --all-targets` runs this without it.
    let (flags, wanted): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    if wanted.is_empty() && !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    if let Some(unknown) =
        wanted.iter().find(|&arg| ROWS.iter().all(|(row, _)| row.to_string() != *arg))
    {
        eprintln!("there is no row {unknown}");
        return ExitCode::FAILURE;
    }
    table::print_head();
    for (row, measure) in ROWS {
        if wanted.is_empty() || wanted.contains(&row.to_string()) {
            for line in measure() {
                line.print(*row);
            }
        }
    }
    ExitCode::SUCCESS
}
