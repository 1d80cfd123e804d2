//! The options that say how a file is meant, and what the commands make of untidy files.

use serde_json::json;

use crate::runner::Folder;

#[test]
fn the_cost_of_a_graph_can_be_chosen() {
    let folder = Folder::with(&[("roads", "from,to,km,minutes\nA,B,1,30\nB,C,1,30\nA,C,5,10\n")]);
    folder.refuses("graph solve roads --from A --to C", "settle it with --cost");
    for (column, cost) in [("km", 2), ("4", 10), ("none", 1)] {
        let command = format!("graph solve roads --from A --to C --cost {column}");
        assert_eq!(folder.field("cost", &command), json!([cost]));
    }
}

#[test]
fn a_grid_takes_its_ends_walls_and_costs_as_told() {
    let folder = Folder::with(&[
        ("maze", "#####\n#S#E#\n#   #\n#####\n"),
        ("digits", "1291\n1921\n1131\n"),
        ("scen", "0 maze 1 1 2 1 0\n0 maze 1 1 3 1 4\n"),
    ]);
    assert_eq!(folder.field("cost", "grid solve maze"), json!([4.0]));
    assert_eq!(folder.field("cost", "grid solve maze --to 1,2"), json!([1.0]));
    let statuses = folder.field("status", "grid solve maze --scen scen --jump");
    assert_eq!(statuses, json!(["unsolvable", "solved"]));

    let route = "grid solve digits --from 0,0 --to 3,2 --directions 4";
    folder.refuses(route, "--wall or --digit-costs");
    assert_eq!(folder.field("cost", &format!("{route} --digit-costs")), json!([7.0]));
    assert_eq!(folder.field("cost", &format!("{route} --wall 9")), json!([5.0]));
    folder.refuses("grid solve digits --digit-costs --jump", "equal cost");
}

#[test]
fn small_sudokus_and_narrow_tile_boards_are_solved() {
    let folder =
        Folder::with(&[("sudoku", ",2,,\n1,,,2\n,,4,\n4,,,1\n"), ("tiles", "4 1 2\n5 0 3\n")]);
    assert_eq!(folder.field("solutions", "sudoku solve sudoku"), json!([["3214143221434321"]]));
    assert_eq!(folder.field("cost", "tiles solve tiles"), json!([5]));
    folder.refuses("tiles solve tiles --heuristic pdb", "square boards");
}
