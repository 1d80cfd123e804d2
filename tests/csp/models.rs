//! Models as search problems: branching, engines, optimising, explanations and mistakes.

use std::collections::BTreeSet;

use statewalk::csp::{
    Branching, Decision, Deduction, Domains, Method, Model, ModelBuilder, ModelError, Strength,
    Table, Uniqueness, ValueOrder, Var,
};
use statewalk::prelude::*;
use statewalk::{Enumerate, Interrupt, Stop, check};

/// Six queens, whose columns lie `gap` apart: 1 runs in vector lanes, and 100 on the trail.
fn queens(gap: i64) -> Model {
    let mut builder = Model::builder();
    let rows: Vec<_> = (0..6).map(|_| builder.one_of((-3..3).map(|at| at * gap))).collect();
    builder.all_different(&rows, Strength::Places);
    for slope in [gap, -gap] {
        let lines = rows.iter().zip(0..).map(|(&var, row)| (var, row * slope));
        builder.all_different_offsets(lines, Strength::Value);
    }
    builder.build().unwrap()
}

fn values(state: &Domains) -> Vec<i64> {
    state.values_of(&state.vars().collect::<Vec<_>>()).unwrap()
}

/// Every solution, each by a path that verifies.
fn solutions(engine: impl Enumerate<Model>, model: &Model) -> Vec<Vec<i64>> {
    let mut solver = Solver::new(engine);
    let paths = solver.solutions(model).map(Result::unwrap);
    paths.inspect(|path| path.verify(model).unwrap()).map(|path| values(path.goal())).collect()
}

#[test]
fn every_engine_and_branching_finds_the_same_solutions() {
    let four = [[1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3], [3, 0, 4, 1, 5, 2], [4, 2, 0, 5, 3, 1]];
    for gap in [1, 100] {
        let wanted = four.map(|columns| columns.map(|column| (column - 3) * gap));
        for branching in [Branching::InputOrder, Branching::FirstFail, Branching::FailureWeighted] {
            for order in [ValueOrder::Ascending, ValueOrder::Descending, ValueOrder::Random(5)] {
                let model = queens(gap).branching(branching).value_order(order);
                for mut found in [
                    solutions(Backtracking::default(), &model),
                    solutions(Bfs::default(), &model),
                    solutions(IdaStar::default(), &model),
                ] {
                    found.sort();
                    assert_eq!(found, wanted, "{gap}, {branching:?}, {order:?}");
                }
            }
        }
    }
}

#[test]
fn models_pass_the_problem_check() {
    for gap in [1, 100] {
        check::problem(&queens(gap)).assert_ok();
        check::problem(&queens(gap).value_order(ValueOrder::Random(1))).assert_ok();
        check::problem(&queens(gap).branching(Branching::FailureWeighted)).assert_ok();
    }
}

#[test]
fn a_path_with_a_false_step_does_not_verify() {
    let model = queens(1);
    let (states, mut actions) =
        Backtracking::default().solve(&model).into_solution().unwrap().into_parts();
    actions[0] = !actions[0];
    let cost = actions.len() as u32;
    assert!(Solution::new(states, actions, cost).verify(&model).is_err());
}

#[test]
fn value_orders_and_seeds_decide_the_first_solution() {
    let mut builder = Model::builder();
    let vars = [builder.int(0..10), builder.int(-1_000_000_000..1_000_000_000)];
    let model = builder.build().unwrap();
    let first = |order| model.clone().value_order(order).solve().unwrap().values_of(&vars).unwrap();
    assert_eq!(first(ValueOrder::Ascending), [0, -1_000_000_000]);
    assert_eq!(first(ValueOrder::Descending), [9, 999_999_999]);
    assert_eq!(first(ValueOrder::Random(3)), first(ValueOrder::Random(3)));
    assert_eq!(
        (0..20).map(|seed| first(ValueOrder::Random(seed))).collect::<BTreeSet<_>>().len(),
        20
    );
}

