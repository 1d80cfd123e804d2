//! A graph in any format, and behind a `~` its estimates.
#![no_main]

use statewalk::prelude::*;
use statewalk::puzzles::graph::{Reader, Separator};
use statewalk_fuzz::{accepted, two_sources};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((edges, estimates)) = two_sources(bytes) else { return };
    let plain = Reader::default();
    let separators = [Separator::Semicolon, Separator::Tab, Separator::Comma, Separator::Space];
    let told = separators.map(|separator| plain.separator(separator));
    for column in [None, Some("4"), Some("km")] {
        accepted(plain.read_with_cost(&edges, column));
    }
    for reader in [plain, plain.undirected(true)].into_iter().chain(told) {
        let Some(network) = accepted(reader.read(&edges)) else { continue };
        let Ok(journey) = network.journey("1", "2") else { continue };
        if let Some(journey) = accepted(journey.with_estimates(&estimates)) {
            // The largest costs and estimates that are accepted must add up without an overflow.
            let cheapest = Dijkstra::default().solve(&journey);
            let guided = AStar::default().solve(&journey);
            for report in [cheapest, guided] {
                assert!(matches!(report.outcome, Outcome::Solved(_) | Outcome::Unsolvable));
            }
        }
    }
});
