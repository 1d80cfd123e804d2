//! Boards as people write them, and the tables of pattern databases in a folder.

use std::fs;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::puzzles::tiles::{
    Board, BoardError, Databases, DatabasesError, Entry, Goal, GuidedTiles, Tiles,
};
use statewalk::text::Source;
use statewalk::{Interrupt, Limits, SearchProblem, Stop};

fn read(text: &str) -> Result<Vec<String>, String> {
    let entries = Entry::parse_all(&Source::new("f", text)).map_err(|error| error.to_string())?;
    Ok(entries.iter().map(|entry| entry.board.to_string()).collect())
}

#[test]
fn every_form_gives_the_same_board() {
    for text in [
        "1 2 3 4 5 6 0 7 8",
        "12 1 2 3 4 5 6 0 7 8\n",
        "12: 1 2 3 4 5 6 0 7 8\n",
        "123456078",
        " 1  2  3\n 4  5  6\n__  7  8",
        "1.0,2.0,3.0\n4.0,5.0,6.0\n0.0,7.0,8.0",
        "3\n 1  2  3\n 4  5  6\n 0  7  8\n",
        "3 3\n1 2 3 4 5 6 x 7 8",
        "8-puzzle\n3 x 3\n[[1, 2, 3],\n [4, 5, 6],\n [0, 7, 8]]",
        "8\n+---+---+---+\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |\n| * | 7 | 8 |\n+---+---+---+",
        "1\n1 2 3\n4 5 6\n0 7 8",
        "123\n456\n078",
        "\u{feff}An easy 8-puzzle\r\n\r\n  1, 2, 3 # top\r\n4;5;6;\r\n,,\r\n_\t7\u{a0}8  ",
        "\"1\",\"2\",\"3\"\r4 5 6\r. 7 8\r",
    ] {
        assert_eq!(read(text), Ok(vec!["1 2 3 4 5 6 0 7 8".into()]), "{text:?}");
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, message) in [
        ("1 2 3 4 5 6 7 7 0", "line 1, column 15: tile 7 appears twice and 8 is missing"),
        ("1 2 3\n4 5 6\n7 8 9", "line 3, column 5: this board has no tile 9"),
        ("1 2 3\n4 y 6\n7 8 0", "line 2, column 3: `y` is not a whole number"),
        ("1 2 3\n4 5\n7 8 0", "line 2, column 1: the block from line 1 needs 3 rows of 3"),
        ("1 2 3\n4 5 6", "line 1, column 1: the numbers of this block make no whole board"),
        ("3\n1 2 3\n4 5 0", "it has 2 of 3 rows"),
        ("1 2 3\n4 5 0\n6 7 7", "line 3, column 5: tile 7 appears twice"),
        ("4\n1 2 3\n4 5 6\n7 8 0", "line 1, column 1: `4` is not the size of the 3x3 board"),
        ("4x4\n1 2 3 4 5 6 7 8 0", "`4x4` is not the size"),
        ("Starting board: 1 2 3 4 5 6 7 0 8\n123456780", "line 1, "),
        ("Start\n123456708\nGoal state:\n123804765", "line 3, column 1: a file cannot give a goal"),
        ("1 2 3 4 5 6 7 0", "but this one has 8"),
        (&"1 ".repeat(36), "but this one has 36"),
        ("1 2 3 4 5 6\n30 31 32 33 34 35", "line 1, column 1: a board has at most 25 cells"),
        ("0\n[]", "but this one has 0"),
        ("# nothing\n", "there is no board"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_block_ends_where_its_numbers_do() {
    let shapes = |text| -> Vec<_> {
        let entries = Entry::parse_all(&Source::new("f", text)).unwrap();
        entries.iter().map(|entry| (entry.board.width(), entry.board.height())).collect()
    };
    assert_eq!(shapes("0 1 2\n3 4 5\n0 1 2\n3 4 5\n6 7 8\n3 2\n1 0"), [(3, 2), (3, 3), (2, 2)]);
    assert_eq!(shapes("2 3\n4 1 2\n5 0 3\n3 2\n4 1\n2 5\n0 3"), [(3, 2), (2, 3)]);
    assert_eq!(shapes("1 2 3 4 5 6\n7 8 9 10 11 0"), [(6, 2)]);
    assert_eq!(shapes("2\n1 2 3\n4 5 6\n7 8 0\n1 2 3\n4 5 6\n7 8 0"), [(3, 3); 2]);
    let counted = format!("100{}", "\n1 2 3\n4 5 6\n7 8 0".repeat(100));
    assert_eq!(shapes(&counted), [(3, 3); 100]);
}

#[test]
fn a_narrow_word_refuses_a_wide_board() {
    let tiles: Vec<u8> = (0..25).collect();
    assert_eq!(Board::<u64>::new(&tiles), Err(BoardError::TooWide));
    assert_eq!(Board::<u128>::new(&tiles).unwrap().repack::<u64>(), None);
    assert_eq!(Board::<u64>::with_width(&tiles[..16], 8), Err(BoardError::TooWide));
    for (cells, width) in [(6, 0), (6, 1), (6, 4), (6, 6)] {
        let board = Board::<u64>::with_width(&tiles[..cells], width);
        assert_eq!(board, Err(BoardError::Shape { width, cells }));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_printed_reads_back(
        tiles in (3..=5_u8).prop_flat_map(|it| Just((0..it * it).collect::<Vec<_>>()).prop_shuffle()),
    ) {
        let board = Board::<u128>::new(&tiles).unwrap();
        prop_assert_eq!(board.tiles().collect::<Vec<_>>(), &tiles[..]);
        prop_assert_eq!(tiles[board.blank()], 0);
        let rows = tiles.chunks(board.side()).map(|row| format!("{row:?}\n").replace(['[', ']'], ""));
        let text = format!("{board}\n{}7 {board}", rows.collect::<String>());
        prop_assert_eq!(read(&text), Ok(vec![board.to_string(); 3]));
    }

    #[test]
    fn any_text_is_read_or_refused_with_its_name(text in "[0-9 ,.:_#é\n-]{0,40}") {
        prop_assert!(read(&text).err().is_none_or(|error| error.starts_with('f')));
    }
}

#[test]
fn a_folder_keeps_the_tables_for_both_goals() {
    let folder = tempfile::tempdir().unwrap();
    let kept = |goal| Databases::builder(3, goal).folder(folder.path()).build();
    let files = || fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
    kept(Goal::BlankLast).unwrap();
    let saved = files().count();

    let board: Board = Board::new(&[8, 7, 6, 0, 4, 1, 2, 5, 3]).unwrap();
    let estimate = |databases: Databases| {
        let tiles = Tiles::new(board, Goal::BlankFirst);
        GuidedTiles::databases(tiles, &databases).unwrap().heuristic(&board)
    };
    let fresh = Databases::builder(3, Goal::BlankFirst).build().unwrap();
    assert_eq!(estimate(kept(Goal::BlankFirst).unwrap()), estimate(fresh));
    assert_eq!(files().count(), saved);

    let victim = files().next().unwrap();
    fs::write(&victim, "my notes").unwrap();
    assert!(matches!(kept(Goal::BlankLast), Err(DatabasesError::Refused(it, _)) if it == victim));
    assert_eq!(fs::read(&victim).unwrap(), b"my notes");
}

#[test]
fn a_build_obeys_its_limits_and_reports_progress() {
    let none = Limits::default;
    for (limits, stop) in
        [(none().time(Duration::ZERO), Stop::Time), (none().memory(1 << 16), Stop::Memory)]
    {
        let built = Databases::builder(5, Goal::BlankLast).limits(limits).build();
        assert!(
            matches!(built, Err(DatabasesError::Interrupted(Interrupt::Stopped(it))) if it == stop)
        );
    }
    assert!(matches!(Databases::builder(6, Goal::BlankLast).build(), Err(DatabasesError::Side(6))));

    let mut reports = Vec::new();
    let report = |done, total| reports.push((done, total));
    Databases::builder(3, Goal::BlankLast).progress(report).build().unwrap();
    assert!(reports.is_sorted() && reports.last().is_some_and(|(done, total)| done == total));
}
