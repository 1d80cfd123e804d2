//! The command line of another crate's puzzles and engines. The tests run this file's `program`
//! in a process of its own.

use std::process::{Command, ExitCode};
use std::{env, fs};

use serde_json::{Value, json};
use statewalk::cli::{
    AnyInstance, Arg, Call, Cli, Failure, Instance, Instances, Puzzle, Reply, Verb,
};
use statewalk::prelude::*;
use statewalk::{Guarantee, Monitor, SearchResult, Stop};

use crate::runner::{lines, parts};

const ARGUMENTS: &str = "STATEWALK_TEST_ARGUMENTS";
const BEGINNING: &str = "the program begins\n";
const BALLAST: usize = 400;

/// Numbers below `end` lead to their double and the number after it.
struct Tree {
    start: u64,
    end: u64,
    is_goal: fn(u64) -> bool,
    estimate: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Number(u64, Vec<u8>);

impl SearchProblem for Tree {
    type State = Number;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Number> {
        [Number(self.start, vec![1; BALLAST])]
    }
    fn successors(&self, Number(n, ballast): &Number) -> impl IntoIterator<Item = ((), Number)> {
        let next = [2 * n, 2 * n + 1].map(|n| n % 1_000_000_000_000_037);
        next.into_iter().filter(|&n| n < self.end).map(|n| ((), Number(n, ballast.clone())))
    }
    fn is_goal(&self, number: &Number) -> bool {
        (self.is_goal)(number.0)
    }
    fn heuristic(&self, number: &Number) -> u32 {
        if number.0 == 2 { self.estimate } else { 0 }
    }
    fn heap_bytes(&self, number: &Number) -> usize {
        number.1.capacity()
    }
    /// Only the endless tree has one, and only to give two-ended engines a second tree to fill.
    fn reversed(&self) -> Option<impl SearchProblem<State = Number, Cost = u32>> {
        (self.end == u64::MAX).then_some(Self { start: 987_654_321_987, ..*self })
    }
}

struct Trees;

fn instance(word: &str) -> Option<AnyInstance> {
    let tree = |end, is_goal, estimate| Tree { start: 1, end, is_goal, estimate };
    let write = |_: &Tree, number: &Number| number.0.to_string();
    let bounded = || Instance::path(tree(20, |n| n == 5, 0), write).engine(Prover);
    let eighths = || bounded().true_cost(|_, path| f64::from(path.cost()) / 8.0);
    let instance = match word {
        "bounded" => bounded(),
        "eighths" => eighths().cost_scale(8.0).objective("time").parameter("depth", 2),
        "unknown-units" => eighths(),
        "five" => Instance::path(tree(20, |n| n == 5, 0), write),
        "scaled" => Instance::path(tree(20, |n| n == 5, 0), write)
            .true_cost(|_, path| f64::from(path.cost()) / 8.0)
            .full_path(|_, _| ["a", "b", "c", "d"].map(String::from).into())
            .details(|_, path, reply| {
                reply.field("last", path.map(|path| path.goal().0));
                Ok(())
            }),
        "misled" => Instance::path(tree(20, |n| n == 4 || n == 12, 9), write),
        "none" => Instance::path(tree(20, |_| false, 0), write),
        "endless" => Instance::path(tree(u64::MAX, |_| false, 0), write),
        "refuted" => Instance::path(tree(u64::MAX, |_| false, 0), write).unsolvable("by parity"),
        "sevens" => Instance::constraint(tree(30, |n| n % 7 == 0, 0), write).tell_if_unique(),
        "twenty" => Instance::constraint(tree(30, |n| n == 20, 0), write).tell_if_unique(),
        "guessed" => Instance::constraint(tree(30, |n| n % 7 == 0, 0), write)
            .counter("division", |tree, _, _| Ok(tree.end / 7)),
        "unprepared" => return Some(AnyInstance::interrupted(word, Stop::Time)),
        _ => return None,
    };
    Some(instance.named(word).into())
}

impl Puzzle for Trees {
    fn name(&self) -> &'static str {
        "trees"
    }
    fn arguments(&self) -> Vec<Arg> {
        vec![Arg::option("label", "TEXT", "Has the name of an option of `compare`")]
    }
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        call.each_line(|line| Ok(instance(line.text()).ok_or_else(|| line.error("no such tree"))?))
    }
    fn verbs(&self) -> Vec<Verb> {
        let echo = Verb::new("echo", "Repeats its options", |call| {
            let mut reply = Reply::new();
            reply.field("threads", call.threads()).field("memory", call.limits().max_memory());
            call.reply(reply.field("shades", call.required("shade")?.text()))
        });
        let shade = Arg::option("shade", "SHADE", "Any").choices(&["light", "dark"]).many();
        vec![echo.arg(shade.default("dark")).limited()]
    }
}

