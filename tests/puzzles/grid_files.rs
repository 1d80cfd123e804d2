//! Maps and scenarios as people write them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::prelude::*;
use statewalk::puzzles::grid::{Cell, Map, Reader, Scenario, Terrain};
use statewalk::text::Source;

const CLEAN: &str = "type octile\nheight 2\nwidth 3\nmap\n@..\n..@\n";

fn map(text: &str) -> Result<Map, String> {
    Map::parse(&Source::new("f", text)).map_err(|error| error.to_string())
}

fn scenarios(text: &str) -> Result<Vec<String>, String> {
    let all = Scenario::parse_all(&Source::new("f", text), &map(CLEAN).unwrap());
    let tell = |it: &Scenario| format!("{} {} {}", it.route.start(), it.route.goal(), it.length);
    Ok(all.map_err(|error| error.to_string())?.iter().map(tell).collect())
}

#[test]
fn every_form_gives_the_same_map() {
    for text in [
        CLEAN,
        "#..\n..#",
        "2 3\n#S.\n.E#",
        "3\n2\n#A\n B#",
        "3x2\n  #      \n    #",
        "Stage 1\n#  \n  #",
        "Maze 1\n# S E\n    #",
        "My maze\r\n\r\n  # . .\r\n  .,.,#  \r\n",
        "# a small maze\n#..\n# the lower row\n..#\n",
        "\u{feff}Room 1\nTYPE OCTILE\nWidth\t3 # columns\nHEIGHT;2;\n;;\nMAP\ntgs\n\n..o",
    ] {
        assert_eq!(map(text).map(|map| map.to_string()), Ok(CLEAN.into()), "{text:?}");
    }
}

#[test]
fn spaces_that_fill_a_maze_out_are_cells() {
    let rows = |text| map(text).unwrap().to_string().lines().skip(4).collect::<Vec<_>>().join("/");
    assert_eq!(rows("S# \n#  \n   \n"), ".@./@../...");
    assert_eq!(rows("# # #\n#   #\n# # #"), "@@@/@.@/@@@");
    for text in [
        "\t####\n\t#  #\n\t## #",
        "####\t\n#  #\n## #",
        "####,,\n#  #,,\n## #,,",
        "\"####\",\n\"#  #\",\n\"## #\"",
    ] {
        assert_eq!(rows(text), "@@@@/@..@/@@.@", "{text:?}");
    }
    assert!(map("####\n\t # #\n####").unwrap_err().contains("indented unlike"));
}

#[test]
fn a_row_of_letters_is_no_title() {
    assert_eq!(map("TTT\nWOW\n...").unwrap().height(), 3);
}

