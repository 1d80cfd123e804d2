//! Comparing engines from the library.
#![cfg(feature = "compare")]

use std::fs;

use statewalk::compare::{self, Amount, Case, Comparison, Error, Record, Results, Status};
use statewalk::prelude::*;
use statewalk::{CancelToken, Guarantee, Monitor, SearchResult, Stop};

/// From 0 to the goal by steps of one for 2 each, or of three for 7.
struct Stairs {
    goal: u32,
    /// The estimate of every state that only small steps reach.
    slander: u32,
}

fn stairs(goal: u32) -> Stairs {
    Stairs { goal, slander: 0 }
}

impl SearchProblem for Stairs {
    type State = u32;
    type Action = u32;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }
    fn successors(&self, &n: &u32) -> impl IntoIterator<Item = (u32, u32)> {
        [(2, n + 1), (7, n + 3)].into_iter().filter(|&(_, to)| to <= self.goal)
    }
    fn is_goal(&self, &n: &u32) -> bool {
        n == self.goal
    }
    fn cost(&self, _: &u32, &cost: &u32, _: &u32) -> u32 {
        cost
    }
    fn heuristic(&self, &n: &u32) -> u32 {
        if n % 3 == 0 { 0 } else { self.slander }
    }
}

#[derive(Clone, Copy, Debug)]
enum Rogue {
    Panics,
    Teleports,
    Despairs,
    Dawdles,
}

impl EngineInfo for Rogue {
    fn name(&self) -> String {
        format!("{self:?}")
    }
    fn guarantee(&self) -> Guarantee {
        Guarantee::FewestSteps
    }
}

impl Engine<Stairs> for Rogue {
    type Workspace = ();

    fn search(
        &self,
        stairs: &Stairs,
        (): &mut (),
        _: &mut Monitor<Stairs>,
    ) -> SearchResult<Stairs> {
        match self {
            Self::Panics => panic!("out of ideas"),
            Self::Teleports => Ok(Some(Solution::new(vec![0, stairs.goal], vec![2], 2))),
            Self::Despairs => Ok(None),
            Self::Dawdles => Ok(Some(Solution::through(stairs, 0..=stairs.goal)?)),
        }
    }
}

fn case<'p>(name: &str, problem: &'p Stairs, engines: &str) -> Case<'p> {
    Case::with_engines(name, problem, compare::engines(engines).unwrap())
}

fn once() -> Comparison {
    Comparison::default().repeats(1)
}

fn beside_bfs(rogue: Rogue) -> Results {
    let engines = [AnyEngine::new(rogue), AnyEngine::new(Bfs::default())];
    once().run([Case::with_engines("six", &stairs(6), engines)]).unwrap()
}

fn keys(records: &[Record]) -> Vec<String> {
    records.iter().map(|record| format!("{} {}", record.instance, record.contender())).collect()
}

#[test]
fn every_engine_keeps_its_promise_and_is_found_by_its_name() {
    let results = compare::run(&stairs(9));
    assert!(results.records().len() >= 11);
    assert_eq!(results.disagreements(), [""; 0]);
    for record in results.records() {
        assert_eq!(record.status, Status::Solved, "{}", record.engine);
        assert!(record.guarantee != Guarantee::LeastCost || record.cost == Some(Amount::Whole(18)));
        assert_eq!(compare::engines::<Stairs>(&record.engine).unwrap()[0].name(), record.engine);
    }
}

#[test]
fn names_take_spellings_and_settings() {
    let list = "IDA*,astar; Weighted_A*:2 beam:7,ida-star:textbook,a-star:oldest,dfs";
    let names: Vec<_> =
        compare::engines::<Stairs>(list).unwrap().iter().map(EngineInfo::name).collect();
    let wanted =
        "ida-star a-star weighted-a-star:2 beam:7 ida-star:textbook a-star:oldest backtracking";
    assert_eq!(names.join(" "), wanted);
    for bad in ["bsf", "beam:0", "beam:", "bfs:3", "weighted-a-star:0.5", "anytime-a-star:nan"] {
        assert!(matches!(compare::engines::<Stairs>(bad), Err(Error::Engine(_))), "{bad}");
    }
}

