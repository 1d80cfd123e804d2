//! Counts every position of the Towers of Hanoi with four pegs, in two bits each.
//!
//! With 15 discs, some positions are farther from a full peg than the other full pegs are. 16 discs
//! have 4.3 billion positions, and take a gigabyte.
//!
//! `cargo run --release --example hanoi_layers [DISCS [THREADS]]`

mod towers;

use std::error::Error;

use statewalk::prelude::*;
use towers::Towers;

fn main() -> Result<(), Box<dyn Error>> {
    let argument =
        |place, default| std::env::args().nth(place).map_or(Ok(default), |it| it.parse());
    let (discs, threads) = (argument(1, 12)?, argument(2, 0)?);
    if discs >= usize::BITS / 2 {
        return Err(format!("a position of {discs} discs does not fit a word").into());
    }
    let layers = Query::new(&Towers(discs))
        .sweep()
        .threads(threads as usize)
        .on_layer(|layer| println!("{:3} {:10}", layer.depth, layer.states))
        .layers();
    let (time, megabytes) = (layers.stats.elapsed, layers.stats.peak_bytes >> 20);
    println!("{} positions, in {time:.1?} and {megabytes} MB", layers.states());
    layers.interrupt.map_or(Ok(()), |why| Err(why.into()))
}

#[test]
fn eight_discs_take_the_known_33_moves() {
    let towers = Towers(8);
    assert_eq!(Query::new(&towers).layers().states(), 1 << 16);
    assert_eq!(Query::new(&towers).sweep().shortest_path().solution().unwrap().cost(), 33);
}
