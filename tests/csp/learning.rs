//! The learning engine, held to backtracking.

use std::collections::HashSet;

use statewalk::csp::{Automatic, Domains, Learning, Literal, Method, Model, Strength, Uniqueness};
use statewalk::prelude::*;
use statewalk::{Stop, check};

use crate::random::{self, Generator, KINDS};

const MANY: usize = 300;

/// Every solution, unless there are many.
fn solutions(model: &Model) -> Option<HashSet<Domains>> {
    let mut solver = Solver::new(Backtracking::default());
    let found: HashSet<_> =
        solver.solutions(model).goals().take(MANY).map(Result::unwrap).collect();
    (found.len() < MANY).then_some(found)
}

/// More pigeons than holes, with only pairs kept apart.
pub(crate) fn pigeons(holes: i64) -> Model {
    let mut builder = Model::builder();
    let places = builder.ints(holes as usize + 1, 0..holes);
    builder.all_different(&places, Strength::Value);
    builder.build().unwrap()
}

#[test]
fn every_constraint_gives_reasons_that_no_solution_refutes() {
    for kind in 0..KINDS {
        let verdicts = (0..20).map(|seed| {
            let mut generator = Generator::new(seed);
            generator.post(kind);
            let verdict = check::reasons(&generator.finish());
            assert!(verdict.findings.is_empty(), "kind {kind}, seed {seed}: {verdict}");
            verdict.coverage
        });
        let mut asked = verdicts.filter(|coverage| coverage.steps > 100).take(3);
        let has_own =
            asked.any(|coverage| coverage.checked.contains(&"every constraint gives reasons"));
        assert_eq!(has_own, kind != KINDS - 1, "kind {kind}");
    }
}

#[test]
fn no_learnt_clause_cuts_off_a_solution() {
    let clauses = random::seeds(60).map(|seed| {
        let verdict = check::reasons(&random::model(seed).0);
        assert!(verdict.findings.is_empty(), "seed {seed}: {verdict}");
        verdict.coverage.states
    });
    assert!(clauses.sum::<u64>() > 200);
}

#[test]
fn it_agrees_with_backtracking_on_random_models() {
    let (mut solvable, mut unsolvable, mut restarts) = (0, 0, 0);
    for seed in random::seeds(400) {
        let (model, _) = random::model(seed);
        let Some(wanted) = solutions(&model) else { continue };
        *if wanted.is_empty() { &mut unsolvable } else { &mut solvable } += 1;

        let mut solver = Solver::new(Learning::default().seed(seed % 3).restarts(1).max_clauses(4));
        let mut search = solver.solutions(&model);
        let found: Vec<_> = search.goals().map(Result::unwrap).collect();
        restarts += search.stats().restarts;
        assert_eq!(found.len(), wanted.len(), "seed {seed}");
        assert_eq!(HashSet::from_iter(found), wanted, "seed {seed}");

        let search = |method| model.search().method(method);
        assert_eq!(
            search(Method::Learning).count_up_to(2).count,
            wanted.len().min(2) as u64,
            "seed {seed}"
        );
        assert_eq!(
            search(Method::Backtracking).restarts(1).count_up_to(u64::MAX).count,
            wanted.len() as u64
        );
        let var = model.vars().nth(seed as usize % 6).unwrap();
        let values = || wanted.iter().map(|solution| solution.min(var));
        for search in [|| Method::Learning, || Method::Backtracking]
            .map(|method| move || search(method()).restarts(1))
        {
            for (optimum, best) in
                [(search().minimize(var), values().min()), (search().maximize(var), values().max())]
            {
                assert!(
                    optimum.best.as_ref().is_none_or(|best| wanted.contains(best)),
                    "seed {seed}"
                );
                assert_eq!(
                    (optimum.best.map(|best| best.min(var)), optimum.bound),
                    (best, best),
                    "seed {seed}"
                );
            }
            let count = values().collect::<HashSet<_>>().len() as u64;
            assert_eq!(
                search().distinct_on(&[var]).count_up_to(u64::MAX).count,
                count,
                "seed {seed}"
            );
        }
    }
    assert!(
        solvable > 50 && unsolvable > 50 && restarts > 200,
        "{solvable}, {unsolvable}, {restarts}"
    );
}