struct Crash;

impl EngineInfo for Crash {
    fn name(&self) -> String {
        "crash".into()
    }
    fn guarantee(&self) -> Guarantee {
        Guarantee::AnySolution
    }
}

impl Engine<Tree> for Crash {
    type Workspace = ();

    fn search(&self, _: &Tree, (): &mut (), _: &mut Monitor<Tree>) -> SearchResult<Tree> {
        panic!("on purpose")
    }
}

/// Proves that a solution costs at least two, and gives up.
struct Prover;

impl EngineInfo for Prover {
    fn name(&self) -> String {
        "prover".into()
    }
    fn guarantee(&self) -> Guarantee {
        Guarantee::LeastCost
    }
}

impl Engine<Tree> for Prover {
    type Workspace = ();

    fn search(&self, _: &Tree, (): &mut (), monitor: &mut Monitor<Tree>) -> SearchResult<Tree> {
        monitor.prove(2);
        Err(Stop::GaveUp.into())
    }
}

#[test]
#[ignore = "the other tests run it as their program"]
fn program() {
    let Ok(arguments) = env::var(ARGUMENTS) else { return };
    print!("{BEGINNING}");
    let exit = Cli::new().puzzle(Trees).engine::<Tree>(Crash).run_with(arguments.split(' '));
    eprint!("{}", fs::read_to_string("/proc/self/status").unwrap_or_default());
    std::process::exit((0..4).find(|&code| ExitCode::from(code) == exit).unwrap().into());
}

struct Ran {
    code: i32,
    lines: Vec<Value>,
    errors: String,
}

/// Runs the program with `--json`, on one instance for each of `words`.
fn run(arguments: &str, words: &str) -> Ran {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, words.replace(' ', "\n")).unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", "outside::program", "--ignored", "--nocapture"])
        .env(ARGUMENTS, format!("{arguments} --json"))
        .stdin(input.reopen().unwrap())
        .output()
        .unwrap();
    let (code, text, errors) = parts(output);
    Ran { code, lines: lines(text.split_once(BEGINNING).unwrap().1), errors }
}

impl Ran {
    fn column(&self, field: &str) -> Value {
        self.lines.iter().map(|line| line[field].clone()).collect()
    }
}

#[test]
fn each_instance_gets_a_line_and_the_highest_code_wins() {
    let ran = run("trees solve --max-nodes 50", "five none refuted endless unprepared five");
    let statuses = json!(["solved", "unsolvable", "unsolvable", "stopped", "stopped", "solved"]);
    assert_eq!((ran.code, ran.column("status")), (3, statuses));
    assert_eq!(ran.lines[5]["path"], json!(["1", "2", "5"]));
    assert_eq!(ran.lines[2]["reason"], "by parity");
    assert_eq!(ran.lines[3]["stats"]["expanded"], 50);
    assert_eq!((run("solve", "five").code, run("solve", "none five").code), (0, 1));
}

#[test]
fn bad_input_is_refused_before_any_search() {
    let ran = run("solve", "five fir");
    assert_eq!((ran.code, ran.lines.len()), (2, 0));
    assert!(ran.errors.contains("standard input, line 2, column 1: no such tree"));
    assert!(run("solve", "").errors.contains("holds no instance"));
}

#[test]
fn a_slip_is_answered_with_the_programs_own_verbs_and_engines() {
    assert!(run("slove", "five").errors.contains("'solve'"));
    assert!(run("solve --engine crush", "five").errors.contains("also has crash"));
}

#[test]
fn a_puzzle_presents_its_own_cost_path_and_fields() {
    let line = &run("solve", "scaled").lines[0];
    let shown = ["cost", "steps", "path", "last"].map(|field| line[field].clone());
    assert_eq!(json!(shown), json!([0.25, 3, ["a", "b", "c", "d"], 5]));
}

#[test]
fn constraint_puzzles_list_count_and_tell_if_unique() {
    let first = run("solve --engine bfs", "sevens twenty");
    assert_eq!(first.column("solutions"), json!([["7"], ["20"]]));
    assert_eq!(first.column("unique"), json!([false, true]));
    let all = run("solve --all --engine bfs", "sevens twenty");
    assert_eq!(all.column("solutions"), json!([["7", "14", "21", "28"], ["20"]]));
    let cut = run("solve --all --engine bfs --max-nodes 8", "sevens");
    assert_eq!((cut.code, &cut.lines[0]["solutions"][0]), (3, &json!("7")));
    assert_eq!(run("solve --all --engine greedy", "sevens").code, 2);

    let counts = run("count --threads 2", "sevens guessed five refuted unprepared");
    assert_eq!(counts.column("count"), json!(["4", "4", "1", "0", null]));
    assert_eq!(counts.lines[1]["engine"], "division");
    assert_eq!(run("count --engine bfs", "guessed").lines[0]["engine"], "bfs");
}

