//! The basic constraints against brute force, and the check that does it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use statewalk::check::{self, Fault};
use statewalk::csp::{
    Conflict, Domains, Event, Literal, Model, ModelBuilder, Priority, Propagator, Reason, Store,
    Strength, Table, Var,
};

use crate::harness::{agrees, agrees_on};

const STRENGTHS: [Strength; 4] =
    [Strength::Value, Strength::Places, Strength::Bounds, Strength::Domain];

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
fn clauses_and_equivalences() {
    use Literal::{AtLeast, AtMost, Equal, NotEqual};
    let post = |m: &mut ModelBuilder, x: &[Var]| {
        m.clause([Equal(x[0], 1), AtMost(x[1], 0), !x[2], AtLeast(x[1], 2)])
    };
    agrees(3, post, |v| v[0] == 1 || v[1] != 1 || v[2] <= 0);
    agrees(2, |m, x| m.equivalent(x[0].into(), NotEqual(x[1], 1)), |v| (v[0] >= 1) == (v[1] != 1));
}

#[test]
fn conditional_sums() {
    let terms = |x: &[Var]| [(2, x[1]), (-1, x[2])];
    let sum = |v: &[i64]| 2 * v[1] - v[2];
    agrees(
        3,
        |m, x| m.linear_if(x[0].into(), terms(x), 0..=1),
        |v| v[0] < 1 || (0..=1).contains(&sum(v)),
    );
    agrees(3, |m, x| m.linear_iff(!x[0], terms(x), ..1), |v| (v[0] < 1) == (sum(v) < 1));
    agrees(
        3,
        |m, x| m.linear_iff(Literal::Equal(x[1], 1), terms(x), 1..=2),
        |v| (v[1] == 1) == (1..=2).contains(&sum(v)),
    );
    agrees(3, |m, x| m.linear_not_equal(terms(x), 2), |v| sum(v) != 2);
    agrees(3, |m, x| m.linear_not_equal_if(x[0].into(), terms(x), 0), |v| v[0] < 1 || sum(v) != 0);
}

#[test]
fn conditional_equalities() {
    agrees(3, |m, x| m.equal_if(x[0].into(), x[1], x[2]), |v| v[0] < 1 || v[1] == v[2]);
    agrees(3, |m, x| m.equal_iff(x[0].into(), x[1], x[2]), |v| (v[0] >= 1) == (v[1] == v[2]));
}

#[test]
fn absolute_values_and_extremes() {
    agrees(2, |m, x| m.abs(x[0], x[1]), |v| v[0].abs() == v[1]);
    agrees(4, |m, x| m.maximum(&x[1..], x[0]), |v| v[1..].iter().max() == Some(&v[0]));
    agrees(3, |m, x| m.minimum(x, x[0]), |v| v.iter().min() == Some(&v[0]));
}

#[test]
fn products_quotients_and_remainders() {
    let (small, huge) =
        ((-7..=7).collect(), vec![-Var::LIMIT, -3, -1, 0, 1, 2, 1 << 30, Var::LIMIT]);
    for values in [small, huge] {
        let values = || values.iter().copied();
        agrees_on(
            3,
            values(),
            |m, x| m.times(x[0], x[1], x[2]),
            |v| v[0].checked_mul(v[1]) == Some(v[2]),
        );
        agrees_on(
            2,
            values(),
            |m, x| m.times(x[0], x[0], x[1]),
            |v| v[0].checked_mul(v[0]) == Some(v[1]),
        );
        agrees_on(
            3,
            values(),
            |m, x| m.divide(x[0], x[1], x[2]),
            |v| v[0].checked_div(v[1]) == Some(v[2]),
        );
        agrees_on(
            3,
            values(),
            |m, x| m.remainder(x[0], x[1], x[2]),
            |v| v[0].checked_rem(v[1]) == Some(v[2]),
        );
    }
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
    agrees(
        4,
        |m, x| m.element_from(&x[2..], 1, x[0], x[1]),
        |v| item(&v[2..], v[0] - 1) == Some(v[1]),
    );
    agrees(
        2,
        |m, x| m.lookup(&[2, 0, 130, 2], -1, x[0], x[1]),
        |v| item(&[2, 0, 130, 2], v[0] + 1) == Some(v[1]),
    );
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

/// At most two of its variables are positive. Its state counts those that are fixed so.
struct AtMostTwo {
    /// How many it names in a reason. Three are needed.
    blamed: usize,
}

impl Propagator for AtMostTwo {
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        for &var in scope {
            if store.state(0) == 2 && !store.is_fixed(var) {
                store.at_most(var, 0)?;
            }
        }
        if store.state(0) > 2 { Err(Conflict) } else { Ok(()) }
    }

    fn wakes_on(&self, _: usize) -> Event {
        Event::Fixed
    }

    fn priority(&self) -> Priority {
        Priority::Early
    }

    fn initial_state(&self) -> Vec<u64> {
        vec![0]
    }

    fn follows_fixes(&self) -> bool {
        true
    }

    fn fixed(&self, scope: &[Var], position: usize, store: &mut Store) -> Result<(), Conflict> {
        let is_positive = store.bits(scope[position], 1) != 0;
        store.set_state(0, store.state(0) + u64::from(is_positive));
        Ok(())
    }

    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let positive: Vec<_> = scope.iter().filter(|&&var| domains.min(var) > 0).collect();
        positive.iter().take(self.blamed).for_each(|&&var| reason.add(var.into()));
        positive.len() > 2
    }
}

#[test]
fn a_users_propagator_keeps_state_and_gives_reasons_that_are_checked() {
    let holds = |v: &[i64]| v.iter().filter(|&&value| value > 0).count() <= 2;
    agrees_on(5, 0..3, |m, x| m.post(x, AtMostTwo { blamed: 3 }), holds);
    let verdict = check::propagator(5, 0..3, |m, x| m.post(x, AtMostTwo { blamed: 2 }), holds);
    assert!(verdict.finding(Fault::LostSolution).is_some());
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
        scale in prop::sample::select(vec![1, 30, 100]),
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

    #[test]
    fn bounds_strength_leaves_only_bounds_that_fit_the_others_ranges(
        ranges in prop::collection::vec((0..7_i64, 0..4_i64), 1..7),
    ) {
        let left = |strength| {
            let mut builder = Model::builder();
            let vars: Vec<_> = ranges.iter().map(|&(least, more)| builder.int(least..=least + more)).collect();
            builder.all_different(&vars, strength);
            let left = builder.build().unwrap().propagated()?;
            Some(vars.iter().map(|&var| (left.min(var), left.max(var))).collect::<Vec<_>>())
        };
        prop_assert_eq!(left(Strength::Bounds), left(Strength::Domain));
    }
}
