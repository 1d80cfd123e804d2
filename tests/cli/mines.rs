//! The verbs of `statewalk mines`.

use serde_json::{Value, json};

use crate::runner::{Folder, Ran, lines, run_on};

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    run_on(&format!("mines {arguments}"), input)
}

fn results(arguments: &str, input: &str) -> (i32, Vec<Value>) {
    let (code, out, _) = run(&format!("{arguments} --json"), input);
    (code, lines(&out))
}

#[test]
fn numbers_are_written_as_the_field_was() {
    for (field, numbered) in [
        ("x * *\n* * *\n", "x 1 0\n1 1 0\n"),
        ("x,*,*\n*,*,*\n", "x,1,0\n1,1,0\n"),
        ("x * * | * * *", "x 1 0 | 1 1 0\n"),
        ("*..\n...\n", "*10\n110\n"),
        ("1 2\n*.\n1 1\n.\n0 0\n", "Field #1:\n*1\n\nField #2:\n0\n"),
        ("+---+\n|*  |\n|   |\n+---+\n", "+---+\n|*1 |\n|11 |\n+---+\n"),
    ] {
        assert_eq!(run("number", field), (0, numbered.into(), String::new()));
    }
    assert_eq!(
        Folder::with(&[("input.mbf", [3, 1, 0, 1, 0, 0])]).run("mines number input.mbf").1,
        "x10\n"
    );
    assert_eq!(
        results("number", "1 2\n*.\n2 1\n.\n.").1,
        [json!({"grid": ["x1"]}), json!({"grid": ["0", "0"]})]
    );
}

#[test]
fn a_fault_at_the_end_of_a_long_field_prints_no_numbers() {
    let (code, out, errors) = run("number", "x***\n".repeat(30_000) + "x*");
    assert!((code, &*out) == (2, "") && errors.contains("line 30001"), "{errors}");
}

#[test]
fn positions_are_solved_counted_and_refuted() {
    let (_, solved) = results("solve --all --engine bfs", "??\n11");
    assert_eq!(solved[0]["solutions"], json!(["x.\n..", ".x\n.."]));
    let (_, counted) = results("count --mines 50", &"??????????\n".repeat(10));
    assert_eq!(counted[0]["count"], "100891344545564193334812497256");

    let (code, refuted) = results("analyze --mines 1", "??\n12");
    assert_eq!(
        (code, &refuted[0]["count"], &refuted[0]["clash"]),
        (1, &json!("0"), &json!(["0,1", "1,1"]))
    );
}

#[test]
fn analysis_gives_chances_reasons_and_a_move() {
    let (code, found) = results("analyze --mines 2 --hidden # --flag !", "###!\n1122");
    assert_eq!(code, 1);
    assert!(found[0]["reason"].as_str().unwrap().contains("the 2 at"));

    let (_, found) = results("analyze --mines 2 --hidden # --flag !", "###!\n1121");
    assert_eq!(found[0]["probabilities"], json!([[0.0, 1.0, 0.0, 1.0], [null, null, null, null]]));
    assert_eq!((&found[0]["safe"], &found[0]["best"]), (&json!(["0,0", "2,0"]), &json!("0,0")));
    assert!(
        run("analyze --mines 2", "???F\n1121")
            .1
            .contains("Safe 2,0: the 1 at 3,1 has all its mines.")
    );

    let (code, stopped) = results("analyze --mines 3 --max-nodes 1", "?????\n?1?2?");
    assert_eq!((code, &stopped[0]["status"]), (3, &json!("stopped")));
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    for (arguments, input, code, cause) in [
        ("analyze", "1?", 2, "--mines"),
        ("count --mines 2", "2x1x1\n1?", 2, "header says 1"),
        ("solve --hidden . --zero .", "1.", 2, "another meaning"),
        ("generate --size 3x3 --mines 10", "", 2, "room for 9"),
        ("generate --size 9000x9000", "", 2, "262144"),
        ("generate --size 3x3 --start 3,0", "", 2, "not on the 3x3 board"),
        ("generate --size 3x2 --mines 1 --no-guess --start 0,0", "", 3, "fewer mines"),
        ("autoplay --games 0", "", 2, "--games"),
        ("play --seed 1", "open 9 9\njump\n", 2, "line 2: `jump` is not a move"),
    ] {
        let (found, _, errors) = run(arguments, input);
        assert!(found == code && errors.contains(cause), "{arguments}: {found}, {errors}");
    }
}

#[test]
fn a_generated_field_is_the_one_that_play_deals() {
    let board = "--size 9x9 --mines 10 --seed 4";
    let (_, generated) = results(&format!("generate {board} --start 4,4"), "");
    let moves = |wanted_mine: bool| {
        let rows = generated[0]["grid"].as_array().unwrap().iter().enumerate();
        let cells = rows
            .flat_map(|(y, row)| row.as_str().unwrap().char_indices().map(move |(x, c)| (x, y, c)));
        let chosen = cells
            .filter(|cell| (cell.2 == 'x') == wanted_mine)
            .map(|(x, y, _)| format!("open {x} {y}"));
        format!("4,4\nhint\np\n{}", chosen.collect::<Vec<_>>().join("\n"))
    };
    for (wanted_mine, end) in [(false, "won"), (true, "lost")] {
        let (code, turns) = results(&format!("play {board}"), &moves(wanted_mine));
        assert_eq!((code, &turns.last().unwrap()["state"]), (0, &json!(end)));
        assert!(
            turns[2]["message"].as_str().unwrap().contains("safe")
                && turns[3]["probabilities"].is_array()
        );
    }
}

#[test]
fn autoplay_reports_the_same_wins_on_two_threads() {
    let wins = |threads| {
        let (_, score) = results(
            &format!("autoplay --size beginner --games 40 --seed 3 --threads {threads}"),
            "",
        );
        assert_eq!(score[0]["games"], 40);
        score[0]["wins"].as_u64().unwrap()
    };
    assert_eq!(wins(1), wins(2));
}

#[test]
fn a_large_position_is_solved_without_keeping_its_path() {
    let position = format!("1{}\n{}", "?".repeat(99), format!("{}\n", "?".repeat(100)).repeat(99));
    for threads in [1, 2] {
        let arguments = format!("solve --mines 2000 --max-memory 4M --threads {threads}");
        let (code, results) = results(&arguments, &position);
        assert_eq!(code, 0, "{results:?}");
        assert_eq!(results[0]["solutions"][0].as_str().unwrap().matches('x').count(), 2000);
    }
}

#[test]
fn engines_that_search_level_by_level_solve_an_expert_board() {
    let position = format!("1{}\n{}", "?".repeat(29), format!("{}\n", "?".repeat(30)).repeat(15));
    for engine in ["bfs", "ida-star"] {
        let arguments = format!("solve --mines 99 --max-nodes 2000 --engine {engine}");
        let (code, results) = results(&arguments, &position);
        assert_eq!(code, 0, "{results:?}");
        assert_eq!(results[0]["solutions"][0].as_str().unwrap().matches('x').count(), 99);
    }
}
