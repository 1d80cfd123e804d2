//! Reads a position from each line, as its number of mines and its rows. Prints for each the
//! nanoseconds of the faster of two calls to `cal_probability_enum`, and the sum of the squared
//! probabilities of the hidden cells, by which the answers are compared.

use std::io;
use std::time::Instant;

const HIDDEN: i32 = 10;
const FLAG: i32 = 11;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    for line in input.lines() {
        let (mines, rows) = line.split_once(' ').expect("a line begins with the number of mines");
        let mines: f64 = mines.parse().expect("the number of mines is a number");
        let board: Vec<Vec<i32>> =
            rows.split(' ').map(|row| row.bytes().map(code).collect()).collect();
        let run = || {
            let started = Instant::now();
            let answer = ms_toollib::cal_probability_enum(&board, mines);
            (started.elapsed(), answer.expect("the position has layouts"))
        };
        let (time, (frontier, inner, ..)) = std::cmp::min_by_key(run(), run(), |run| run.0);

        let hidden = board.iter().flatten().filter(|&&cell| cell == HIDDEN).count();
        let chances = frontier.iter().map(|&(_, chance)| chance).chain(std::iter::repeat(inner));
        let squares: f64 = chances.take(hidden).map(|chance| chance * chance).sum();
        println!("{} {squares}", time.as_nanos());
    }
}

fn code(symbol: u8) -> i32 {
    match symbol {
        b'?' => HIDDEN,
        b'F' => FLAG,
        digit => i32::from(digit - b'0'),
    }
}