#[test]
fn errors_in_maps_name_the_place_and_the_cause() {
    for (text, message) in [
        ("height 3\nwidth 3\nmap\n...\n", "line 1, column 8: the header gives a height of 3"),
        ("height 1\nwidth 3\nmap\n...\n...", "but the map's is 2"),
        ("height 1\nwidth 3\nmap\n..", "line 4, column 1: this row has a width of 2"),
        ("height 99999\nwidth 99999\nmap\n.", "line 1, column 8: a map of 99999x99999 is not"),
        ("height -1\nwidth 3\nmap\n...", "line 1, column 8: `-1` is out of range"),
        ("...\n.x.\n", "line 2, column 2: `x` is no terrain"),
        ("TTxTT\n.....\n", "line 1, column 3: `x` is no terrain"),
        ("0 1\n0 0", "`0` may be a wall, an open cell or a cost; settle it with --wall"),
        ("3 4\n#..\n..#", "line 1, column 1: `3 4` is not the size of the 3x2 map"),
        ("#\n####\n#  #\n####", "line 1, column 1: `#` is no row of the maze"),
        ("#,,.\n,#,.", "line 2, column 1: this row's cells are in other columns"),
        (&".".repeat(40_000), "is not possible"),
        ("type octile\nmap\n", "there is no map"),
    ] {
        let error = map(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn every_form_gives_the_same_scenario() {
    for text in [
        "version 1\n0\tmaps/a.map\t3\t2\t1\t0\t0\t1\t2.5\n",
        "0\tmaps/a.map\t1\t0\t0\t1\t2.5\n",
        "0 my maps/a 2.map 3 2 1 0 0 1 2.5 # easy",
        "Easy ones\r\nVERSION 1.0\r\n\r\n0,a.map,3,2,1,0,0,1,2.5,\r\n",
        "version;1\n0;a.map;3;2;1;0;0;1;2,5;\n",
        "bucket,map,w,h,x,y,x,y,length\n0,a.map,3,2,1,0,0,1,\"2,5\"\n",
    ] {
        assert_eq!(scenarios(text), Ok(vec!["1,0 0,1 2.5".into()]), "{text:?}");
    }
}

#[test]
fn errors_in_scenarios_name_the_place_and_the_cause() {
    for (text, message) in [
        ("0 a 3 2 1 0 0 1", "line 1, column 1: a scenario has nine fields"),
        ("0 a 4 2 1 0 0 1 2", "column 5: this scenario is for a map of 4x2, but the map is 3x2"),
        ("version 1\n0 a 1 0 0 1 2", "line 2, column 1: a scenario has nine fields"),
        ("0 a 3 2 1 0 3 1 2", "column 13: 3,1 is outside the map"),
        ("0 a 3 2 1 0 0 1 far", "column 17: `far` is not a length"),
        ("0 a 3 2 1 0 0 1 -2.5", "column 17: `-2.5` is not a length"),
        ("0 a 3 2 1 0 0 1 NaN", "column 17: `NaN` is not a length"),
        ("0 a 3 2 1 0 0 1 inf", "column 17: `inf` is not a length"),
        ("0 a 3 2 1 0 0 1 1e999", "column 17: `1e999` is not a length"),
        ("version 1\n", "there are no scenarios"),
    ] {
        let error = scenarios(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_scenario_with_a_blocked_end_is_unsolvable() {
    let text = Source::new("f", "0 a 3 2 0 0 0 0 0\n0 a 3 2 1 0 2 1 0\n0 a 3 2 1 0 2 0 1");
    let all = Scenario::parse_all(&text, &map(CLEAN).unwrap()).unwrap();
    let outcomes = all.iter().map(|it| BidirectionalAStar::default().solve(&it.route).outcome);
    assert!(outcomes.map(|it| it == Outcome::Unsolvable).eq([true, true, false]));
}

#[test]
fn named_walls_leave_all_else_open() {
    for (walls, text) in [
        ("%", "%P.\n. %"),
        ("1", "100\n001"),
        ("1", "2 3\n1 0 0\n0 0 1"),
        ("1", "[\n[1, 0, 0],\n[0, 0, 1]\n]"),
        ("1", "1.0,0.0,0.0\n0.0,0.0,1.0"),
        ("1", "[[1,0,0],[0,0,1]]"),
        ("#", "[['#', '.', '.'], ['.', '.', '#']]"),
        ("#", "[[\"#\", \".\", \".\"],\n [\".\", \".\", \"#\"]]"),
        ("x,*", "My maze\nXoo\noo*"),
    ] {
        let maze = Reader::default().walls(walls).read(&Source::new("f", text));
        assert_eq!(maze.map(|maze| maze.map.to_string()), Ok(CLEAN.into()), "{text:?}");
    }
    for text in [
        "1,200,0\n0,0,1",
        "10 12\n13 14",
        "0,1,2,3\n0,0,1,0",
        "NaN,0,1\n0,0,1",
        "Maze\n1001\n0001",
        "%%%%\n%  %\n%%%%\n2 3",
    ] {
        assert!(Reader::default().walls("1%").read(&Source::new("f", text)).is_err(), "{text:?}");
    }
}

#[test]
fn an_end_is_marked_by_one_letter() {
    let ends = |text| {
        let maze = Reader::default().read(&Source::new("f", text)).unwrap();
        [maze.start, maze.goal].map(|end| end.map(Cell::x))
    };
    assert_eq!(ends("s.ge"), [Some(0), Some(3)]);
    assert_eq!(ends("B..A"), [Some(3), Some(0)]);
    assert_eq!(ends("SS.G"), [None, Some(3)]);
    assert_eq!(ends("type octile\nmap\nS.G"), [None; 2]);
}

#[test]
fn a_cell_is_two_numbers() {
    let cell = |text| Cell::parse(Source::option("--to", text).whole(), &map(CLEAN).unwrap());
    for text in ["1,0", " 1; 0 ", "1 0", "(1, 0)"] {
        assert_eq!(cell(text), Ok(Cell::new(1, 0)));
    }
    for text in ["1", "1,0,0", "-1,0", "1,70000", "(", ""] {
        assert_eq!(cell(text).unwrap_err().origin(), "--to");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_printed_reads_back(width in 1..8_usize, kinds in prop::collection::vec(0..3_usize, 8..40)) {
        let terrain = |cell: Cell| {
            let kind = kinds[usize::from(cell.y()) * width + usize::from(cell.x())];
            [Terrain::Ground, Terrain::Water, Terrain::Wall][kind]
        };
        let text = Map::new(width, kinds.len() / width, terrain).unwrap().to_string();
        prop_assert_eq!(map(&text).map(|map| map.to_string()), Ok(text));
    }

    #[test]
    fn any_text_is_read_or_refused_with_its_name(text in "([0-3 ,;\"#.@Wé\t\n]|width |height ){0,30}") {
        for error in [map(&text).err(), scenarios(&text).err()].into_iter().flatten() {
            prop_assert!(error.starts_with('f'));
        }
    }
}
