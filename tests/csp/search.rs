//! The driver's settings, and models that are large or have huge domains.

use statewalk::csp::{
    Branching, Decision, Domains, Literal, Method, Model, ModelBuilder, Strength, ValueOrder, Var,
};
use statewalk::prelude::*;
use statewalk::{Observer, Stop};

const BILLION: i64 = 1_000_000_000;

#[derive(Default)]
struct Progress {
    values: Vec<i64>,
    bounds: Vec<i64>,
    restarts: u64,
}

impl Observer<Domains, i64> for Progress {
    fn improved(&mut self, value: i64) {
        self.values.push(value);
    }

    fn bounded(&mut self, bound: i64) {
        self.bounds.push(bound);
    }

    fn restarted(&mut self) {
        self.restarts += 1;
    }
}

#[test]
fn a_huge_objective_is_bisected() {
    let mut builder = Model::builder();
    let [x, y] = [(); 2].map(|()| builder.int(0..=BILLION));
    let flag = builder.bool();
    builder.linear_if(flag.into(), [(1, x), (1, y)], ..=777_777_777);
    builder.linear_if(!flag, [(1, x)], ..=123_456);
    let model = builder.build().unwrap();
    let limits = Limits::default().nodes(200_000);
    for method in [Method::Automatic, Method::Learning] {
        let mut progress = Progress::default();
        let optimum =
            model.search().method(method).limits(&limits).observer(&mut progress).maximize(x);
        assert_eq!((optimum.interrupt, optimum.bound), (None, Some(777_777_777)));
        assert!(progress.values.is_sorted() && progress.values.len() < 100);
        assert!(progress.bounds.is_sorted_by(|a, b| a > b));
        assert_eq!(
            (progress.values.last(), progress.bounds.last()),
            (Some(&777_777_777), Some(&777_777_777))
        );
    }
    assert_eq!(
        model.branching(Branching::InputOrder).maximize(x, &limits).bound,
        Some(777_777_777)
    );
}

#[test]
fn a_stopped_optimisation_reports_its_proved_bound() {
    let mut builder = Model::builder();
    let (places, last) = (builder.ints(14, 3..40), builder.int(0..100));
    builder.all_different(&places, Strength::Value);
    builder.maximum(&places, last);
    let optimum = builder.build().unwrap().minimize(last, &Limits::default().nodes(300));
    assert_eq!(optimum.interrupt, Some(Stop::Nodes.into()));
    assert_eq!((optimum.bound, optimum.best.unwrap().value(last)), (Some(3), Some(16)));
    assert!(optimum.stats.failures > 0 && optimum.stats.propagations > 0);
}

#[test]
fn the_general_engines_count_a_models_failures_and_propagations() {
    let mut builder = Model::builder();
    let pigeons = builder.ints(4, 0..3);
    builder.all_different(&pigeons, Strength::Value);
    let model = builder.build().unwrap();
    for engine in [AnyEngine::new(Backtracking::default()), AnyEngine::new(Rbfs::default())] {
        let stats = engine.solve(&model).stats;
        // Each way to place two pigeons fails, as it leaves one hole for two.
        assert_eq!(stats.failures, 3 * 2, "{engine:?}");
        assert!(stats.propagations >= stats.failures, "{engine:?}: {stats:?}");
    }
}

#[test]
fn plain_contradictions_over_huge_domains_need_no_search() {
    let refutes = |post: fn(&mut ModelBuilder, [Var; 3]) -> _| {
        let mut builder = Model::builder();
        let vars = [builder.int(0..=BILLION), builder.int(0..=BILLION), builder.one_of([0, 2])];
        let _: statewalk::csp::ConstraintId = post(&mut builder, vars);
        builder.build().unwrap().search().limits(&Limits::default().nodes(3)).solve().is_exhaustive
    };
    assert!(refutes(|m, [x, ..]| m.less(x, x)));
    assert!(refutes(|m, [x, ..]| m.equal_offset(x, x, 1)));
    assert!(refutes(|m, [x, y, _]| m.linear([(2, x), (-2, y)], 1..=1)));
    assert!(refutes(|m, [x, y, z]| m.linear([(4, x), (-4, y), (1, z)], 1..=1)));
    assert!(refutes(|m, [x, y, _]| m.linear([(1, x), (1, y), (-1, x)], ..0)));
}

