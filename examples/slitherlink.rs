//! Slitherlink: draw one loop along the grid's lines, so that each number tells how many sides of
//! its cell lie on the loop.
//!
//! Each point has a successor, which is itself if the loop passes it by, and `subcircuit` makes the
//! rest one loop.

use std::collections::BTreeMap;
use std::error::Error;

use statewalk::csp::{Literal, Model};

const PUZZLE: [&str; 5] = [".22.3", "2.32.", "31.12", ".23.2", "3.12."];

fn solve(puzzle: &[&str]) -> Result<Vec<String>, Box<dyn Error>> {
    let (width, height) = (puzzle[0].len() + 1, puzzle.len() + 1);
    let points = 0..width * height;
    let are_adjacent =
        |a: usize, b: usize| (a % width).abs_diff(b % width) + (a / width).abs_diff(b / width) == 1;

    let mut builder = Model::builder();
    let steps = |from| points.clone().filter(move |&to| to == from || are_adjacent(from, to));
    let next: Vec<_> =
        points.clone().map(|from| builder.one_of(steps(from).map(|to| to as i64))).collect();
    builder.subcircuit(&next, 0);

    // A side is drawn if the loop runs along it one way or the other, and it cannot run both ways.
    let mut sides = BTreeMap::new();
    for (a, b) in points.clone().flat_map(|a| steps(a).filter(move |&b| a < b).map(move |b| (a, b)))
    {
        let (there, back) = (Literal::Equal(next[a], b as i64), Literal::Equal(next[b], a as i64));
        let is_drawn = builder.bool();
        builder.clause([!is_drawn, there, back]);
        builder.clause([!there, is_drawn.into()]);
        builder.clause([!back, is_drawn.into()]);
        builder.clause([!there, !back]);
        sides.insert((a, b), is_drawn);
    }
    for (y, row) in puzzle.iter().enumerate() {
        for (x, clue) in row.chars().enumerate() {
            let Some(count) = clue.to_digit(10).map(i64::from) else { continue };
            let (top, bottom) = (y * width + x, (y + 1) * width + x);
            let around =
                [(top, top + 1), (top, bottom), (top + 1, bottom + 1), (bottom, bottom + 1)];
            builder.sum(&around.map(|side| sides[&side]), count..=count);
        }
    }

    let solution = builder.build()?.solve().ok_or("no loop fits the numbers")?;
    let is_drawn = |side| sides.get(&side).is_some_and(|&var| solution.value(var) == Some(1));
    let symbol = |x: usize, y: usize| {
        let point = y / 2 * width + x / 2;
        match (x % 2, y % 2) {
            (0, 0) => '+',
            (1, 0) if is_drawn((point, point + 1)) => '-',
            (0, 1) if is_drawn((point, point + width)) => '|',
            (1, 1) => puzzle[y / 2].chars().nth(x / 2).filter(char::is_ascii_digit).unwrap_or(' '),
            _ => ' ',
        }
    };
    Ok((0..2 * height - 1).map(|y| (0..2 * width - 1).map(|x| symbol(x, y)).collect()).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&PUZZLE)?.join("\n"));
    Ok(())
}

#[test]
fn draws_one_loop_and_refuses_two() {
    assert_eq!(solve(&["33"]).unwrap(), ["+-+-+", "|3 3|", "+-+-+"]);
    assert!(solve(&["4.4"]).is_err());
    assert!(solve(&PUZZLE).is_ok());
}
