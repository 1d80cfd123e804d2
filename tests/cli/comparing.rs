//! `compare` and `report`: resuming, the files that they write, and baselines.
#![cfg(feature = "cli")]

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::runner::{Folder, command, lines, parts, run};

const BOARDS: &str = "1 2 3 4 5 6 0 7 8\n\n4 1 3 7 2 6 0 5 8\n\n1 2 3 0 4 6 7 5 8\n";

fn boards() -> Folder {
    Folder::with(&[("t.txt", BOARDS)])
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

fn rewrite(folder: &Folder, from: &str, to: &str, change: impl Fn(&mut Value)) {
    let mut lines = lines(&read(folder, from));
    lines.iter_mut().for_each(change);
    let lines: Vec<_> = lines.iter().map(Value::to_string).collect();
    fs::write(folder.0.path().join(to), lines.join("\n")).unwrap();
}

#[test]
fn threads_and_weights_keep_engines_apart() {
    let engines = "ida-star,ida-star@2,IDA*,weighted-a-star:1.5";
    let rows = lines(&run(&format!("knight compare g2 a8 --engines {engines} --json")).1);
    let rows: Value = rows.iter().map(|row| json!([row["engine"], row["threads"]])).collect();
    assert_eq!(rows, json!([["ida-star", null], ["ida-star", 2], ["weighted-a-star:1.5", null]]));
    boards().refuses("knight compare g2 a8 --engines greedy@2", "cannot run on 2 threads");
}

#[test]
fn a_run_is_resumed_however_it_is_spelt() {
    let folder = boards();
    for (arguments, records) in [
        ("t.txt", 3),
        ("./t.txt --goal blank-last --heuristic linear-conflict", 3),
        ("t.txt --pdb-dir one", 6),
        ("t.txt --heuristic pdb", 6),
        ("t.txt --heuristic pdb --pdb-dir two", 6),
    ] {
        let (code, _, errors) =
            folder.run(&format!("tiles compare {arguments} --engines a* --out r --resume"));
        assert_eq!(
            (code, read(&folder, "r").lines().count()),
            (0, records),
            "{arguments}: {errors}"
        );
    }
}

#[test]
fn instances_that_are_named_by_their_file_are_resumed_too() {
    let layout = include_str!("../samples/abc-path-v1.txt");
    let folder = Folder::with(&[("a", layout), ("b", layout)]);
    folder.run("abc-path compare a b --engines dfs --out r");
    folder.run("abc-path compare ./a ./b --engines dfs,a* --out r --resume");
    let names = folder.field("instance", "report r");
    assert_eq!((read(&folder, "r").lines().count(), &names[0]), (4, &names[1]));
}

#[test]
fn a_file_of_the_first_release_is_resumed() {
    let folder = Folder::with(&[
        ("edges", "a b 3\n"),
        ("r", include_str!("../samples/results-1-graph.jsonl")),
    ]);
    folder.run("graph compare edges --from a --to b --engines bfs,dijkstra --out r --resume");
    assert_eq!(read(&folder, "r").lines().count(), 2);
    assert_eq!(folder.field("instance", "report r"), json!(["a to b", "a to b"]));
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let folder = boards();
    fs::create_dir(folder.0.path().join("sub")).unwrap();
    fs::hard_link(folder.0.path().join("t.txt"), folder.0.path().join("linked")).unwrap();
    for (outputs, cause) in [
        ("--out r.j --csv sub/../r.j", "two outputs"),
        ("--csv x --html x", "two outputs"),
        ("--latex x --markdown ./x", "two outputs"),
        ("--csv sub/../t.txt", "an input"),
        ("--out linked", "an input"),
        ("--svg t.txt", "cannot be a folder"),
    ] {
        folder.refuses(&format!("tiles compare t.txt --engines a* {outputs}"), cause);
    }
    for arguments in ["tiles compare --csv t.txt", "tiles trace --html t.txt"] {
        let input = File::open(folder.0.path().join("t.txt")).unwrap();
        let (code, _, errors) =
            parts(command(arguments).current_dir(&folder.0).stdin(input).output().unwrap());
        assert!(code == 2 && errors.contains("an input"), "{errors}");
    }
    assert_eq!(
        (read(&folder, "t.txt").as_str(), fs::read_dir(&folder.0).unwrap().count()),
        (BOARDS, 3)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn one_output_that_fails_costs_no_other() {
    let folder = boards();
    let outputs = "--html /dev/full --markdown t.md --csv t.csv --group-by nothing";
    let (code, table, errors) = folder.run(&format!("tiles compare t.txt --engines a* {outputs}"));
    assert!(code == 2 && errors.contains("/dev/full") && errors.contains("`nothing`"), "{errors}");
    assert!(
        [table, read(&folder, "t.md"), read(&folder, "t.csv")]
            .iter()
            .all(|it| it.contains("a-star"))
    );
}

#[test]
fn a_sweep_becomes_a_grouped_table_and_plots() {
    let folder = boards();
    for n in [6, 4, 5] {
        folder.run(&format!("queens compare {n} --engines dfs,bfs --param kind=small --out r"));
    }
    let (code, table, errors) =
        folder.run("report r --group-by kind,n --against bfs --latex t.tex --svg plots");
    assert!(code == 0 && table.contains("Time ratios are to bfs"), "{table}{errors}");
    let latex = read(&folder, "t.tex");
    let groups: Vec<_> =
        latex.lines().filter_map(|line| line.strip_prefix("small & ")?.get(..1)).collect();
    assert_eq!(groups.concat(), "445566");
    assert!(read(&folder, "plots/growth-expanded.svg").contains("bfs, n 6: "));
}

#[test]
fn a_baseline_guards_times_and_costs() {
    let folder = boards();
    folder.run("tiles compare t.txt --engines a*,greedy --out old");
    let is_exact = |line: &Value| line["engine"] == "a-star";
    rewrite(&folder, "old", "slow", |line| {
        let factor = if is_exact(line) { 2.0 } else { 1.0 };
        line["stats"]["seconds"] = (line["stats"]["seconds"].as_f64().unwrap() * factor).into();
    });
    rewrite(&folder, "old", "cheap", |line| line["cost"] = 1.into());
    for (new, margin, exit) in [("old", 0, 0), ("slow", 10, 1), ("slow", 150, 0), ("cheap", 10, 1)]
    {
        let (code, table, errors) =
            folder.run(&format!("report {new} --baseline old --fail-over {margin}%"));
        assert_eq!(
            (code, errors.contains("Regression: a-star")),
            (exit, exit == 1),
            "{new}: {errors}"
        );
        assert!(table.contains("time ratio"));
    }
    let (code, output, _) = folder.run("report slow --baseline old --json");
    let [exact, greedy] = &lines(&output)[..] else { panic!("{output}") };
    let figures = ["time_ratio", "expanded_ratio", "instances", "cost_changes"];
    let rounded = |line: &Value| figures.map(|it| line[it].as_f64().unwrap().round() as u32);
    assert_eq!((code, rounded(exact), rounded(greedy)), (0, [2, 1, 3, 0], [1, 1, 3, 0]));
    assert_eq!(greedy["time_interval"], json!([1.0, 1.0]));

    rewrite(&folder, "old", "other", |line| line["variant"] = "other".into());
    folder.refuses("report other --baseline old", "no results of these engines");
    folder.refuses("report slow --fail-over 10%", "needs --baseline");
    folder.refuses("report slow --baseline old --fail-over 0.1", "10%");
    folder.refuses("report slow --baseline old --csv old", "an input");
}

#[cfg(unix)]
#[test]
fn the_slurm_script_takes_memory_in_any_form() {
    for (memory, limit) in [
        (&[("SLURM_MEM_PER_NODE", "4000")][..], "--max-memory 3000M "),
        (&[("SLURM_MEM_PER_CPU", "1000"), ("SLURM_CPUS_ON_NODE", "2")], "--max-memory 1500M "),
        (&[("SLURM_MEM_PER_NODE", "0")], ""),
        (&[], ""),
    ] {
        let array = [("COUNT", "3"), ("MIN", "1"), ("MAX", "3"), ("ID", "2")];
        let mut bash = std::process::Command::new("bash");
        bash.args([concat!(env!("CARGO_MANIFEST_DIR"), "/examples/compare.sbatch"), "echo"])
            .env_clear()
            .env("PATH", "/usr/bin:/bin");
        bash.envs(array.map(|(name, value)| (format!("SLURM_ARRAY_TASK_{name}"), value)));
        let (_, output, errors) = parts(bash.envs(memory.iter().copied()).output().unwrap());
        assert_eq!(
            output,
            format!("{limit}--shard 2/3 --out shard-2.jsonl --resume\n"),
            "{errors}"
        );
    }
}