#[test]
fn phases_come_first_and_follow_their_own_orders() {
    for spare in [0, 300] {
        let first = |branching, order| {
            let mut builder = Model::builder();
            builder.bools(spare + 1);
            let vars = [
                builder.int(2..7),
                builder.int(3..5),
                builder.int(1..5),
                builder.int(2..9),
                builder.one_of([3, 6, 7]),
            ];
            let model = builder.build().unwrap().branch_first(&vars, branching, order);
            let decision = Backtracking::default().solve(&model).solution().unwrap().actions()[0];
            (vars.iter().position(|&var| var == decision.var()).unwrap(), decision)
        };
        assert!(matches!(
            first(Branching::InputOrder, ValueOrder::Median),
            (0, Decision::Equal(_, 4))
        ));
        assert!(matches!(
            first(Branching::FirstFail, ValueOrder::Descending),
            (1, Decision::Equal(_, 4))
        ));
        assert!(matches!(
            first(Branching::SmallestValue, ValueOrder::LowerHalf),
            (2, Decision::AtMost(_, 2))
        ));
        assert!(matches!(
            first(Branching::LargestValue, ValueOrder::UpperHalf),
            (3, Decision::Above(_, 5))
        ));
        assert_eq!(first(Branching::LargestDomain, ValueOrder::Ascending).0, 3);
        assert_eq!(first(Branching::LargestRegret, ValueOrder::Ascending).0, 4);
    }
}

/// The states that a search expands, in `model`'s first `count` variables.
fn tree(model: &Model, count: usize) -> Vec<Vec<u64>> {
    let mut states = Vec::new();
    let record = |state: &Domains| {
        states.push(state.vars().take(count).map(|var| state.bits(var, 0)).collect());
    };
    let _ = Solver::new(Backtracking::default())
        .limits(Limits::default().nodes(200))
        .observer(record)
        .count(model);
    states
}

/// Queens, with a table and a sum on them, and then `spare` variables over `values`.
fn padded(spare: usize, values: std::ops::Range<i64>) -> Model {
    let mut builder = Model::builder();
    let rows = builder.ints(10, 0..10);
    builder.all_different(&rows, Strength::Places);
    for slope in [1, -1] {
        builder.all_different_offsets(
            rows.iter().zip(0..).map(|(&var, row)| (var, row * slope)),
            Strength::Value,
        );
    }
    builder.relation(rows[0], rows[9], |a, b| a + b != 9);
    builder.sum(&rows[..3], ..20);
    builder.clause([Literal::Equal(rows[4], 2)]);
    builder.ints(spare, values);
    builder.build().unwrap()
}

#[test]
fn spare_variables_do_not_change_the_tree() {
    let wanted = tree(&padded(0, 0..1), 10);
    assert!(wanted.len() > 50);
    // Constants leave it on the vector path, which runs few propagators.
    assert_eq!(tree(&padded(300, 7..8), 10), wanted);
    let runs = |model: Model| model.search().count_up_to(u64::MAX).stats.propagations;
    assert!(runs(padded(300, 7..8)) < 2 * runs(padded(0, 0..1)));

    // Many open ones are ranked, and not scanned.
    let before_any_solution = |spare| {
        tree(&padded(spare, 0..100), 10)
            .into_iter()
            .take_while(|state| state.iter().any(|it| it.count_ones() > 1))
    };
    assert!(before_any_solution(300).count() > 10);
    assert!(before_any_solution(300).eq(before_any_solution(1)));
}

#[test]
fn restarts_keep_a_search_complete() {
    let mut progress = Progress::default();
    let answer = crate::learning::pigeons(6)
        .search()
        .method(Method::Backtracking)
        .restarts(10)
        .observer(&mut progress)
        .solve();
    assert!(answer.is_exhaustive && answer.count == 0);
    assert!(progress.restarts > 5 && progress.restarts == answer.stats.restarts);
}

#[test]
fn a_long_chain_of_fixed_variables_is_cut_into_steps() {
    let mut builder = Model::builder();
    let vars: Vec<Var> = (0..1200).map(|most| builder.int(0..=most)).collect();
    builder.all_different(&vars, Strength::Value);
    let model = builder.build().unwrap();
    let path = Backtracking::default().solve(&model).into_solution().unwrap();
    assert!(matches!(path.actions(), [Decision::Resume(_), ..]));
    assert_eq!(path.goal().values_of(&vars), Some((0..1200).collect()));
}
