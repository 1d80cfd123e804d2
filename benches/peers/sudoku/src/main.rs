//! Reads a Sudoku from each line, as 81 numbers. Prints the seconds of the faster of two runs that
//! count all their solutions, a zero for the nodes, which the crate does not tell, and each count.

use std::io;
use std::time::Instant;

use sudoku::Sudoku;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let read = |line: &str| {
        let digits: Vec<u8> = line.split(' ').map(|it| it.parse().expect("a digit")).collect();
        Sudoku::from_bytes_slice(&digits).expect("a line has 81 digits")
    };
    let puzzles: Vec<_> = input.lines().map(read).collect();
    let run = || {
        let started = Instant::now();
        let counts: Vec<_> =
            puzzles.iter().map(|it| it.solutions_count_up_to(usize::MAX)).collect();
        (started.elapsed(), counts)
    };
    let (time, counts) = run().min(run());
    println!("{}\n0", time.as_secs_f64());
    for count in counts {
        println!("{count}");
    }
}