#[test]
fn a_session_answers_each_set_of_assumptions_afresh() {
    for seed in random::seeds(150) {
        let (model, literals) = random::model(seed);
        let Some(all) = solutions(&model) else { continue };
        let mut session = model.session();
        for assumptions in literals.windows(2).chain([&[][..]]) {
            let fits = |solution: &&Domains| {
                assumptions.iter().all(|&it| solution.truth(it) == Some(true))
            };
            let wanted = all.iter().filter(fits).count() as u64;
            assert_eq!(
                session.solve(assumptions, &Limits::default()).count,
                wanted.min(1),
                "seed {seed}"
            );
            assert_eq!(
                session.count_up_to(u64::MAX, assumptions, &Limits::default()).count,
                wanted,
                "seed {seed}"
            );
            assert_eq!(
                model.search().assume(assumptions.iter().copied()).count_up_to(u64::MAX).count,
                wanted
            );
        }
    }
}

#[test]
fn a_clash_of_clues_has_no_solution_and_no_clue_to_spare() {
    let mut longest = 0;
    for seed in random::seeds(150) {
        let (model, literals) = random::model(seed);
        let fits = |clues: &[Literal]| {
            model.search().method(Method::Backtracking).assume(clues.iter().copied()).solve().count
                == 1
        };
        let Some(clash) =
            model.clashing_clues(&literals.map(|it| [it]), &Limits::default()).unwrap()
        else {
            assert!(fits(&literals), "seed {seed}");
            continue;
        };
        let clash: Vec<Literal> = clash.into_iter().map(|at| literals[at]).collect();
        assert!(!fits(&clash), "seed {seed}");
        assert!(
            (0..clash.len()).all(|at| fits(&[&clash[..at], &clash[at + 1..]].concat())),
            "seed {seed}"
        );
        longest = longest.max(clash.len());
    }
    assert!(longest >= 3);
}

#[test]
fn a_clash_names_the_users_own_constraints() {
    let mut builder = Model::builder();
    let x = builder.ints(4, 0..4);
    builder.less(x[3], x[0]);
    let tour = builder.circuit(&x, 0);
    builder.sum(&x, 6..=6);
    let there = builder.equivalent(Literal::Equal(x[0], 1), Literal::Equal(x[1], 0));
    let fine = builder.not_equal(x[2], x[3]);
    let back = builder.clause([Literal::Equal(x[0], 1)]);
    let model = builder.build().unwrap();
    assert_eq!(fine.index(), 4);
    assert_eq!(model.clashing_constraints(&Limits::default()), Ok(Some(vec![tour, there, back])));
    assert_eq!(
        pigeons(9).clashing_constraints(&Limits::default().nodes(50)),
        Err(Stop::Nodes.into())
    );
}

#[test]
fn it_is_an_engine_like_any_other() {
    let queens = statewalk::puzzles::queens::Queens::new(9).unwrap().model();
    let run = |seed| Learning::default().seed(seed).solve(&queens);
    run(1).solution().unwrap().verify(&queens).unwrap();
    assert_eq!(run(1).solution(), run(1).solution());
    assert!((2..6).any(|seed| run(seed).solution() != run(1).solution()));

    let mut seen = 0;
    let limits = Limits::default().nodes(500);
    let report = Solver::new(Learning::default())
        .limits(limits)
        .observer(|_: &Domains| seen += 1)
        .solve(&pigeons(10));
    assert_eq!(
        (report.outcome, report.stats.expanded, seen),
        (Outcome::Stopped(Stop::Nodes), 500, 500)
    );
    let stats = report.stats;
    assert!(
        [stats.conflicts, stats.learnt_clauses, stats.restarts, stats.propagations]
            .iter()
            .all(|&count| count > 0)
    );
}

