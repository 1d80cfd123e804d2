//! `--max-memory` against the process's real peak, for the verbs that do more than search.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Stdio;
use std::sync::OnceLock;
use std::time::Duration;

use crate::runner::{Folder, command};

/// The most KiB of data that the command was seen to hold, and its exit code. Its code is left out:
/// how much of that is mapped depends on the system's file cache.
fn peak(folder: &Folder, arguments: &str) -> (u64, i32) {
    let mut command = command(arguments);
    let mut child = command.current_dir(&folder.0).stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if let Some(line) = status.lines().find_map(|line| line.strip_prefix("RssAnon:")) {
            peak = peak.max(line.trim_end_matches("kB").trim().parse().unwrap());
        }
        if let Some(status) = child.try_wait().unwrap() {
            return (peak, status.code().unwrap());
        }
        std::thread::sleep(Duration::from_micros(500));
    }
}

/// Asserts the exit code, and that the command stays within a quarter more than the limit, beside
/// the program itself.
fn holds(folder: &Folder, mebibytes: u64, arguments: &str, code: i32) {
    /// The input, and what the allocator keeps of one search's blocks during the next.
    const SLACK: u64 = 3 * 1024;
    static BASE: OnceLock<u64> = OnceLock::new();
    // On a busy machine, a short run can end before `peak` has seen it at its full size.
    let small_search = |_| peak(folder, "queens count 20 --timeout 0.2").0;
    let base = *BASE.get_or_init(|| (0..3).map(small_search).max().unwrap());
    let (peak, found) = peak(folder, &format!("{arguments} --max-memory {mebibytes}M"));
    assert_eq!(found, code, "{arguments}");
    assert!(peak <= base + SLACK + mebibytes * 1280, "{arguments}: from {base} to {peak} KiB");
}

/// A position with a mine on every fifth cell, in which the cells that `is_shown` picks are clues.
fn position(side: usize, is_shown: fn(usize, usize) -> bool) -> String {
    let is_mine = |x: usize, y: usize| (x + 2 * y).is_multiple_of(5);
    let near = |at: usize| at.saturating_sub(1)..side.min(at + 2);
    let around = |x, y| near(y).map(|y| near(x).filter(|&x| is_mine(x, y)).count()).sum::<usize>();
    let cell =
        |x, y| if is_shown(x, y) && !is_mine(x, y) { around(x, y).to_string() } else { "?".into() };
    let row = |y| (0..side).map(|x| cell(x, y)).collect::<String>() + "\n";
    format!("{side}x{side}x{}\n", side * side / 5) + &(0..side).map(row).collect::<String>()
}

#[test]
fn a_replay_and_its_searches_share_the_limit() {
    let folder = Folder::with(&[
        ("tiles", "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15".to_owned()),
        ("sudoku", format!("1{}", ".".repeat(80))),
        ("map", format!("{}\n", ".".repeat(300)).repeat(300)),
        ("mines", position(50, |_, y| y == 0)),
    ]);
    for instance in [
        "knight trace a1 zzz9000 --board 20000x20000 --engines bfs,dijkstra,bidirectional-bfs",
        "queens trace 500",
        "queens trace 50",
        "tiles trace tiles --goal blank-first --heuristic manhattan --engines bfs,ida-star",
        "sudoku trace sudoku --engines bfs",
        "grid trace map --from 0,0 --to 299,299 --engines dijkstra",
        "mines trace mines",
    ] {
        let options = "--steps 10000000 --max-nodes 60000 --timeout 0.5 --html page.html";
        holds(&folder, 6, &format!("{instance} {options}"), 0);
    }
}

#[test]
fn a_board_of_mines_counts_toward_the_limit() {
    let folder = Folder::with(&[
        ("vast", position(512, |_, _| false)),
        ("hidden", position(150, |x, y| x + y == 1)),
        ("shown", position(150, |_, _| true)),
    ]);
    for verb in ["solve", "count", "analyze --json"] {
        holds(&folder, 8, &format!("mines {verb} vast"), 3);
        holds(&folder, 8, &format!("mines {verb} hidden"), 0);
        holds(&folder, 8, &format!("mines {verb} shown"), 0);
    }
    for verb in ["generate", "generate --no-guess", "autoplay"] {
        holds(&folder, 8, &format!("mines {verb} --size 512x512"), 3);
    }
    holds(&folder, 8, "mines autoplay --size 150x150 --threads 16 --timeout 0.5", 3);
}

#[test]
fn the_knights_tables_count_toward_the_limit() {
    let folder = Folder::with(&[("", ""); 0]);
    for format in ["", "--json"] {
        holds(&folder, 8, &format!("knight distances a1 --board 2048x2048 {format}"), 3);
        holds(&folder, 8, &format!("knight distances a1 --board 700x700 {format}"), 3);
        holds(&folder, 8, &format!("knight tour --board 560x560 {format}"), 0);
    }
}
