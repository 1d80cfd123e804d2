//! The commands `flatzinc` and `minizinc`, and what every constraint model gets.

use std::fmt::Write;
use std::fs;

use serde_json::{Value, json};

use crate::runner::{Folder, PROGRAM, lines, run, run_on};

/// Three pairs, each with a helper that nothing decides.
const PAIRS: &str = "var 1..3: x :: output_var; var 1..3: y :: output_var; var bool: b;
    constraint int_lt(x, y); constraint int_le_imp(x, 2, b);";

/// Pigeons in holes of their own, the last of which is to be as early as it can.
fn pigeons(count: usize, holes: usize) -> String {
    let mut text = "var 1..99: most :: output_var;".to_owned();
    for pigeon in 0..count {
        write!(text, "var 1..{holes}: p{pigeon}; constraint int_le(p{pigeon}, most);").unwrap();
        for other in 0..pigeon {
            write!(text, "constraint int_ne(p{pigeon}, p{other});").unwrap();
        }
    }
    text + "solve minimize most;"
}

fn answer(arguments: &str, input: &str) -> Value {
    lines(&run_on(&format!("{arguments} --json"), input).1).remove(0)
}

#[test]
fn flatzinc_has_the_common_verbs() {
    let any = format!("{PAIRS} solve satisfy;");
    for engine in ["auto", "backtracking", "learning"] {
        assert_eq!(answer(&format!("flatzinc count --engine {engine}"), &any)["count"], "3");
        let listed = answer(&format!("flatzinc solve --all --engine {engine}"), &any);
        assert_eq!(listed["solutions"].as_array().unwrap().len(), 3);
    }
    assert_eq!(answer("flatzinc solve --engine bfs", &any)["status"], "solved");
    assert_eq!(answer("flatzinc check", &any)["ok"], true);
    let folder = Folder::with(&[("any.fzn", any)]);
    assert_eq!(folder.run("flatzinc trace any.fzn --html t.html").0, 0);
    folder.refuses("flatzinc count any.fzn --engine bfs", "only backtracking and learning");
}

#[test]
fn flatzinc_solve_optimises() {
    let best = format!("{PAIRS} solve maximize x;");
    for options in ["", "--engine backtracking", "--engine learning", "--threads 2"] {
        let solved = answer(&format!("flatzinc solve {options}"), &best);
        assert_eq!(solved["solutions"], json!(["x = 2;\ny = 3;"]), "{options}");
        assert_eq!([&solved["objective"], &solved["bound"]], [2, 2]);
    }
    let (code, _, errors) = run_on("flatzinc solve --engine a-star", &best);
    assert!(code == 2 && errors.contains("can optimise"), "{errors}");

    let stopped = answer("flatzinc solve --max-nodes 500", &pigeons(14, 14));
    assert_eq!(stopped["status"], "stopped");
    assert!(stopped["objective"] == 14 && stopped["bound"].as_i64().unwrap() < 14, "{stopped}");
}

#[test]
fn learning_serves_every_constraint_puzzle() {
    let folder = Folder::with(&[
        ("sudoku.txt", format!("123456789{}", ".".repeat(72))),
        ("abc.txt", "YGBJNUT\nS.....R\nD.....W\nF.....V\nO.A...K\nM.....I\nHEXCQPL".into()),
        ("mines.txt", "1??\n???".into()),
        ("any.fzn", format!("{PAIRS} solve satisfy;")),
    ]);
    let inputs = [
        "sudoku sudoku.txt",
        "abc-path abc.txt",
        "mines mines.txt",
        "queens 6",
        "flatzinc any.fzn",
    ];
    for input in inputs {
        let command = |verb: &str| input.replacen(' ', &format!(" {verb} "), 1);
        assert_eq!(folder.field("engine", &command("solve")), json!(["backtracking"]), "{input}");
        assert_eq!(
            folder.field("engine", &command("solve --engine learning")),
            json!(["learning"])
        );
        assert_eq!(folder.field("status", &command("solve --engine learning")), json!(["solved"]));
        let compared = folder.field("engine", &command("compare --repeats 1 --max-nodes 200"));
        assert!(compared.as_array().unwrap().contains(&json!("learning")), "{input}: {compared}");
    }
    assert_eq!(folder.field("count", "queens count 6 --engine learning"), json!(["4"]));
    assert!(run("engines").1.contains("\nlearning "));
    folder.refuses("knight solve a1 h8 --engine learning", "learning");
}