#[test]
fn compare_and_check_expose_a_heuristic_that_overestimates() {
    let compared = run("compare --engines dijkstra,a-star", "misled");
    assert_eq!((compared.code, compared.column("gap")), (1, json!([0.0, 0.5])));
    assert!(compared.errors.contains("a-star found 3 (least cost), but dijkstra found 2"));
    let checked = run("check", "five misled");
    assert_eq!((checked.code, checked.column("ok")), (1, json!([true, false])));
}

#[test]
fn a_lower_bound_is_told_in_the_users_units_or_not_at_all() {
    for verb in ["solve", "compare"] {
        let ran = run(&format!("{verb} --engine prover"), "bounded eighths unknown-units");
        assert_eq!(ran.column("lower_bound"), json!([2, 0.25, null]), "{verb}");
    }
}

#[test]
fn a_puzzle_keeps_its_own_option_and_describes_its_instances() {
    let line = &run("compare --engines bfs --label oak", "eighths").lines[0];
    assert_eq!(line["parameters"], json!({ "depth": 2, "label": "oak" }));
    assert_eq!((&line["origin"]["label"], &line["objective"]), (&Value::Null, &json!("time")));
}

#[test]
fn an_outside_engine_is_listed_and_its_panic_is_one_failed_row() {
    assert_eq!(run("engines", "").lines.last().unwrap()["engine"], "crash");
    let ran = run("compare --repeats 1", "five");
    let (crash, others) = ran.lines.split_last().unwrap();
    assert_eq!((ran.code, &crash["reason"]), (2, &json!("panicked: on purpose")));
    assert!(others.len() == 19 && others.iter().all(|line| line["cost"] == 2));
}

#[test]
fn an_own_verb_gets_its_options() {
    let given = run("echo --threads 3 --max-memory 1.5k --shade LIGHT,dark", "");
    assert_eq!(given.lines, [json!({"threads": 3, "memory": 1536, "shades": "light dark"})]);
}

#[cfg(target_os = "linux")]
fn kibibytes(listing: &str, label: &str) -> u64 {
    let line = listing.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    line.trim().trim_end_matches(" kB").parse().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_memory_limit_is_below_the_machines() {
    let total = kibibytes(&fs::read_to_string("/proc/meminfo").unwrap(), "MemTotal:");
    let limit = run("echo", "").lines[0]["memory"].as_u64().unwrap() / 1024;
    assert!(0 < limit && limit <= total / 2, "{limit} of {total} KiB");
}

#[cfg(target_os = "linux")]
#[test]
fn max_memory_holds_for_the_process() {
    const LIMIT: u64 = 12 * 1024;
    const NOISE: u64 = 1024;
    let engines = "bfs backtracking dijkstra a-star weighted-a-star anytime-a-star greedy \
                   beam:1000000 branch-and-bound bidirectional-bfs bidirectional-a-star \
                   pathfinding-bfs pathfinding-a-star pathfinding-fringe ida-star iddfs";
    for engine in engines.split(' ') {
        let within = |limit| {
            let ran = run(
                &format!("solve --engine {engine} --max-nodes 40000 --max-memory {limit}K"),
                "endless",
            );
            (kibibytes(&ran.errors, "VmHWM:"), ran.lines[0]["reason"].clone())
        };
        let ((base, _), (peak, reason)) = (within(1), within(LIMIT));
        assert!(peak <= base + LIMIT * 5 / 4 + NOISE, "{engine}: from {base} to {peak} KiB");
        let is_frugal = matches!(engine, "ida-star" | "iddfs");
        assert!(is_frugal || reason == "memory limit reached", "{engine}: {reason}");
    }
}

#[test]
fn a_title_is_skipped_with_a_note_and_a_slip_is_not() {
    let titled = run("trees solve --max-nodes 9", "Some\ttrees five");
    assert!(titled.lines.len() == 1 && titled.errors.contains("is taken as a title"));
    let mistyped = run("trees solve --max-nodes 9", "fivey five");
    assert!(mistyped.code == 2 && mistyped.errors.contains("no such tree"));
}
