//! Every built-in constraint against brute force, and the check that does it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use statewalk::check::{self, Fault};
use statewalk::csp::{Conflict, Model, ModelBuilder, Store, Strength, Table, Var};

const STRENGTHS: [Strength; 3] = [Strength::Value, Strength::Places, Strength::Domain];

/// Values that fit in vector lanes, in one word, and in neither.
const VALUE_SETS: [&[i64]; 3] =
    [&[-1, 0, 1, 2], &[-20, 0, 1, 2, 40], &[-1_000_000_000, -1, 0, 1, 2, 70]];

#[track_caller]
fn agrees<R>(
    arity: usize,
    post: impl Fn(&mut ModelBuilder, &[Var]) -> R,
    holds: impl Fn(&[i64]) -> bool,
) {
    for values in VALUE_SETS {
        let verdict = check::propagator(arity, values.iter().copied(), &post, &holds);
        verdict.assert_ok();
        assert!((1..verdict.coverage.states).contains(&verdict.coverage.goals), "a trivial check");
    }
}

fn are_distinct(values: impl ExactSizeIterator<Item = i64>) -> bool {
    values.len() == values.collect::<BTreeSet<_>>().len()
}

#[test]
fn comparisons() {
    agrees(2, |m, x| m.equal(x[0], x[1]), |v| v[0] == v[1]);
    agrees(2, |m, x| m.equal_offset(x[0], x[1], -2), |v| v[0] == v[1] - 2);
    agrees(2, |m, x| m.not_equal(x[0], x[1]), |v| v[0] != v[1]);
    agrees(2, |m, x| m.not_equal_offset(x[0], x[1], 1), |v| v[0] != v[1] + 1);
    agrees(2, |m, x| m.less(x[0], x[1]), |v| v[0] < v[1]);
    agrees(2, |m, x| m.less_or_equal(x[0], x[1]), |v| v[0] <= v[1]);
}

#[test]
fn all_different() {
    for strength in STRENGTHS {
        agrees(4, |m, x| m.all_different(x, strength), |v| are_distinct(v.iter().copied()));
    }
}

#[test]
fn all_different_with_offsets() {
    for strength in STRENGTHS {
        agrees(
            3,
            |m, x| m.all_different_offsets([(x[0], 0), (x[1], 1), (x[2], -1), (x[0], 2)], strength),
            |v| are_distinct([v[0], v[1] + 1, v[2] - 1, v[0] + 2].into_iter()),
        );
    }
}

#[test]
fn sums() {
    agrees(3, |m, x| m.sum(x, 2..=2), |v| v.iter().sum::<i64>() == 2);
    agrees(3, |m, x| m.sum(x, 1..), |v| v.iter().sum::<i64>() >= 1);
    agrees(
        3,
        |m, x| m.linear([(3, x[0]), (-2, x[1]), (0, x[2]), (1, x[2]), (-1, x[0])], -1..2),
        |v| (-1..2).contains(&(2 * v[0] - 2 * v[1] + v[2])),
    );
}

#[test]
fn a_long_sum_keeps_its_running_totals_right() {
    let weight = |at: usize| [1, -2, 3][at % 3];
    let post = |m: &mut ModelBuilder, x: &[Var]| {
        let spare = m.int(0..=3);
        m.linear((0..40).map(|at| (weight(at), x[at])).chain([(1, spare)]), 13..=14)
    };
    let holds = |v: &[i64]| (10..=14).contains(&(0..40).map(|at| weight(at) * v[at]).sum::<i64>());
    let verdict = check::propagator(40, 0..=1, post, holds);
    verdict.assert_ok();
    assert!(verdict.coverage.goals > 1000);
}

