//! The global constraints against brute force.

use statewalk::csp::{Automaton, Model, ModelBuilder, ModelError, Table, Var};

use crate::harness::{agrees, agrees_on};

#[test]
fn inverse() {
    let holds = |v: &[i64]| {
        let (f, g) = v.split_at(2);
        (0..2).all(|i| (0..2).contains(&f[i]) && g[f[i] as usize] == i as i64 + 1)
    };
    agrees(4, |m, x| m.inverse(&x[..2], 1, &x[2..], 0), holds);
    let is_own_inverse = |v: &[i64]| (0..4).all(|i| v[v[i] as usize] == i as i64);
    agrees_on(4, 0..4, |m, x| m.inverse(x, 0, x, 0), is_own_inverse);
}

#[test]
fn global_cardinality() {
    let count = |v: &[i64], value| v[2..].iter().filter(|&&it| it == value).count() as i64;
    let post = |m: &mut ModelBuilder, x: &[Var]| {
        m.global_cardinality(&x[2..], &[(0, x[0]), (1, x[1]), (0, x[0])])
    };
    agrees(5, post, |v| count(v, 0) == v[0] && count(v, 1) == v[1]);
}

#[test]
fn lexicographic_order() {
    agrees(4, |m, x| m.lex_less(&x[..2], &x[2..]), |v| v[..2] < v[2..]);
    agrees_on(6, 0..3, |m, x| m.lex_less_or_equal(&x[..3], &x[3..]), |v| v[..3] <= v[3..]);
    agrees_on(4, 0..3, |m, x| m.lex_less(&x[..2], &x[1..]), |v| v[..2] < v[1..]);
    agrees_on(
        4,
        0..3,
        |m, x| m.lex_less_or_equal(&x[..3], &[x[0], x[3]]),
        |v| v[..3] <= [v[0], v[3]][..],
    );
}

#[test]
fn regular() {
    // The values are 0, 1 or 2, and add up to an even number. It may also guess that a 2 is a 1.
    let steps = [0, 1].map(|state| [(state, 0, state), (state, 1, 1 - state), (state, 2, state)]);
    let guessing = Automaton::new(0, [0], steps.into_iter().flatten().chain([(1, 2, 0)]));
    let accepts = |v: &[i64]| {
        let step = |(even, odd): (bool, bool), value: &i64| match value {
            0 => (even, odd),
            1 => (odd, even),
            2 => (even || odd, odd),
            _ => (false, false),
        };
        v.iter().fold((true, false), step).0
    };
    agrees(4, |m, x| m.regular(x, &guessing), accepts);

    // More states than a word has bits: the digits, in base four, leave one of some remainders.
    let steps = (0..150).flat_map(|state| {
        (0..4).map(move |digit| (state, digit as i64, (4 * state + digit) % 150))
    });
    let remainders = Automaton::new(0, (0..150).step_by(7), steps);
    let number = |v: &[i64]| v.iter().fold(0, |number, digit| 4 * number + digit);
    agrees_on(5, 0..4, |m, x| m.regular(x, &remainders), |v| number(v) % 150 % 7 == 0);
}

#[test]
fn a_table_of_many_rows() {
    let holds = |v: &[i64]| (v[0] * v[1] + v[2] * v[3]) % 3 == 1;
    let rows = (0..625).map(|n| [n % 5, n / 5 % 5, n / 25 % 5, n / 125]);
    let table = Table::new(rows.filter(|row| holds(row)));
    agrees_on(4, 0..5, |m, x| m.table(x, &table), holds);
    agrees_on(
        3,
        0..5,
        |m, x| m.table(&[x[0], x[1], x[0], x[2]], &table),
        |v| holds(&[v[0], v[1], v[0], v[2]]),
    );
}

/// The nodes on the one loop, if the others name themselves.
fn loop_length(next: &[i64], first: i64) -> Option<usize> {
    let next: Vec<usize> = next
        .iter()
        .map(|to| usize::try_from(to - first).ok().filter(|&to| to < next.len()))
        .collect::<Option<_>>()?;
    let visited: Vec<usize> = (0..next.len()).filter(|&node| next[node] != node).collect();
    let Some(&start) = visited.first() else { return Some(0) };
    let walk = std::iter::successors(Some(next[start]), |&node| Some(next[node]));
    (walk.take(next.len()).position(|node| node == start)? + 1 == visited.len())
        .then_some(visited.len())
}