#[test]
fn settings_of_one_engine_get_rows_of_their_own() {
    let mut engines = compare::engines("weighted-a-star:1.5, weighted-a-star, ida-star").unwrap();
    assert_eq!(engines[0].name(), "weighted-a-star");
    engines.push(AnyEngine::new(IdaStar::default().threads(2)));
    engines.push(AnyEngine::new(IdaStar::default()));
    engines.push(AnyEngine::new(IdaStar::default()).labelled("mine"));
    let file = tempfile::NamedTempFile::new().unwrap();
    let six = stairs(6);
    for _ in 0..2 {
        let case = Case::with_engines("six", &six, engines.clone());
        once().resume(file.path()).run([case]).unwrap();
    }
    let results = Results::read([&file]).unwrap();
    let names: Vec<_> = results.summaries().into_iter().map(|it| it.contender).collect();
    let wanted =
        "weighted-a-star:1.5|weighted-a-star|ida-star|ida-star (2 threads)|ida-star #2|mine";
    assert_eq!((names.join("|").as_str(), results.duplicates().len()), (wanted, 0));
}

#[test]
fn variants_with_different_objectives_do_not_disagree() {
    let fare =
        |price: u32| statewalk::from_weighted_fn(0, move |&n: &u32| [(n + 1, price)], |&n| n == 3);
    let (time, money) = (fare(2), fare(5));
    let run = |describe: for<'p> fn(Case<'p>, &str) -> Case<'p>| {
        let case =
            |problem| Case::with_engines("trip", problem, [AnyEngine::new(Dijkstra::default())]);
        once().run([describe(case(&time), "time"), describe(case(&money), "money")]).unwrap()
    };
    assert_eq!(run(|case, name| case.variant(name)).disagreements().len(), 1);
    let results = run(|case, name| case.objective(name));
    assert_eq!(results.disagreements(), [""; 0]);
    assert_eq!(keys(results.records()), ["trip dijkstra (time)", "trip dijkstra (money)"]);
    assert_eq!(results.summaries()[1].worst_gap, Some(0.0));
}

/// Finds the big steps and then the small, proves this many rising bounds, and gives up.
struct Improver(u32);

impl EngineInfo for Improver {
    fn name(&self) -> String {
        "improver".into()
    }
    fn guarantee(&self) -> Guarantee {
        Guarantee::LeastCost
    }
}

impl Engine<Stairs> for Improver {
    type Workspace = ();

    fn search(
        &self,
        stairs: &Stairs,
        (): &mut (),
        monitor: &mut Monitor<Stairs>,
    ) -> SearchResult<Stairs> {
        for stride in [3, 1] {
            monitor.improve(Solution::through(stairs, (0..=stairs.goal).step_by(stride))?);
        }
        (1..=self.0).for_each(|bound| monitor.prove(bound));
        Err(Stop::GaveUp.into())
    }
}

#[test]
fn an_anytime_engine_keeps_a_thinned_history_and_its_bound() {
    let problem = stairs(30_000);
    let engines = [AnyEngine::new(Improver(50_000)), AnyEngine::new(Dijkstra::default())];
    let results = once().run([Case::with_engines("long", &problem, engines)]).unwrap();
    let [anytime, plain] = results.records() else { panic!("{results}") };
    let (history, whole) = (&anytime.history, |cost| Some(Amount::Whole(cost)));
    assert_eq!([history[0].cost, history[1].cost], [whole(70_000), whole(60_000)]);
    assert_eq!([history.last().unwrap().lower_bound, anytime.lower_bound], [whole(50_000); 2]);
    assert!((100..400).contains(&history.len()) && history.is_sorted_by_key(|it| it.time));
    assert_eq!(plain.history, []);
}

#[test]
fn a_timed_search_keeps_its_threads() {
    let (caller, is_shared) = (std::thread::current().id(), std::sync::OnceLock::new());
    let steps = |&n: &u64| {
        if std::thread::current().id() != caller {
            let _ = is_shared.set(());
        }
        [2 * n, 2 * n + 1]
    };
    let problem = statewalk::from_fn(1, steps, |&n| n == 100_000);
    let engines = [AnyEngine::new(IdaStar::textbook().threads(2))];
    let limits = Limits::default().time(std::time::Duration::MAX);
    once().limits(limits).run([Case::with_engines("tree", &problem, engines)]).unwrap();
    assert!(is_shared.get().is_some());
}

#[test]
fn runs_say_how_they_were_made_and_stay_apart_by_their_labels() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (label, nodes) in [("before", 100), ("after", 200), ("after", 200)] {
        let comparison = once().label(label).limits(Limits::default().nodes(nodes));
        comparison.resume(file.path()).run([case("six", &stairs(6), "bfs")]).unwrap();
    }
    let results = Results::read([&file]).unwrap();
    assert_eq!(keys(results.records()), ["six bfs (before)", "six bfs (after)"]);
    let origin = results.records()[1].origin.as_ref().unwrap();
    assert_eq!((&*origin.version, origin.max_nodes), (env!("CARGO_PKG_VERSION"), Some(200)));
    assert!(origin.started.starts_with("20") && origin.host.is_some(), "{origin}");
    let warning = "the runs had different limits: 5.00 s or 100 nodes; 5.00 s or 200 nodes";
    assert_eq!(results.warnings(), [warning]);

    let run = || once().run([case("six", &stairs(6), "bfs")]).unwrap().records().to_vec();
    let twice: Results = [run(), run()].concat().into_iter().collect();
    assert!(twice.to_string().contains("Warning: left out 1 of the results"), "{twice}");
}

