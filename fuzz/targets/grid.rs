//! A map, and behind a `~` its scenarios or one of its cells.
#![no_main]

use statewalk::prelude::*;
use statewalk::puzzles::grid::{Cell, Map, Reader, Scenario};
use statewalk_fuzz::{accepted, printed, two_sources};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((map, rest)) = two_sources(bytes) else { return };
    for reader in [Reader::default().walls("1%"), Reader::default().digit_costs(true)] {
        let Some(maze) = accepted(reader.read(&map)) else { continue };
        assert!(maze.start.into_iter().chain(maze.goal).all(|end| maze.map.terrain(end).is_some()));
        assert!(maze.costs.is_none_or(|costs| costs.len() == maze.map.width() * maze.map.height()));
    }
    let Some(map) = accepted(Map::parse(&map)) else { return };
    let again = Map::parse(&printed(&map)).expect("a printed map reads");
    assert_eq!(again.to_string(), map.to_string());

    if let Some(cell) = accepted(Cell::parse(rest.whole(), &map)) {
        assert_eq!(Cell::parse(printed(&cell).whole(), &map), Ok(cell));
    }
    for scenario in accepted(Scenario::parse_all(&rest, &map)).unwrap_or_default() {
        assert!(scenario.length.is_finite() && scenario.length >= 0.0);
        assert!(scenario.route.starts().into_iter().all(|cell| map.terrain(cell).is_some()));
    }
});