#[test]
fn a_search_that_thrashes_says_that_it_learnt() {
    let mut text = String::new();
    for idle in 0..40 {
        write!(text, "var bool: b{idle};").unwrap();
    }
    let idle: Vec<_> = (0..40).map(|idle| format!("b{idle}")).collect();
    let search = format!(":: bool_search([{}], input_order, indomain_min) satisfy", idle.join(","));
    text += &pigeons(5, 4).replace("minimize most", &search);
    let answered = answer("flatzinc solve", &text);
    assert_eq!([&answered["status"], &answered["engine"]], ["unsolvable", "learning"]);
    for figure in ["conflicts", "learnt_clauses", "failures", "propagations"] {
        assert!(answered["stats"][figure].as_u64() > Some(0), "{figure}: {answered}");
    }
}

#[test]
fn clues_that_clash_are_named() {
    // The ninth cell of the first row needs the 9 that its column has. The last given is harmless.
    let grid = format!("12345678.{}9{}5", ".".repeat(35), ".".repeat(35));
    let answered = answer("sudoku solve", &grid);
    let cells: Vec<_> =
        (1..=8).map(|column| format!("r1c{column}")).chain(["r5c9".into()]).collect();
    assert_eq!((&answered["status"], &answered["clash"]), (&json!("unsolvable"), &json!(cells)));
    assert!(run_on("sudoku solve", &grid).1.contains("these givens clash: 1 at r1c1, 2 at r1c2"));

    let swapped = "YGBJNUT\nS.....R\nD.....W\nF.....V\nO....AK\nM.....I\nHEXCQPL";
    let (code, text, _) = run_on("abc-path solve", swapped);
    assert!(code == 1 && text.contains("these clues clash: A, "), "{text}");
    assert_eq!(
        answer("abc-path solve", &swapped.replace("O....A", "O.A..."))["clash"],
        Value::Null
    );
}

#[test]
fn install_writes_what_minizinc_needs() {
    let folder = Folder::with(&[("file", "")]);
    assert_eq!(folder.run("minizinc install new/solvers").0, 0);
    let solvers = folder.0.path().join("new/solvers");
    let written: Value =
        serde_json::from_slice(&fs::read(solvers.join("statewalk.msc")).unwrap()).unwrap();
    let program = written["executable"][0].as_str().unwrap();
    assert_eq!(fs::canonicalize(program).unwrap(), fs::canonicalize(PROGRAM).unwrap());
    let files = |folder| fs::read_dir(folder).unwrap().count();
    // Every file of the source folder but its `mod.rs`.
    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/src/flatzinc/library");
    assert_eq!(files(solvers.join(written["mznlib"].as_str().unwrap())), files(sources.into()) - 1);
    folder.refuses("minizinc install file/solvers", "cannot be made");
}

#[test]
fn run_takes_the_standard_flags() {
    let any = format!("{PAIRS} solve satisfy;");
    let solutions =
        |flags| run_on(&format!("minizinc run {flags}"), &any).1.matches("----------").count();
    assert_eq!(
        ["", "-n 2", "-a", "-n 0", "-a -f -i -p 2 -r -1 -t 60000"].map(solutions),
        [1, 2, 3, 3, 3]
    );
    let (code, text, _) = run_on("minizinc run -s -t 20 --engine backtracking", pigeons(14, 13));
    assert!(code == 0 && text.starts_with("=====UNKNOWN=====\n%%%mzn-stat: "), "{text}");
    let (code, _, errors) = run_on("minizinc run", "\nvar float: x;");
    assert!(code == 2 && errors.contains("line 2, column 5: floats"), "{errors}");
}
