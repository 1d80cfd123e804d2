//! Takes a slow puzzle to a fast one, and prints the gain of each step:
//! `cargo run --release --example hanoi -- [DISCS]`. `docs/tuning.md` explains the steps.

mod packed;
mod pegs;

use statewalk::Stats;
use statewalk::prelude::*;

use packed::Packed;
use pegs::{Hanoi, Pegs, pack};

/// A step's name, the moves of its solution, and what the search took.
type Step = (&'static str, u32, Stats);

fn run<P: SearchProblem<Cost = u32>>(
    name: &'static str,
    engine: &impl Engine<P>,
    problem: &P,
) -> Step {
    let report = engine.solve(problem);
    (name, report.solution().expect("any tower can be moved").cost(), report.stats)
}

fn heap_bytes(pegs: &Pegs) -> usize {
    size_of_val(&pegs[..]) + pegs.iter().map(Vec::capacity).sum::<usize>()
}

fn steps(discs: u8) -> Vec<Step> {
    let (bfs, states) = (Bfs::default(), 1 << (2 * discs));
    let first = Hanoi(discs).with_heap_bytes(heap_bytes);
    let packed = Packed::new(discs);
    let indexed = (&packed).with_dense_index(states, |&word| word as usize);
    let folded = (&packed).with_key(|&word| packed::folded(word));
    vec![
        run("As first written", &bfs, &first),
        run("A key", &bfs, &(&first).with_key(pack)),
        run("A packed state", &bfs, &packed),
        run("Symmetry", &bfs, &folded),
        run("A dense index in its place", &bfs, &indexed),
        run("From both ends", &BidirectionalBfs::default(), &indexed),
    ]
}

fn main() -> Result<(), &'static str> {
    let discs = std::env::args().nth(1).map_or(Some(10), |text| text.parse().ok());
    let steps = steps(discs.filter(|discs| (1..=12).contains(discs)).ok_or("give 1 to 12 discs")?);
    println!("| Step | Moves | Expanded | Memory | Time | Gain | In all |\n{}|", "|---".repeat(7));
    for (index, (name, moves, stats)) in steps.iter().enumerate() {
        let Stats { expanded, elapsed, peak_bytes, .. } = *stats;
        let megabytes = peak_bytes as f64 / 1e6;
        let [gain, in_all] =
            [index.saturating_sub(1), 0].map(|it| steps[it].2.elapsed.div_duration_f64(elapsed));
        println!(
            "| {name} | {moves} | {expanded} | {megabytes:.1} MB | {elapsed:.1?} | {gain:.1}x | {in_all:.1}x |"
        );
    }
    Ok(())
}

#[test]
fn every_step_finds_the_frame_stewart_number() {
    for (discs, fewest) in [(1, 1), (3, 5), (5, 13)] {
        for (name, moves, _) in steps(discs) {
            assert_eq!(moves, fewest, "{name}");
        }
    }
    statewalk::check::problem(&Packed::new(4).with_key(|&word| packed::folded(word))).assert_ok();
}