#[test]
fn a_panic_or_an_illegal_path_is_a_failed_row() {
    for (rogue, reason) in [(Rogue::Panics, "out of ideas"), (Rogue::Teleports, "not a legal")] {
        let results = beside_bfs(rogue);
        let [failed, solved] = results.records() else { panic!("{results}") };
        assert_eq!((failed.status, failed.cost), (Status::Failed, None));
        assert!(failed.reason.as_ref().unwrap().contains(reason), "{results}");
        assert_eq!(solved.status, Status::Solved);
    }
}

#[test]
fn broken_promises_are_flagged() {
    assert_eq!(
        beside_bfs(Rogue::Despairs).disagreements(),
        ["six: Despairs says that it is unsolvable, but bfs found a solution"]
    );
    assert_eq!(
        beside_bfs(Rogue::Dawdles).disagreements(),
        ["six: Dawdles found 6 (fewest steps), but bfs found 2"]
    );
    let (honest, slandered) = (stairs(6), Stairs { goal: 6, slander: 100 });
    let results = once().run([
        case("six", &honest, "a-star").variant("blind"),
        case("six", &slandered, "a-star, weighted-a-star:1.1, weighted-a-star:2").variant("high"),
    ]);
    assert_eq!(
        results.unwrap().disagreements(),
        [
            "six: a-star (high) found 14 (least cost), but a-star (blind) found 12",
            "six: weighted-a-star:1.1 (high) found 14 (within 1.1x of the least cost), \
             but a-star (blind) found 12",
        ]
    );
}

#[test]
fn means_are_geometric_and_over_what_all_finished() {
    let problems = [stairs(2), stairs(8), stairs(500)];
    let cases = problems.iter().map(|problem| case("stairs", problem, "dijkstra, bfs"));
    let results = Comparison::default().limits(Limits::default().nodes(100)).repeats(3).run(cases);
    let results = results.unwrap();
    let dijkstra = &results.summaries()[0];
    assert_eq!((dijkstra.instances, dijkstra.finished, dijkstra.common), (3, 2, 2));
    assert!((dijkstra.expanded.unwrap() - 4.0).abs() < 1e-9, "the mean of 2 and 8");
    let runs: Vec<_> = results.records().iter().map(|record| record.runs).collect();
    assert_eq!(runs, [3, 3, 3, 3, 1, 1]);
    assert_eq!(results.records()[4].instance, "stairs #3");
}

#[test]
fn names_stay_text() {
    let name = "=SUM(A1);@x|<b>\u{1b}[2J";
    let results = once().run([case(name, &stairs(3), "bfs"), case("b", &stairs(3), "a*")]).unwrap();
    let csv = results.to_csv();
    assert!(csv.starts_with("instance,engine,"));
    assert!(csv.contains("\n'=SUM(A1);'@x|<b>\\u{1b}[2J,bfs,,solved,7,0.0,1,"), "{csv}");
    assert!(results.to_markdown().contains(r"@x\|&lt;b\>"));
    assert!(!results.to_string().contains('\u{1b}'));
}

#[test]
fn a_file_cut_anywhere_resumes_to_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.jsonl");
    let (two, five) = (stairs(2), stairs(5));
    let cases = || [case("twö", &two, "bfs,a-star"), case("five", &five, "bfs")];
    // A limit of its own saves asking the system for its memory each time.
    let once = || once().limits(Limits::default().memory(1 << 20));
    let whole = once().append_to(&path).run(cases()).unwrap();
    let bytes = fs::read(&path).unwrap();
    for length in 0..=bytes.len() {
        fs::write(&path, &bytes[..length]).unwrap();
        let kept = Results::read([&path]).unwrap();
        let resumed = once().resume(&path).run(cases()).unwrap();
        assert!(resumed.records().starts_with(kept.records()), "finished runs are not repeated");
        let reread = Results::read([&path]).unwrap();
        assert_eq!(keys(reread.records()), keys(whole.records()), "cut at {length}");
        assert_eq!((reread.duplicates().len(), reread.missing().len()), (0, 0));
    }
}

