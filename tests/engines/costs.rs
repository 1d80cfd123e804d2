//! Costs that are negative, NaN or too large.

use statewalk::prelude::*;
use statewalk::{Error, Guarantee};

use crate::all_engines;
use crate::network::Network;

#[test]
fn negative_and_nan_costs_fail() {
    for bad in [-1.0, f64::NAN] {
        let network = Network::new(&[(0, 1, 1.0), (1, 2, bad), (2, 3, 1.0)]);
        for engine in all_engines() {
            assert_eq!(
                engine.solve(&network).outcome,
                Outcome::Failed(Error::InvalidCost),
                "{engine:?}"
            );
        }
    }
}

#[test]
fn a_negative_estimate_fails() {
    let network = Network { estimates: vec![0, -1, 0], ..Network::new(&[(0, 1, 1), (1, 2, 1)]) };
    for engine in [AnyEngine::new(AStar::default()), AnyEngine::new(IdaStar::default())] {
        assert_eq!(
            engine.solve(&network).outcome,
            Outcome::Failed(Error::InvalidCost),
            "{engine:?}"
        );
    }
}

#[test]
fn an_overflow_fails_only_when_nothing_else_is_found() {
    let too_dear = [(0, 1, 200_u8), (1, 4, 200)];
    let detour = [&too_dear[..], &[(0, 2, 80), (2, 3, 80), (3, 4, 80)]].concat();
    for engine in all_engines() {
        let failure = Outcome::Failed(Error::CostOverflow);
        assert_eq!(engine.solve(&Network::new(&too_dear)).outcome, failure, "{engine:?}");
        if engine.guarantee() != Guarantee::FewestSteps {
            let cost = engine.solve(&Network::new(&detour)).solution().map(Solution::cost);
            assert_eq!(cost, Some(240), "{engine:?}");
        }
    }
}

#[test]
fn an_infinite_estimate_is_a_dead_end_and_no_overflow() {
    let edges = [(0, 1, 1.0), (1, 0, 1.0), (2, 2, 1.0)];
    let network = Network { estimates: vec![0.0, f32::INFINITY, 0.0], ..Network::new(&edges) };
    for engine in all_engines().iter().filter(|engine| engine.name() != "beam") {
        assert_eq!(engine.solve(&network).outcome, Outcome::Unsolvable, "{engine:?}");
    }
}

#[test]
fn ida_star_copes_with_costs_that_all_differ() {
    let price = |node: u32| 1.0 + f64::from(node.wrapping_mul(2_654_435_761) >> 8) / 1e8;
    let tree = statewalk::from_weighted_fn(
        1,
        |&node: &u32| [2 * node, 2 * node + 1].map(|child| (child, price(child))),
        |&node| node == 1500,
    );
    let (default, textbook) = (IdaStar::default().solve(&tree), IdaStar::textbook().solve(&tree));
    assert_eq!(default.solution(), textbook.solution());
    assert!(default.stats.expanded * 10 < textbook.stats.expanded, "{:?}", default.stats);
}

#[test]
fn a_batch_of_expansions_never_spans_two_costs() {
    const GOAL: u32 = 2;
    let steps = |&state: &u32| match state {
        0 => (10..10_010).map(|leaf| (leaf, 1)).chain([(1, 2), (GOAL, 10), (3, 1000)]).collect(),
        1 => vec![(GOAL, 1_u32)],
        _ => Vec::new(),
    };
    let hub = statewalk::from_weighted_fn(0, steps, |&state| state == GOAL);
    assert_eq!(Dijkstra::default().solve(&hub).solution().unwrap().cost(), 3);
    assert_eq!(AStar::default().solve(&hub).solution().unwrap().cost(), 3);
    let distances = Query::new(&hub).distances().states;
    let to_goal: Vec<_> = distances.iter().filter(|&&(state, _)| state == GOAL).collect();
    assert_eq!(to_goal, [&(GOAL, 3)]);
}