#[test]
fn the_clause_store_obeys_the_memory_limit() {
    let run = |limits: Limits| {
        Solver::new(Learning::default()).limits(limits.nodes(2500)).solve(&pigeons(12))
    };
    let free = run(Limits::default()).stats.peak_bytes;
    let cramped = run(Limits::default().memory(free / 3));
    assert_eq!(cramped.outcome, Outcome::Stopped(Stop::Nodes), "it deletes clauses and goes on");
    assert!(cramped.stats.peak_bytes <= free / 3);
    assert_eq!(run(Limits::default().memory(1000)).outcome, Outcome::Stopped(Stop::Memory));
}

#[test]
fn the_history_of_a_long_propagation_obeys_the_memory_limit() {
    let mut builder = Model::builder();
    let (flag, x, y) = (builder.bool(), builder.int(0..1 << 40), builder.int(0..1 << 40));
    builder.linear_if(!flag, [(1, x), (-1, y)], ..0);
    builder.linear_if(!flag, [(1, y), (-1, x)], ..0);
    let limits = Limits::default().memory(4 << 20).nodes(20);
    let report = Solver::new(Learning::default()).limits(limits).solve(&builder.build().unwrap());
    assert_eq!(report.outcome, Outcome::Stopped(Stop::Memory));
}

/// Many free choices, which backtracking tries in every combination before a small contradiction.
fn trap(is_solvable: bool) -> Model {
    let mut builder = Model::builder();
    let flags = builder.bools(60);
    let places = builder.ints(5, 0..5);
    builder.all_different(&places, Strength::Value);
    for &place in &places {
        let escape = is_solvable.then_some(flags[0].into());
        builder.clause([Literal::AtMost(place, 3)].into_iter().chain(escape));
    }
    builder.build().unwrap()
}

#[test]
fn the_default_turns_to_learning_only_when_it_thrashes() {
    let easy = Automatic::default().solve(&pigeons(4));
    assert_eq!(
        (easy.outcome, easy.stats.answered_by, easy.stats.conflicts),
        (Outcome::Unsolvable, Some("backtracking"), 0)
    );

    let hard = Automatic::default().solve(&trap(false));
    assert_eq!((hard.outcome, hard.stats.answered_by), (Outcome::Unsolvable, Some("learning")));
    assert_eq!(trap(false).solve(), None);
    assert!(
        matches!(trap(true).uniqueness(&Limits::default()), Ok(Uniqueness::Several(a, b)) if a != b)
    );

    let chosen = trap(true).branching(statewalk::csp::Branching::InputOrder);
    assert_eq!(
        chosen.uniqueness(&Limits::default().nodes(20_000)),
        Err(Stop::Nodes.into()),
        "a chosen order is kept"
    );
}

#[test]
fn time_that_runs_out_while_threads_start_is_no_cancellation() {
    let limits = Limits::default().time(std::time::Duration::from_millis(200));
    let stopped = pigeons(14).search().threads(200).limits(&limits).solve();
    assert_eq!(stopped.interrupt, Some(Stop::Time.into()));
}

#[test]
fn threads_give_the_same_answers_and_share_the_limits() {
    for threads in [2, 4] {
        let refuted = trap(false).search().threads(threads).solve();
        assert!(refuted.is_exhaustive);
        // Of two threads only the learner can finish. Any other may end before a learner has started.
        assert!(threads > 2 || refuted.stats.conflicts > 0);
        assert_eq!(trap(true).search().threads(threads).count_up_to(2).count, 2);
        let model = trap(true);
        let last = model.vars().last().unwrap();
        assert_eq!(model.search().threads(threads).maximize(last).bound, Some(4));
        let stopped =
            pigeons(14).search().threads(threads).limits(&Limits::default().nodes(8000)).solve();
        assert_eq!(stopped.interrupt, Some(Stop::Nodes.into()));
        assert!(stopped.stats.expanded <= 8000);
    }
}
