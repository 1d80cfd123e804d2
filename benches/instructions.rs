//! Counts the instructions of each main loop under callgrind: `cargo bench --bench instructions`.
//!
//! Counts do not depend on what else the machine is doing, so a slowdown of one percent shows.
//! Each run is compared with the one before it in the same target folder.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use statewalk::Stats;
use statewalk::prelude::*;
use statewalk::puzzles::knight::{self, Route, Square};
use statewalk::puzzles::queens::Queens;
use statewalk::puzzles::tiles::{Board, Goal, Tiles};

type Workload = fn() -> Stats;

const WORKLOADS: &[(&str, Workload)] = &[
    ("bfs-dense", || run(&Bfs::default(), &leaps())),
    ("bfs-hashed", || run(&Bfs::default(), &tiles())),
    ("dijkstra-dense", || run(&Dijkstra::default(), &leaps())),
    ("a-star-hashed", || run(&AStar::default(), &tiles())),
    ("ida-star", || run(&IdaStar::default(), &tiles())),
    ("bidirectional-bfs", || run(&BidirectionalBfs::default(), &tiles())),
    ("beam", || run(&Beam::default(), &tiles())),
    ("backtracking-model", || {
        let model = Queens::new(10).expect("ten queens fit").model();
        counted(&mut || Solver::new(Backtracking::default()).count(&model).stats)
    }),
];

fn leaps() -> Route {
    let board = knight::Board::new(400, 400).expect("the sides are in range");
    Route::new(&board, Square::new(0, 0), Square::new(399, 399)).expect("the corners are free")
}

fn tiles() -> Tiles {
    let reversed = [0, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];
    Tiles::new(Board::new(&reversed).expect("it is a board"), Goal::BlankLast).ignoring_parity()
}

fn run<P: SearchProblem>(engine: &impl Engine<P>, problem: &P) -> Stats {
    counted(&mut || {
        Solver::new(engine).limits(Limits::default().nodes(100_000)).solve(problem).stats
    })
}

/// Callgrind counts only while this function, found by its name, runs.
#[inline(never)]
fn counted(search: &mut dyn FnMut() -> Stats) -> Stats {
    black_box(black_box(search)())
}

/// Runs one workload in a copy of this program, and gives its instructions per expansion.
fn measure(name: &str, folder: &Path) -> Result<f64, Box<dyn Error>> {
    let profile = folder.join(format!("callgrind.{name}"));
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=instructions::counted"])
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(env::current_exe()?)
        .args(["--workload", name])
        .output()
        .map_err(|why| format!("cannot run valgrind: {why}"))?;
    let expanded: f64 = String::from_utf8(output.stdout)?.trim().parse()?;
    let profile = fs::read_to_string(profile)?;
    let total = profile.lines().find_map(|line| line.strip_prefix("summary:"));
    let total: f64 = total.ok_or("callgrind wrote no summary")?.trim().parse()?;
    if total > 0.0 { Ok(total / expanded) } else { Err("callgrind counted nothing".into()) }
}

fn print_table() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    println!("| Loop | Instructions per expansion | Change |\n|---|---|---|");
    for (name, _) in WORKLOADS {
        let (now, record) = (measure(name, folder)?, folder.join(format!("instructions.{name}")));
        let before = fs::read_to_string(&record).ok().and_then(|text| text.parse::<f64>().ok());
        let change = before.map(|before| format!("{:+.1}%", 100.0 * (now / before - 1.0)));
        println!("| {name} | {now:.0} | {} |", change.unwrap_or_default());
        fs::write(record, now.to_string())?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let args: Vec<_> = env::args().collect();
    if let Some((_, workload)) =
        WORKLOADS.iter().find(|(name, _)| args[1..] == ["--workload", name])
    {
        println!("{}", workload().expanded);
    } else if args.iter().any(|arg| arg == "--bench")
        && let Err(why) = print_table()
    {
        eprintln!("{why}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
