//! What the `statewalk` command does for every puzzle.

use std::fs;
use std::process::Command;

use crate::runner::{PROGRAM, command, lines, parts, run, run_in};

const HOPELESS: &str = "a1 a900000000 --board 1000x900000000";

/// The lines of the help's section under `heading` that are not continuations.
fn section<'h>(help: &'h str, heading: &str) -> impl Iterator<Item = &'h str> + use<'h> {
    let below = help.split_once(&format!("\n{heading}:\n")).map_or("", |(_, below)| below);
    let entries = below.lines().map_while(|line| line.strip_prefix("  "));
    entries.filter(|entry| !entry.starts_with(' '))
}

#[test]
fn every_help_has_examples_whose_options_exist() {
    let mut pending = vec![String::new()];
    while let Some(path) = pending.pop() {
        let (code, help, _) = run(&format!("{path} --help"));
        let examples: Vec<_> = section(&help, "Examples").collect();
        assert!(code == 0 && !examples.is_empty(), "{help}");
        for example in examples {
            let call = example.strip_prefix("statewalk ").unwrap().split(['|', '>', '<']).next();
            let (code, _, errors) = run(&format!("{} --help", call.unwrap()));
            assert_eq!(code, 0, "{example}: {errors}");
        }
        let below = section(&help, "Commands").chain(section(&help, "Verbs"));
        let names = below.filter_map(|line| line.split(' ').next()).filter(|&name| name != "help");
        pending.extend(names.map(|name| format!("{path} {name}")));
    }
}

#[test]
fn every_listed_engine_solves_under_its_name() {
    let engines = lines(&run("engines --json").1);
    assert_eq!(engines.len(), 24);
    for engine in engines.iter().map(|line| line["engine"].as_str().unwrap()) {
        let (instance, answering) = match engine {
            "learning" => ("queens solve 6", engine),
            "auto" => ("queens solve 6", "backtracking"),
            _ => ("knight solve g2 a8", engine),
        };
        let (code, output, _) = run(&format!("{instance} --engine {engine} --json"));
        assert_eq!((code, lines(&output)[0]["engine"].as_str()), (0, Some(answering)));
    }
    let (_, output, _) = run("knight solve g2 a8 --engine IDA* --threads 2 --json");
    assert_eq!(lines(&output)[0]["engine"], "ida-star");
}

