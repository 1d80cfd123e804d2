//! The boards of numbers: Sudoku and sliding tiles.
#![no_main]

use statewalk::puzzles::sudoku::{Grid, Sudoku};
use statewalk::puzzles::tiles::Entry;
use statewalk_fuzz::{accepted, printed, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = source(bytes) else { return };
    for sudoku in accepted(Sudoku::parse_all(&source)).unwrap_or_default() {
        assert_eq!(sudoku.to_string().parse().as_ref(), Ok(&sudoku));
        assert_eq!(sudoku.board().parse(), Ok(sudoku));
    }
    for grid in accepted(Grid::parse_all(&source)).unwrap_or_default() {
        let grid = Grid::new(grid.digits()).expect("its digits are in range");
        assert!(grid.board().lines().count() > grid.side());
    }
    for Entry { board, .. } in accepted(Entry::parse_all(&source)).unwrap_or_default() {
        let tiles: Vec<_> = board.tiles().map(|tile| tile.to_string()).collect();
        let rows: Vec<_> = tiles.chunks(board.width()).map(|row| row.join(" ")).collect();
        let block = format!("{}x{}\n{}", board.width(), board.height(), rows.join("\n"));
        let again = Entry::parse_all(&printed(&block)).expect("a printed board reads");
        assert!(again.iter().map(|entry| entry.board).eq([board]));
    }
});