#[test]
fn counts_and_elements() {
    let ones = |v: &[i64]| v.iter().filter(|&&value| value == 1).count() as i64;
    agrees(4, |m, x| m.count(&x[1..], 1, x[0]), |v| ones(&v[1..]) == v[0]);
    agrees(3, |m, x| m.count(x, 1, x[0]), |v| ones(v) == v[0]);
    let item =
        |items: &[i64], at: i64| usize::try_from(at).ok().and_then(|at| items.get(at).copied());
    agrees(4, |m, x| m.element(&x[2..], x[0], x[1]), |v| item(&v[2..], v[0]) == Some(v[1]));
    agrees(3, |m, x| m.element(x, x[0], x[1]), |v| item(v, v[0]) == Some(v[1]));
}

#[test]
fn tables_and_relations() {
    let triples = [[0, 1, 2], [2, 1, 0], [1, 1, 1], [70, 0, 0], [i64::MIN, 0, i64::MAX]];
    let table = Table::new(triples);
    agrees(3, |m, x| m.table(x, &table), |v| triples.iter().any(|row| row == v));

    let pairs = [[0, 1], [1, 0], [1, 1], [2, -1], [40, 2]];
    let (table, listed) = (Table::new(pairs), |a, b| pairs.contains(&[a, b]));
    let chain =
        |m: &mut ModelBuilder, x: &[Var]| [m.table(&x[..2], &table), m.table(&x[1..], &table)];
    agrees(3, chain, |v| listed(v[0], v[1]) && listed(v[1], v[2]));
    agrees(1, |m, x| m.table(&[x[0], x[0]], &table), |v| listed(v[0], v[0]));
    agrees(
        2,
        |m, x| m.relation(x[0], x[1], |a, b| (a + 2 * b) % 3 == 0),
        |v| (v[0] + 2 * v[1]) % 3 == 0,
    );
}

#[test]
fn compiled_and_other_constraints_work_together() {
    let post = |m: &mut ModelBuilder, x: &[Var]| {
        m.all_different(&x[..3], Strength::Places);
        m.relation(x[2], x[3], |a, b| a <= b);
        m.sum(&x[1..], ..=3)
    };
    let holds =
        |v: &[i64]| are_distinct(v[..3].iter().copied()) && v[2] <= v[3] && v[1] + v[2] + v[3] <= 3;
    agrees(4, post, holds);
}

#[test]
fn the_check_finds_a_lost_solution_and_shrinks_it() {
    let too_eager = |scope: &[Var], store: &mut Store| store.remove(scope[0], store.min(scope[1]));
    let verdict = check::propagator(2, 0..6, |m, x| m.post(x, too_eager), |v| v[0] != v[1]);
    let message = &verdict.finding(Fault::LostSolution).unwrap().message;
    let (domains, _) = message.split_once("the solution").unwrap();
    assert_eq!(domains.matches(char::is_numeric).count(), 3, "{message}");
    assert!(verdict.finding(Fault::FalseSolution).is_none());
}

#[test]
fn the_check_finds_a_false_solution() {
    let too_lax = |_: &[Var], _: &mut Store| Ok::<(), Conflict>(());
    let verdict = check::propagator(2, 0..6, |m, x| m.post(x, too_lax), |v| v[0] != v[1]);
    assert!(verdict.finding(Fault::FalseSolution).is_some());
    assert!(verdict.finding(Fault::LostSolution).is_none());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn domain_strength_leaves_only_values_that_some_solution_uses(
        sets in prop::collection::vec(prop::collection::btree_set(0..7_i64, 1..7), 1..6),
        scale in prop::sample::select(vec![1, 100]),
    ) {
        let mut builder = Model::builder();
        let vars: Vec<_> = sets.iter().map(|set| builder.one_of(set.iter().map(|v| v * scale))).collect();
        builder.all_different(&vars, Strength::Domain);
        let model = builder.build().unwrap();
        let left = model.propagated();
        prop_assert_eq!(left.is_some(), model.solve().is_some());
        for (left, &var) in left.iter().flat_map(|left| vars.iter().map(move |var| (left, var))) {
            for value in left.values(var) {
                prop_assert!(model.narrowed(|store| store.assign(var, value)).solve().is_some());
            }
        }
    }
}