#[test]
fn a_strange_file_is_refused_and_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, cause) in [("my notes", "not a result"), (r#"{"format":2}"#, "format 2")] {
        fs::write(&file, text).unwrap();
        let error = once().resume(file.path()).run([case("two", &stairs(2), "bfs")]).unwrap_err();
        assert!(matches!(&error, Error::Format { line: 1, cause: it, .. } if it.contains(cause)));
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_cancelled_comparison_keeps_no_half_results() {
    let (file, token) = (tempfile::NamedTempFile::new().unwrap(), CancelToken::default());
    let steps = |&n: &u32| {
        token.cancel();
        [n + 1]
    };
    let endless = statewalk::from_fn(0, steps, |_| false);
    let engines = [AnyEngine::new(Bfs::default()), AnyEngine::new(Dijkstra::default())];
    let comparison = once().limits(Limits::default().cancel_on(&token)).append_to(file.path());
    let results = comparison.run([Case::with_engines("endless", &endless, engines)]).unwrap();
    assert_eq!(keys(results.records()), ["endless bfs"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), "");
}

#[test]
fn merged_shards_name_gaps_and_duplicates() {
    let problems: Vec<_> = (1..=7).map(stairs).collect();
    let run = |comparison: Comparison| {
        let cases = problems.iter().map(|it| case(&it.goal.to_string(), it, "bfs,a-star"));
        comparison.run(cases).map(|results| results.records().to_vec())
    };
    let merge = |shards: &[usize]| -> Results {
        shards.iter().flat_map(|&shard| run(once().shard(shard, 3)).unwrap()).collect()
    };
    assert_eq!(keys(merge(&[3, 1, 2]).records()), keys(&run(once()).unwrap()));
    assert_eq!(merge(&[3, 1, 2]).missing(), [""; 0]);
    assert_eq!(merge(&[2]).missing(), ["no results for 5 of 7 cases: 1, 3-4, 6-7"]);
    assert_eq!(merge(&[3, 3]).duplicates()[0], "3: bfs is there more than once");
    let labelled = [once().label("whole"), once().label("part").shard(1, 7)];
    let labelled: Results = labelled.into_iter().flat_map(|it| run(it).unwrap()).collect();
    assert_eq!(labelled.missing(), ["part: no results for 6 of 7 cases: 2-7"]);
    let short: Results = run(once()).unwrap().into_iter().take(13).collect();
    assert_eq!(short.missing(), ["7: no results for 1 of 2 engines: a-star"]);
    assert!(matches!(run(once().shard(0, 3)), Err(Error::Shard { index: 0, count: 3 })));
}

#[test]
fn suites_stay_apart() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (suite, goal) in [("low", 2), ("high", 5)] {
        once().suite(suite).resume(file.path()).run([case("x", &stairs(goal), "a*")]).unwrap();
    }
    let results = Results::read([&file]).unwrap();
    assert_eq!(keys(results.records()), ["high: x a-star", "low: x a-star"]);
    assert_eq!(results.disagreements(), [""; 0]);
}

#[test]
fn results_of_format_1_open() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/results-1.jsonl");
    let results = Results::read([path]).unwrap();
    let [exact, weighted, stopped] = results.records() else { panic!("{results}") };
    assert_eq!((exact.cost, exact.stats.expanded), (Some(Amount::Whole(u64::MAX - 1)), 3));
    assert!((exact.branching_factor().unwrap() - 2.0).abs() < 1e-6, "2 + 4 + 8 generated");
    assert_eq!(weighted.contender(), "weighted-a-star:2 (octile)");
    assert_eq!(weighted.guarantee, Guarantee::WithinFactor(2.0));
    assert_eq!(weighted.cost, Some(Amount::Real(7.5)));
    assert_eq!((stopped.status, stopped.stats.elapsed.as_secs()), (Status::Stopped, 5));

    let copy = tempfile::NamedTempFile::new().unwrap();
    fs::write(&copy, results.to_json_lines()).unwrap();
    assert_eq!(Results::read([&copy]).unwrap().records(), results.records());
}

#[cfg(feature = "criterion")]
#[test]
fn a_bench_skips_engines_that_do_not_finish() {
    let folder = tempfile::tempdir().unwrap();
    let moment = std::time::Duration::from_millis(5);
    let criterion = criterion::Criterion::default().output_directory(folder.path());
    let mut criterion =
        criterion.warm_up_time(moment).measurement_time(moment).sample_size(10).nresamples(1001);
    let problem = stairs(30);
    let skipped =
        case("stairs", &problem, "bfs,iddfs").bench(&mut criterion, Limits::default().nodes(50));
    assert_eq!(skipped, ["iddfs"]);
    let kept = fs::read_to_string(folder.path().join("stairs/bfs/new/benchmark.json")).unwrap();
    assert!(
        kept.contains(&format!(r#""Elements":{}"#, Bfs::default().solve(&problem).stats.expanded))
    );
}
