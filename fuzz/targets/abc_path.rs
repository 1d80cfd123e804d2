//! ABC Path puzzles, and attempts at them.
#![no_main]

use statewalk::puzzles::abc_path::{AbcPath, Grid};
use statewalk_fuzz::{accepted, printed, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = source(bytes) else { return };
    for puzzle in accepted(AbcPath::parse_all(&source)).unwrap_or_default() {
        assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
        assert_eq!(puzzle.board(&Grid::default()).parse(), Ok(puzzle));
    }
    for (puzzle, entries) in accepted(AbcPath::parse_attempts(&source)).unwrap_or_default() {
        let board = printed(&puzzle.board(&entries));
        assert_eq!(AbcPath::parse_attempts(&board), Ok(vec![(puzzle, entries)]));
    }
});