#[test]
fn a_users_branching_sets_the_order_and_cannot_lose_solutions() {
    for gap in [1, 100] {
        let high_first = queens(gap).branch_with(|state| {
            let var = state.vars().next()?;
            Some(Decision::Above(var, state.max(var) - 1))
        });
        let tops: Vec<_> =
            solutions(Backtracking::default(), &high_first).iter().map(|s| s[0] / gap).collect();
        assert_eq!(tops, [1, 0, -1, -2]);
    }
}

#[test]
fn uniqueness_tells_none_from_one_from_several() {
    let model = queens(1);
    let top = model.vars().next().unwrap();
    let with_top =
        |value| model.narrowed(|store| store.assign(top, value)).uniqueness(&Limits::default());
    assert!(
        matches!(model.uniqueness(&Limits::default()), Ok(Uniqueness::Several(a, b)) if a != b)
    );
    assert!(matches!(with_top(-2), Ok(Uniqueness::Unique(_))));
    assert_eq!(with_top(-3), Ok(Uniqueness::Unsolvable));
    assert_eq!(with_top(99), Ok(Uniqueness::Unsolvable));
    assert_eq!(model.uniqueness(&Limits::default().nodes(1)), Err(Stop::Nodes.into()));
}

#[test]
fn optimising_finds_the_best_and_keeps_the_best_so_far() {
    // A ruler with five marks whose distances all differ is at least 11 long.
    for longest in [20, 200] {
        let mut builder = Model::builder();
        let marks = builder.ints(5, 0..=longest);
        let mut distances = Vec::new();
        for (a, b) in (0..5).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let distance = builder.int(1..=longest);
            builder.linear([(1, marks[b]), (-1, marks[a]), (-1, distance)], 0..=0);
            distances.push(distance);
        }
        builder.all_different(&distances, Strength::Value);
        let model = builder.build().unwrap().branching(Branching::InputOrder);
        let length = |optimum: &statewalk::csp::Optimum| optimum.best.as_ref()?.value(marks[4]);

        let least = model.minimize(marks[4], &Limits::default());
        assert_eq!((length(&least), &least.interrupt), (Some(11), &None));
        assert_eq!(length(&model.maximize(marks[4], &Limits::default())), Some(longest));
        let cut_short =
            model.minimize(marks[4], &Limits::default().nodes(least.stats.expanded - 1));
        assert_eq!(cut_short.interrupt, Some(Stop::Nodes.into()));
        assert!(length(&cut_short).is_some_and(|length| length >= 11));
    }
}

#[test]
fn a_sum_over_very_many_booleans_is_solved_in_linear_time() {
    let mut builder = Model::builder();
    let flags = builder.bools(100_000);
    builder.sum(&flags, 10..=10);
    for pair in flags.chunks(2) {
        builder.sum(pair, ..=2);
    }
    let solution = builder.build().unwrap().solve().unwrap();
    assert_eq!(solution.values_of(&flags).unwrap().iter().sum::<i64>(), 10);
}

#[test]
fn a_model_without_variables_has_one_solution_unless_a_constraint_fails() {
    let count = |post: fn(&mut ModelBuilder) -> _| {
        let mut builder = Model::builder();
        let _: statewalk::csp::ConstraintId = post(&mut builder);
        Solver::new(Backtracking::default()).count(&builder.build().unwrap()).count
    };
    assert_eq!(count(|m| m.all_different(&[], Strength::Domain)), 1);
    assert_eq!(count(|m| m.all_different(&[], Strength::Places)), 1);
    assert_eq!(count(|m| m.sum(&[], 0..=0)), 1);
    assert_eq!(count(|m| m.sum(&[], 1..)), 0);
    assert_eq!(count(|m| m.table(&[], &Table::new([[0; 0]; 0]))), 0);
}

