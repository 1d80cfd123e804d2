//! Combinators keep every capability that stays true, in any order.

use std::collections::BTreeSet;

use statewalk::prelude::*;
use statewalk::{Cursor, DenseIndex, Dominance, StateKey};

type Capabilities = BTreeSet<&'static str>;

/// The line 0, 1, 2, 3, with no capability.
fn line() -> impl SearchProblem<State = u8, Action = u32, Cost = u32> {
    statewalk::from_fn(0, |&n: &u8| (n < 3).then_some(n + 1), |&n| n == 3)
}

/// Those of the capabilities below that `problem` shows.
fn capabilities(
    problem: &impl SearchProblem<State = u8, Action = u32, Cost = u32>,
) -> Capabilities {
    let mut estimates = Vec::new();
    problem.cursor(0).moves(None, |_, _, estimate| estimates.push(estimate));
    assert_eq!(estimates, [problem.heuristic(&1)], "the cursor has other estimates");
    assert_eq!(problem.heuristic_within(&1, u32::MAX), problem.heuristic(&1));
    assert_eq!(problem.cursor(2).is_goal(), problem.is_goal(&2), "the cursor has other goals");
    let prunes = IdaStar::textbook().solve(problem).outcome == Outcome::Unsolvable;
    assert_eq!(prunes, !problem.may_follow(&1, &1), "the cursor has other pruning");
    let shown = [
        ("goal", problem.is_goal(&2)),
        ("heuristic", problem.heuristic(&1) == 1),
        ("key", problem.state_key().is_some_and(|it| it.state_of(&it.key(&2)) == Some(2))),
        ("dominance", problem.dominance().is_some_and(|it| it.dominates(&2, &1))),
        ("reversed", problem.reversed().is_some()),
        ("pruning", prunes),
        ("index", problem.dense_index().is_some_and(|it| it.state_at(it.index(&2)) == Some(2))),
        ("heap", problem.heap_bytes(&0) == 7),
        ("step", problem.max_step_cost() == Some(1)),
        ("tree", problem.is_tree()),
    ];
    shown.into_iter().filter(|&(_, is_shown)| is_shown).map(|(name, _)| name).collect()
}

/// Stacks the named combinators on a problem, the first innermost.
macro_rules! stack {
    ($problem:expr;) => { $problem };
    ($problem:expr; $name:ident $($rest:ident)*) => { stack!(stack!(@$name $problem); $($rest)*) };
    (@goal $it:expr) => { $it.with_goal(|&n| n >= 2) };
    (@heuristic $it:expr) => { $it.with_heuristic(|&n| u32::from(n < 2)) };
    (@key $it:expr) => { $it.with_key_and_inverse(|&n| n, |&key| key) };
    (@dominance $it:expr) => { $it.with_dominance(|_| (), |a, b| a >= b) };
    (@reversed $it:expr) => { $it.with_reversed(line()) };
    (@pruning $it:expr) => { $it.with_move_pruning(|_, _| false) };
    (@index $it:expr) => { $it.with_dense_index_and_inverse(4, |&n| n.into(), |n| n as u8) };
    (@heap $it:expr) => { $it.with_heap_bytes(|_| 7) };
    (@step $it:expr) => { $it.with_max_step_cost(1) };
    (@tree $it:expr) => { $it.assume_tree() };
}

/// Each pair of combinators meets in both orders.
#[test]
fn each_combinator_forwards_all_the_others() {
    assert_eq!(capabilities(&line()), Capabilities::new());
    let up = stack!(line(); goal heuristic key dominance reversed pruning index heap step tree);
    let down = stack!(line(); goal tree step heap index pruning reversed dominance key heuristic);
    assert_eq!((capabilities(&&up).len(), capabilities(&down).len()), (10, 10));
}

#[test]
fn new_goals_drop_the_claims_about_the_old_ones() {
    let regoaled =
        stack!(line(); heuristic key dominance reversed pruning index heap step tree goal);
    assert_eq!(
        capabilities(&regoaled),
        ["goal", "pruning", "index", "heap", "step", "tree"].into()
    );
}

#[test]
fn maximizing_takes_capabilities_before_it_or_after() {
    fn shows_all(problem: &impl SearchProblem<Action = Option<u32>>) -> bool {
        let start = problem.starts().into_iter().next().unwrap();
        problem.state_key().is_some()
            && problem.dominance().is_some()
            && problem.is_tree()
            && problem.heap_bytes(&start) == 7
            && !problem.may_follow(&Some(1), &Some(1))
            && problem.may_follow(&Some(1), &None)
    }
    assert!(shows_all(&stack!(line(); key dominance pruning heap tree).maximizing(|_| 3)));
    let after = stack!(line().maximizing(|_| 3).with_key(|&n| n); dominance pruning heap tree);
    assert!(shows_all(&after));
}
