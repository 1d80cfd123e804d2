//! The cheapest tour that reaches each city within its time window, by A* with dominance:
//! `cargo run --release --example time_windows -- n20w200.001.txt`.
//!
//! It reads the files of Dumas et al. and Gendreau et al. The rule of dominance ends `tours.rs`.

mod tours;

use std::error::Error;

use statewalk::prelude::*;
use statewalk::text::Source;

use tours::{Tours, with_dominance};

const SAMPLE: &str = "\
6
0 4 7 6 5 8
4 0 3 5 8 9
7 3 0 3 8 7
6 5 3 0 5 4
5 8 8 5 0 4
8 9 7 4 4 0
0 90
20 60
0 60
0 9
0 60
15 30";

fn main() -> Result<(), Box<dyn Error>> {
    let source = std::env::args().nth(1).map_or(Ok(Source::new("sample", SAMPLE)), Source::open)?;
    let tours = Tours::parse(&source)?;
    let report = AStar::default().solve(&with_dominance(&tours));
    match report.solution() {
        Some(tour) => println!("cost {}: {:?}", tour.cost(), tour.actions()),
        None => println!("no tour keeps every window"),
    }
    println!("{} expanded, {} dominated", report.stats.expanded, report.stats.pruned);
    Ok(())
}

#[test]
fn dominance_keeps_the_cheapest_tour() {
    let tours = Tours::parse(&Source::new("sample", SAMPLE)).unwrap();
    statewalk::check::problem(&with_dominance(&tours)).assert_ok();
    let pruned = Dijkstra::default().solve(&with_dominance(&tours));
    let cheapest = AStar::default().solve(&tours).into_solution().unwrap();
    assert_eq!((pruned.solution().unwrap().cost(), cheapest.cost()), (29, 29));
    assert!(pruned.stats.pruned > 0);
}