#[test]
fn mistakes_are_errors() {
    fn mistake<R>(describe: impl FnOnce(&mut ModelBuilder, Var) -> R) -> ModelError {
        let mut builder = Model::builder();
        let var = builder.int(0..1 << 40);
        describe(&mut builder, var);
        builder.build().unwrap_err()
    }
    let foreign = Model::builder().ints(5, 0..2)[4];
    assert_eq!(mistake(|m, _| m.int(3..3)), ModelError::EmptyDomain(1));
    assert_eq!(mistake(|m, _| m.one_of([])), ModelError::EmptyDomain(1));
    assert_eq!(mistake(|m, _| m.int(0..)), ModelError::ValueTooLarge(1));
    assert_eq!(mistake(|m, _| m.one_of([i64::MIN, i64::MAX])), ModelError::ValueTooLarge(1));
    assert_eq!(mistake(|m, x| m.less(x, foreign)), ModelError::ForeignVariable(0));
    assert_eq!(mistake(|m, x| m.not_equal(x, foreign)), ModelError::ForeignVariable(0));
    assert_eq!(mistake(|m, x| m.relation(x, foreign, |_, _| true)), ModelError::ForeignVariable(0));
    assert_eq!(mistake(|m, x| m.linear([(1 << 40, x)], 0..=0)), ModelError::Overflow(0));
    assert_eq!(mistake(|m, x| m.equal_offset(x, x, i64::MIN)), ModelError::Overflow(0));
    assert_eq!(mistake(|m, x| m.table(&[x], &Table::new([[1, 2]]))), ModelError::Arity(0));
    assert_eq!(
        mistake(|m, x| m.table(&[x], &Table::new([&[1, 2][..], &[1], &[1]]))),
        ModelError::Arity(0)
    );
    assert_eq!(mistake(|m, x| m.relation(x, x, |_, _| true)), ModelError::RelationTooLarge(0));
    let misused = queens(1).minimize(foreign, &Limits::default());
    assert!(matches!(misused.interrupt, Some(Interrupt::Failed(_))));
}

#[test]
#[should_panic(expected = "another model")]
fn reading_a_foreign_variable_panics() {
    queens(1).domains().min(Model::builder().bool());
}

#[test]
fn an_explanation_replays_to_its_solutions_and_ends_each_guess_truly() {
    let model = queens(100);
    let told = model.explain(usize::MAX, &Limits::default());
    let declared = model.vars().map(|var| model.domains().values(var).collect::<BTreeSet<_>>());
    // For each level: the domains, the guess that opened it, and whether it has had a solution.
    let mut levels = vec![(declared.collect::<Vec<_>>(), None, false)];
    for step in &told.steps {
        let is_end =
            matches!(step.deduction, Deduction::GuessFailed(_) | Deduction::GuessSucceeded(_));
        assert_eq!(step.depth + usize::from(is_end), levels.len() - 1);
        let domains = &mut levels.last_mut().unwrap().0;
        match step.deduction.clone() {
            Deduction::Removed { var, values, .. } => {
                assert!(
                    values.into_iter().flatten().all(|value| domains[var.index()].remove(&value))
                );
            }
            Deduction::OneLeft { var, value } => assert_eq!(domains[var.index()], [value].into()),
            Deduction::Placed { var, value, .. } => domains[var.index()].retain(|&v| v == value),
            Deduction::Guess(guess) => {
                let mut deeper = domains.clone();
                deeper[guess.var().index()].retain(|&v| match guess {
                    Decision::Equal(_, value) => v == value,
                    Decision::NotEqual(_, value) => v != value,
                    _ => unreachable!("small domains are not halved"),
                });
                levels.push((deeper, Some(guess), false));
            }
            Deduction::GuessFailed(guess) | Deduction::GuessSucceeded(guess) => {
                let (_, opened, solved) = levels.pop().unwrap();
                assert_eq!(
                    (opened, solved),
                    (Some(guess), step.deduction == Deduction::GuessSucceeded(guess))
                );
            }
            Deduction::Solution(index) => {
                assert_eq!(
                    domains.iter().flatten().copied().collect::<Vec<_>>(),
                    values(&told.solutions[index])
                );
                for level in &mut levels {
                    level.2 = true;
                }
            }
            _ => {}
        }
    }
    assert_eq!((levels.len(), told.solutions.len(), told.interrupt), (1, 4, None));
}

