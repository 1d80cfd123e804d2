//! The names of squares, and drawn boards.
#![no_main]

use std::collections::BTreeSet;

use statewalk::puzzles::knight::{Diagram, Square};
use statewalk_fuzz::{accepted, printed, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = source(bytes) else { return };
    if let Ok(square) = source.text().parse::<Square>() {
        assert_eq!(square.to_string().parse().ok(), Some(square));
    }
    if let Some(diagram) = accepted(Diagram::parse(&source)) {
        let again = Diagram::parse(&printed(&diagram)).expect("a printed diagram reads");
        assert_eq!(again.board.size(), diagram.board.size());
        let blocked = |diagram: &Diagram| diagram.board.blocked().collect::<BTreeSet<_>>();
        assert_eq!(blocked(&again), blocked(&diagram));
        assert_eq!((again.knight, again.treasures), (diagram.knight, diagram.treasures));
    }
});