#[test]
fn bad_usage_exits_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("", "Usage"),
        ("knight solve g2 a8 --engine bsf", "no engine is called `bsf`"),
        ("knight solve g2 a8 --engine beam:0", "width"),
        ("knight solve g2 a8 --timeout -1", "seconds"),
        ("knight solve g2 a8 --timeout nan", "seconds"),
        ("knight solve g2 a8 --max-memory 4X", "64M"),
        ("knight solve g2 a8 --threads 0", "--threads"),
        ("knight solve g2 a8 --all", "constraint puzzles"),
        ("knight compare g2 a8 --engines ,", "no engine"),
        ("knight compare g2 a8 --engine bsf", "no engine is called `bsf`"),
        ("knight solve g2 a8 --max-nodes 1e99", "whole number"),
        ("knight compare g2 a8 --repeats 0", "--repeats"),
        ("knight compare g2 a8 --resume", "--out"),
        ("knight compare g2 a8 --shard 3/2", "no shard 3 of 2"),
        ("knight compare g2 a8 --shard half", "I/N"),
        ("knight compare g2 a8 --csv no/such/folder.csv", "cannot be written"),
        ("knight trace g2 a8", "--html"),
        ("knight trace g2 a8 --html - --instance 2", "no instance 2"),
        ("report no-such-file", "no-such-file"),
        ("report", "no results"),
        ("tiles solve --heuristic manhattan;pbd", "'pbd'"),
        ("tiles solve --heuristic ,", "--heuristic"),
    ] {
        let (code, output, errors) = run(arguments);
        assert!(code == 2 && output.is_empty() && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn each_limit_exits_3() {
    for limit in
        ["timeout 0.02", "timeout 20ms", "max-nodes 100", "max-nodes 1_0e1", "max-memory 100K"]
    {
        let (code, output, _) =
            run(&format!("knight solve {HOPELESS} --engine bfs --{limit} --json"));
        let reason = lines(&output)[0]["reason"].as_str().unwrap().to_owned();
        assert!(code == 3 && limit.contains(reason.split(' ').next().unwrap()), "{output}");
    }
}

#[test]
fn completions_know_the_puzzles() {
    for shell in ["bash", "zsh", "fish"] {
        let (code, script, _) = run(&format!("completions {shell}"));
        assert!(code == 0 && script.contains("knight") && script.contains("max-memory"));
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in ["knight solve g2 a8", "knight compare g2 a8 --json", "completions zsh", "-h"]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let (code, _, errors) = parts(command(arguments).stdout(writer).output().unwrap());
        assert_eq!((code, errors.as_str()), (0, ""), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_is_known() {
    use std::os::unix::process::CommandExt;

    let mut search = command(&format!("knight solve {HOPELESS} --engine bfs --timeout 20 --json"));
    // A shell's background job ignores Ctrl-C, and the command would inherit that.
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        search.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    let child = search.spawn().unwrap();
    let catches_interrupts = || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() & 2 != 0 || status.contains("zombie")
    };
    while !catches_interrupts() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let (code, output, _) = parts(child.wait_with_output().unwrap());
    assert_eq!((code, &lines(&output)[0]["reason"]), (3, &"cancelled".into()));
}

#[test]
fn compare_writes_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let files = "--csv a.csv --markdown a.md --html a.html --out a.jsonl";
    let (code, table, _) =
        run_in(&folder, &format!("knight compare g2 a8 --engines bfs,A* {files}"));
    assert!(code == 0 && table.contains("expanded") && !table.contains('\u{1b}'));
    for file in fs::read_dir(&folder).unwrap() {
        assert!(fs::read_to_string(file.unwrap().path()).unwrap().contains("a-star"));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);

    let kept = fs::read(folder.path().join("a.jsonl")).unwrap();
    assert_eq!(run_in(&folder, "report a.jsonl --html ./a.jsonl").0, 2);
    assert_eq!(fs::read(folder.path().join("a.jsonl")).unwrap(), kept);
    let (_, csv, errors) = run_in(&folder, "report a.jsonl a.jsonl --csv -");
    assert_eq!(csv, fs::read_to_string(folder.path().join("a.csv")).unwrap());
    assert!(errors.contains("bfs is there more than once"));
}

#[test]
fn resuming_never_takes_another_inputs_results() {
    let folder = tempfile::tempdir().unwrap();
    for cost in [3, 5] {
        fs::write(folder.path().join("edges"), format!("a b {cost}\n")).unwrap();
        let arguments = "graph compare edges --from a --to b --engines bfs --out r --resume --json";
        assert_eq!(lines(&run_in(&folder, arguments).1)[0]["cost"], cost);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_no_finished_result() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "knight compare g2 a8 --repeats 1 --out r.jsonl --resume";
    // A limit on the size of files cuts a write short just as a full disk does.
    let cramped = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {arguments}");
    let output = Command::new("sh").args(["-c", &cramped, PROGRAM]).current_dir(&folder).output();
    let (code, _, errors) = parts(output.unwrap());
    assert!(code == 2 && errors.contains("r.jsonl"), "{errors}");
    let before = fs::read_to_string(folder.path().join("r.jsonl")).unwrap();
    assert!((1..22).contains(&lines(&before).len()));
    assert!(run_in(&folder, "report r.jsonl").2.contains("of 22 engines"));

    assert_eq!(run_in(&folder, arguments).0, 0);
    let after = fs::read_to_string(folder.path().join("r.jsonl")).unwrap();
    assert!(after.starts_with(&before) && lines(&after).len() == 22);
    assert_eq!(run_in(&folder, "report r.jsonl").2, "");
}