#[test]
fn an_explanation_obeys_its_limits() {
    let model = queens(1);
    let first = model.explain(1, &Limits::default());
    assert!(matches!(first.steps.last().unwrap().deduction, Deduction::GuessSucceeded(_)));
    assert_eq!(first.solutions.len(), 1);
    let cramped = model.explain(usize::MAX, &Limits::default().memory(10_000));
    assert_eq!(cramped.interrupt, Some(Stop::Memory.into()));
    assert!((1..100).contains(&cramped.steps.len()));
}

/// `x < y` and `y < x`, whose bounds creep toward each other.
fn creeping(most: i64) -> (Model, Var) {
    let mut builder = Model::builder();
    let (x, y) = (builder.int(0..=most), builder.int(0..=most));
    builder.less(x, y);
    builder.less(y, x);
    (builder.build().unwrap(), x)
}

#[test]
fn limits_hold_within_an_endless_propagation() {
    let (model, x) = creeping(1 << 50);
    let limits = Limits::default().nodes(3);
    for engine in [AnyEngine::new(Backtracking::default()), AnyEngine::new(Bfs::default())] {
        let report = Solver::new(engine).limits(limits.clone()).solve(&model);
        assert_eq!(report.outcome, Outcome::Stopped(Stop::Nodes));
    }
    assert_eq!(model.minimize(x, &limits).interrupt, Some(Stop::Nodes.into()));
    let learning = model.search().method(Method::Learning).limits(&limits);
    assert_eq!(learning.solve().interrupt, Some(Stop::Nodes.into()));
    assert_eq!(model.session().solve(&[], &limits).interrupt, Some(Stop::Nodes.into()));
    assert_eq!(model.clashing_constraints(&limits), Err(Stop::Nodes.into()));
    let explanation = model.explain(1, &Limits::default().nodes(1));
    assert_eq!(explanation.interrupt, Some(Stop::Nodes.into()));
    assert!(explanation.steps.iter().all(|step| step.depth == 0), "resuming is no guess");
}

#[test]
fn a_step_of_propagation_is_short_where_domains_have_many_holes() {
    let mut builder = Model::builder();
    let [x, y] = [(); 2].map(|()| builder.one_of((0..20_000).map(|half| 2 * half)));
    builder.equal_offset(x, y, 2);
    builder.equal_offset(y, x, 2);
    let answer = builder.build().unwrap().search().limits(&Limits::default().nodes(1)).solve();
    assert_eq!(answer.interrupt, Some(Stop::Nodes.into()));
    assert!((1..100).contains(&answer.stats.propagations), "{:?}", answer.stats);
}

#[test]
fn a_long_propagation_ends_where_it_would_have_in_one_piece() {
    let refuted = creeping(60_000).0;
    let report = Backtracking::default().solve(&refuted);
    assert!(report.outcome == Outcome::Unsolvable && report.stats.expanded > 0);
    assert_eq!(refuted.propagated(), None);

    // Under either value of `side`, `x` creeps down to 2 or 3 after the guess.
    let mut builder = Model::builder();
    let (side, x) = (builder.bool(), builder.int(2..=50_000));
    builder.post(&[side, x], |scope: &[Var], store: &mut statewalk::csp::Store| {
        let Some(side) = store.value(scope[0]) else { return Ok(()) };
        store.at_most(scope[1], (store.max(scope[1]) - 1).max(2 + side))
    });
    let model = builder.build().unwrap();
    assert_eq!(solutions(Backtracking::default(), &model), [[0, 2], [1, 2], [1, 3]]);
    assert_eq!(solutions(Bfs::default(), &model).len(), 3);
}
