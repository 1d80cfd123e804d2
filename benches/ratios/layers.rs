//! Row 22, and the last line of row 24: every layer of four-peg Hanoi.

use std::hint::black_box;

use statewalk::prelude::*;

use crate::memory::peak_bytes;
use crate::race::{Found, race};
use crate::table::Line;
use crate::towers::Towers;

const DISCS: u32 = 13;

fn found<S>(layers: statewalk::Layers<S>) -> Found<Vec<u64>> {
    (layers.counts, layers.stats.expanded)
}

pub(crate) fn against_a_loop() -> Vec<Line> {
    let towers = black_box(Towers(DISCS));
    let ours = || found(Query::new(&towers).layers());
    let race = race(ours, || two_bit_bfs(towers));
    let megabytes = peak_bytes(ours) as f64 / f64::from(1 << 20);
    let line = Line::new("Layers of Hanoi, 13 discs", "a hand-written two-bit BFS", race, 0.9);
    vec![line.note(format!("{megabytes:.1} MB, of which the two bits take 16"))]
}

#[cfg(feature = "parallel")]
pub(crate) fn on_two_threads() -> Vec<Line> {
    let towers = black_box(Towers(DISCS));
    let sweep = |threads| found(Query::new(&towers).sweep().threads(threads).layers());
    let race = race(|| sweep(2), || sweep(1));
    vec![Line::new("Layers of Hanoi, 13 discs, two threads", "our one thread", race, 1.6)]
}

/// The usual loop, with the same moves. It scans a word at a time. A pair of bits is 0 while its
/// position is unseen, 1 or 2 while it is open, and 3 once it is closed.
fn two_bit_bfs(towers: Towers) -> Found<Vec<u64>> {
    const CLOSED: u64 = 3;
    const LOWER: u64 = u64::MAX / 3;
    let mut table = vec![0_u64; towers.positions().div_ceil(32)];
    let (mut counts, mut current) = (Vec::new(), 1);
    table[0] = current;
    loop {
        let (next, mut count) = (3 - current, 0);
        for word in 0..table.len() {
            let same = table[word] ^ (LOWER * next);
            let mut open = same & same >> 1 & LOWER;
            table[word] |= open * CLOSED;
            while open != 0 {
                for to in towers.moves(32 * word + open.trailing_zeros() as usize / 2) {
                    let (bits, shift) = (&mut table[to / 32], 2 * (to % 32));
                    *bits |= (u64::from(*bits >> shift & CLOSED == 0) * next) << shift;
                }
                (open, count) = (open & (open - 1), count + 1);
            }
        }
        if count == 0 {
            let expanded = counts.iter().sum();
            return (counts, expanded);
        }
        counts.push(count);
        current = next;
    }
}
