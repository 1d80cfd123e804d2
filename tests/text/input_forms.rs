//! Kinds of untidy input, each tried on every reader that can meet it.
#![cfg(feature = "petgraph")]

use statewalk::prelude::*;
use statewalk::puzzles::abc_path::AbcPath;
use statewalk::puzzles::grid::{Map, Scenario};
use statewalk::puzzles::mines::{FieldRows, Format, Symbols};
use statewalk::puzzles::sudoku::Sudoku;
use statewalk::puzzles::{graph, knight, tiles};
use statewalk::text::{ParseError, Source};

/// Describes what it has read, so that two readings can be compared.
type Reader = fn(&Source) -> Result<String, ParseError>;

fn all<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string() + "\n").collect()
}

const ABC_PATH: Reader = |source| AbcPath::parse_all(source).map(all);
const DIAGRAM: Reader = |source| knight::Diagram::parse(source).map(|it| it.to_string());
const MAP: Reader = |source| Map::parse(source).map(|map| map.to_string());
const POSITIONS: Reader = |source| Symbols::default().read(source).map(all);
const SUDOKU: Reader = |source| Sudoku::parse_all(source).map(all);
const TILES: Reader = |source| Ok(all(tiles::Entry::parse_all(source)?.iter().map(|it| it.board)));
const FIELDS: Reader = |source| {
    let (mut rows, mut read) = (FieldRows::new(source, Format::detect(source)?), Vec::new());
    while let Some(row) = rows.next_row()? {
        read.push(format!("{} {:?}", row.is_first, row.mines));
    }
    Ok(all(read))
};
const SCENARIOS: Reader = |source| {
    let map = Map::parse(&Source::new("map", "...\n..."))?;
    Ok(all(Scenario::parse_all(source, &map)?.iter().map(|it| it.route.goal())))
};
const GRAPH: Reader = |source| {
    let journey = graph::Reader::default().read(source)?.journey("1", "3").unwrap();
    Ok(Dijkstra::default().solve(&journey).outcome.to_string())
};

const ROWS: &str = "YGBJNUT\nS.....R\nD.....W\nF.....V\nO.A...K\nM.....I\nHEXCQPL\n";
const HEADED_MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n@..\n...\n";

