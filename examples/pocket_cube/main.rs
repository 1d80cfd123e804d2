//! Solves the 2x2x2 cube, with symmetry reduction:
//! `cargo run --release --example pocket_cube -- R U2 "F'"`.
//!
//! Swapping the axes, and renaming the colours to match, turns a position into one that is just as
//! far from solved. With the least of its six images as the key, a table of every distance needs
//! only a sixth of the 3,674,160 positions. A* then walks straight down that table.

mod cube;
mod symmetry;

use std::collections::HashMap;

use statewalk::prelude::*;

use cube::{Cube, PocketCube, TURNS};
use symmetry::symmetric_key;

/// The turns that each position is from solved, for as many as `limits` allow, nearest first.
fn distances(limits: Limits) -> HashMap<u128, u32> {
    let (solved, key) = (PocketCube::scrambled([]), symmetric_key());
    let reached = Query::new(&solved.with_key(&key)).limits(limits).distances();
    reached.states.iter().map(|(cube, distance)| (key(cube), *distance)).collect()
}

fn solve(cube: &PocketCube, table: &HashMap<u128, u32>) -> Solution<Cube, usize, u32> {
    let (key, furthest) = (symmetric_key(), table.values().copied().max().unwrap_or(0));
    let guided = cube.with_heuristic(|cube| table.get(&key(cube)).copied().unwrap_or(furthest));
    AStar::default().solve(&guided).into_solution().expect("a scramble can be undone")
}

fn main() -> Result<(), String> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let scramble = if words.is_empty() { "R U2 F' R2 U F R' U'".into() } else { words.join(" ") };
    let read = |word| {
        let turn = TURNS.iter().position(|&name| name == word);
        turn.ok_or_else(|| format!("{word} is none of {}", TURNS.join(" ")))
    };
    let turns: Vec<_> = scramble.split_whitespace().map(read).collect::<Result<_, _>>()?;

    let table = distances(Limits::default());
    let furthest = table.values().max().unwrap_or(&0);
    println!("{} classes of positions, none over {furthest} turns from solved", table.len());
    let solution = solve(&PocketCube::scrambled(turns), &table);
    let turns: Vec<_> = solution.actions().iter().map(|&turn| TURNS[turn]).collect();
    println!("{}", turns.join(" "));
    Ok(())
}

#[test]
fn symmetry_keeps_distances() {
    let table = distances(Limits::default().nodes(200));
    // The six quarter turns are one class, and the three half turns another.
    assert_eq!(table.values().filter(|&&distance| distance == 1).count(), 2);

    let cube = PocketCube::scrambled([0, 4, 8, 1, 3]);
    let fewest = BidirectionalBfs::default().solve(&cube).into_solution().unwrap().cost();
    let solution = solve(&cube, &table);
    assert_eq!((solution.cost(), solution.verify(&cube)), (fewest, Ok(())));
    let folded = cube.with_key(symmetric_key());
    statewalk::check::Checker::default().states(300).run(&folded).assert_ok();
}
