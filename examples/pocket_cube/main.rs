//! Solves the 2x2x2 cube, with symmetry reduction:
//! `cargo run --release --example pocket_cube -- R U2 "F'"`.
//!
//! Swapping the axes, and renaming the colours to match, turns a position into one that is just as
//! far from solved. The least of its six images is the key, so the search sees a sixth of the
//! positions. The solution is still made of real turns of the given cube.

mod cube;
mod symmetry;

use statewalk::prelude::*;

use cube::{PocketCube, TURNS};
use symmetry::symmetric_key;

fn main() -> Result<(), String> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let scramble = if words.is_empty() { "R U2 F' R2 U F R' U'".into() } else { words.join(" ") };
    let read = |word| {
        let turn = TURNS.iter().position(|&name| name == word);
        turn.ok_or_else(|| format!("{word} is none of {}", TURNS.join(" ")))
    };
    let turns: Vec<_> = scramble.split_whitespace().map(read).collect::<Result<_, _>>()?;
    let cube = PocketCube::scrambled(turns);

    let plain = Bfs::default().solve(&cube);
    let folded = Bfs::default().solve(&(&cube).with_key(symmetric_key()));
    let turns = folded.solution().expect("a scramble can be undone").actions();
    println!("{}", turns.iter().map(|&turn| TURNS[turn]).collect::<Vec<_>>().join(" "));
    println!("{} expanded, and {} without symmetry", folded.stats.expanded, plain.stats.expanded);
    Ok(())
}

#[test]
fn symmetry_keeps_solutions_short_and_legal() {
    let cube = PocketCube::scrambled([0, 4, 8, 1]);
    let folded = (&cube).with_key(symmetric_key());
    let solution = Bfs::default().solve(&folded).into_solution().unwrap();
    assert_eq!((solution.cost(), solution.verify(&cube)), (4, Ok(())));
    statewalk::check::Checker::default().states(300).run(&folded).assert_ok();

    // The six quarter turns are one position, and the three half turns another.
    let keys = cube.turned(cube::solved()).map(|cube| symmetric_key()(&cube));
    assert_eq!(keys.collect::<std::collections::HashSet<_>>().len(), 2);
}