fn read(reader: Reader, text: &str) -> Result<String, String> {
    reader(&Source::new("f", text)).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_reads_like(reader: Reader, untidy: &str, clean: &str) {
    assert_eq!(read(reader, untidy), Ok(read(reader, clean).unwrap()), "{untidy}");
}

#[track_caller]
fn assert_refuses(reader: Reader, text: &str, line: usize, cause: &str) {
    let error = read(reader, text).unwrap_err();
    assert!(error.starts_with(&format!("f, line {line},")) && error.contains(cause), "{error}");
}

/// Inputs of which a file may hold several.
fn instances() -> [(Reader, String); 6] {
    [
        (ABC_PATH, ROWS.into()),
        (SUDOKU, format!("{:.<81}\n", "53..7")),
        (TILES, "1 2 3 4 5 6 7 0 8\n".into()),
        (TILES, "1 2 3\n4 5 6\n7 0 8\n".into()),
        (FIELDS, "2 6\n*.....\n.....*\n".into()),
        (POSITIONS, "6x2x1\nHHHHHH\n111000\n".into()),
    ]
}

const TITLES: [&str; 8] =
    ["Puzzle 12", "No. 5", "Q17", "2025-03-01", "9x9", "数独", "Height map", "Finals\n======="];

#[test]
fn a_title_may_stand_above_any_input() {
    let others = [
        (FIELDS, "x*****x\n*******\n"),
        (POSITIONS, "???????\n1111111\n"),
        (DIAGRAM, "N..\n.#x\n"),
        (MAP, HEADED_MAP),
        (SCENARIOS, "version 1\n0 a.map 3 2 0 0 2 1 2.41\n"),
        (GRAPH, "p sp 3 2\na 1 2 5\na 2 3 1\n"),
    ];
    for (reader, clean) in instances().into_iter().chain(others.map(|it| (it.0, it.1.into()))) {
        // Above tiles, a size is no title but must be the board's.
        for title in TITLES.into_iter().filter(|&title| title != "9x9" || !clean.contains("4 5 6"))
        {
            assert_reads_like(reader, &format!("{title}\n{clean}"), &clean);
        }
    }
    assert_reads_like(GRAPH, "Graph 1 2024\np sp 3 1\na 1 3 5", "1 3 5");
}

#[test]
fn each_instance_may_have_a_title() {
    for (reader, clean) in instances() {
        assert_reads_like(reader, &format!("Game 1\n{clean}\nGame 2\n{clean}"), &clean.repeat(2));
    }
}

#[test]
fn a_row_of_strange_symbols_is_no_title() {
    assert_refuses(POSITIONS, "---\n111", 1, "`-` is not a digit");
    assert_refuses(DIAGRAM, "OKOK\nN..x", 1, "`O` is none of");
    assert_refuses(MAP, "XXXXX\nS.#.G", 1, "`X` is no terrain");
    assert_refuses(MAP, "#####\n#key#\n#...#", 2, "`k` is no terrain");
    assert_refuses(SUDOKU, &format!("{:o<81}\n{:.<81}", "53", "53"), 1, "`o` is not a digit");
    assert_refuses(POSITIONS, "M1\n11", 1, "`M` is not a digit");
    assert_refuses(POSITIONS, "2x1x1\nH1\n1Z\n2x1x1\nH1", 3, "one more than the header");
    assert_refuses(FIELDS, "1 2\n*.\nThe end", 3, "no field follows");
}

#[test]
fn a_map_with_a_header_may_have_any_comment() {
    assert_reads_like(MAP, &format!("# v2\n#\n{HEADED_MAP}"), HEADED_MAP);
    assert_reads_like(MAP, &HEADED_MAP.replace('\n', " # 1\n# 2\n"), HEADED_MAP);
    assert_reads_like(MAP, &HEADED_MAP.replace('@', "#"), HEADED_MAP);
}

#[test]
fn empty_cells_of_a_table_shift_nothing() {
    for delimiter in [",", ";", "\t"] {
        let table = |text: &str| text.replace(',', delimiter);
        assert_refuses(FIELDS, &table("x,*,\n,*,x"), 2, "other columns");
        assert_refuses(POSITIONS, &table("1,,?\n,1,?"), 2, "other columns");
        assert_refuses(DIAGRAM, &table("N,,x\n,.,x"), 2, "other columns");
        assert_reads_like(FIELDS, &table(",x,*,\n,*,x,"), "x*\n*x");
        assert_reads_like(SUDOKU, &table("5,3,,,7,,,,,\n").repeat(9), &"53..7....".repeat(9));
    }
    assert_reads_like(SUDOKU, &"|5|3| | |7| | | | |\n".repeat(9), &"53..7....".repeat(9));
}

#[test]
fn a_line_that_reads_in_two_ways_is_refused() {
    assert_refuses(GRAPH, "1,2,5\n2,3,2\n1 3,1", 3, "--separator");
    assert_refuses(GRAPH, "1 2 5\n2 3 2\n1 3,1", 3, "--separator");
    assert_reads_like(GRAPH, "1,2,5\n2,3,2\n1,Gate 4", "1 3 7");
    assert_refuses(ABC_PATH, &ROWS.replace("D.....W", "D....W"), 3, "6 of its 7 places");
    let spaced = ROWS.replace('.', " ");
    assert_refuses(ABC_PATH, &spaced.replace("D     W", "D    W"), 3, "6 of its 7 places");
    assert_refuses(ABC_PATH, &spaced.replace("O A   K", "O A K"), 5, "5 of its 7 places");
    assert_reads_like(ABC_PATH, &spaced.replace("D     W", "D    W "), &ROWS.replace(".W", "W."));
}

#[test]
fn a_mark_after_a_rank_label_is_no_square() {
    for mark in [".", ":", ")"] {
        assert_reads_like(DIAGRAM, &format!("2{mark} N . .\n1{mark} . . x"), "N..\n..x");
    }
}

#[test]
fn a_file_of_minesweeper_explorer_has_its_own_flag_and_last_line() {
    let saved = "3x2x1\nMhh\n110\nGame created by Minesweeper Explorer vsn 1.03\n";
    assert_reads_like(POSITIONS, saved, "3x2x1\nF??\n110");
}