#[test]
fn circuits() {
    agrees_on(5, 0..5, |m, x| m.circuit(x, 0), |v| loop_length(v, 0) == Some(5));
    agrees_on(5, 1..=5, |m, x| m.subcircuit(x, 1), |v| loop_length(v, 1).is_some());
    agrees(3, |m, x| m.subcircuit(x, 0), |v| loop_length(v, 0).is_some());
    agrees(1, |m, x| m.circuit(x, 1), |v| v[0] == 1);
}

#[test]
fn connected_regions() {
    let edges = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (5, 6), (6, 7), (2, 2)];
    let holds = |v: &[i64]| {
        let mut region: Vec<usize> = v.iter().position(|&it| it > 0).into_iter().collect();
        for &(a, b) in edges.iter().cycle().take(8 * edges.len()) {
            if v[a] > 0 && v[b] > 0 && region.contains(&a) != region.contains(&b) {
                region.extend([a, b]);
            }
        }
        (0..8).all(|node| v[node] <= 0 || region.contains(&node))
    };
    agrees_on(8, 0..2, |m, x| m.connected(x, &edges), holds);
}

/// Whether tasks of a start, a duration and a demand fit under `capacity`.
fn fits(tasks: &[[i64; 3]], capacity: i64) -> bool {
    let demand_at = |time| {
        tasks
            .iter()
            .filter(|task| (task[0]..task[0] + task[1]).contains(&time))
            .map(|task| task[2])
            .sum::<i64>()
    };
    capacity >= 0
        && tasks.iter().all(|task| task[1] >= 0 && task[2] >= 0 && demand_at(task[0]) <= capacity)
}

#[test]
fn disjunctive() {
    let post = |m: &mut ModelBuilder, x: &[Var]| {
        let durations = [2, 3, 1, 2].map(|it| m.constant(it));
        m.disjunctive(x, &durations)
    };
    agrees_on(4, 0..9, post, |v| {
        fits(&[[v[0], 2, 1], [v[1], 3, 1], [v[2], 1, 1], [v[3], 2, 1]], 1)
    });
    agrees(
        4,
        |m, x| m.disjunctive(&x[..2], &x[2..]),
        |v| fits(&[[v[0], v[2], 1], [v[1], v[3], 1]], 1),
    );
}

#[test]
fn cumulative() {
    let post = |m: &mut ModelBuilder, x: &[Var]| {
        let [durations, demands] =
            [[3, 1, 4, 2], [2, 2, 1, 1]].map(|list| list.map(|it| m.constant(it)));
        m.cumulative(&x[1..], &durations, &demands, x[0])
    };
    agrees_on(5, 0..6, post, |v| {
        fits(&[[v[1], 3, 2], [v[2], 1, 2], [v[3], 4, 1], [v[4], 2, 1]], v[0])
    });
    let post = |m: &mut ModelBuilder, x: &[Var]| m.cumulative(&x[..2], &x[2..4], &x[4..6], x[6]);
    agrees_on(7, -1..4, post, |v| fits(&[[v[0], v[2], v[4]], [v[1], v[3], v[5]]], v[6]));
}

#[test]
fn lists_that_do_not_match_are_mistakes() {
    fn mistake<R>(post: impl FnOnce(&mut ModelBuilder, &[Var]) -> R) -> ModelError {
        let mut builder = Model::builder();
        let vars = builder.ints(3, 0..3);
        builder.circuit(&vars, 0);
        post(&mut builder, &vars);
        builder.build().unwrap_err()
    }
    assert_eq!(mistake(|m, x| m.disjunctive(x, &x[1..])), ModelError::Mismatch(1));
    assert_eq!(mistake(|m, x| m.cumulative(x, x, &x[1..], x[0])), ModelError::Mismatch(1));
    assert_eq!(mistake(|m, x| m.connected(x, &[(0, 3)])), ModelError::Mismatch(1));
    assert_eq!(mistake(|m, x| m.circuit(x, i64::MAX)), ModelError::Overflow(1));
}
