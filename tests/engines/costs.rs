//! Costs that are negative, NaN or too large.

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{Error, Guarantee, Stop};

use crate::lineup::{all_engines, every_engine};
use crate::network::{Network, networks};
use crate::seeded;
use crate::shapes::thresholds;
use crate::truth::Truth;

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
    let network =
        Network { estimates: vec![0.0, -1.0, 0.0], ..Network::new(&[(0, 1, 1.0), (1, 2, 1.0)]) };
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

proptest! {
    #![proptest_config(seeded(300))]

    /// An overflow fails a search for the least cost exactly if some node's least cost overflows
    /// and no goal is nearer. So a cycle without a goal is unsolvable, however small the type.
    #[test]
    fn an_overflow_matters_only_where_no_path_fits(
        network in networks::<u8>(20.0),
        thresholds in thresholds(),
    ) {
        let network = Network { estimates: vec![0; network.estimates.len()], ..network };
        let distances = network.turned_round().costs_by_steps().pop().unwrap();
        let overflows = distances.iter().any(|it| (255.0..f64::INFINITY).contains(it));
        let (truth, limits) = (Truth::of(&network), Limits::default().thresholds(thresholds));
        let may_fail = overflows && truth.0.is_none_or(|(least, _)| least >= 255.0);
        for engine in every_engine(2) {
            let report = Solver::new(&engine).limits(limits.clone()).solve(&network);
            let is_exact = engine.guarantee() == Guarantee::LeastCost;
            if report.outcome != Outcome::Failed(Error::CostOverflow) || is_exact && !may_fail {
                prop_assert_eq!(truth.check((&engine, &network), &report, Some(Stop::GaveUp)), Ok(()));
            }
        }

        let query = Query::new(&network).limits(limits);
        prop_assert_eq!(query.distances().interrupt, overflows.then(|| Error::CostOverflow.into()));
        prop_assert!(may_fail || query.on_cheapest_paths().interrupt.is_none());
        let within = query.max_cost(100);
        prop_assert_eq!(within.distances().interrupt, None);
        prop_assert_eq!(within.on_cheapest_paths().interrupt, None);
        prop_assert!(within.by_cost().all(|path| path.is_ok()));
    }
}

#[test]
fn a_cycle_without_a_goal_is_unsolvable_in_a_small_cost_type() {
    let cycle = Network::new(&[(0, 1, 1_u8), (1, 2, 1), (2, 0, 1), (3, 3, 1)]);
    for engine in every_engine(2).iter().filter(|engine| engine.name() != "beam") {
        assert_eq!(engine.solve(&cycle).outcome, Outcome::Unsolvable, "{engine:?}");
    }
}

#[test]
fn an_infinite_edge_beside_a_finite_one_does_no_harm() {
    let closed = f64::INFINITY;
    for edges in [[(0, 1, closed), (0, 1, 2.0)], [(0, 1, 2.0), (0, 1, closed)]] {
        let network = Network::new(&edges);
        let reached = Query::new(&network).distances();
        assert_eq!((reached.states, reached.interrupt), (vec![(0, 0.0), (1, 2.0)], None));
        let paths: Vec<_> =
            Query::new(&network).all_cheapest().map(|it| it.unwrap().cost()).collect();
        assert_eq!(paths, [2.0]);
        // Iterative deepening by steps never compares costs.
        for engine in all_engines().iter().filter(|engine| engine.name() != "iddfs") {
            assert_eq!(
                engine.solve(&network).solution().map(Solution::cost),
                Some(2.0),
                "{engine:?}"
            );
        }
    }
}

#[test]
fn an_infinite_estimate_is_a_dead_end_and_no_overflow() {
    let edges = [(0, 1, 1.0), (1, 0, 1.0), (2, 2, 1.0)];
    let network = Network { estimates: vec![0.0, f64::INFINITY, 0.0], ..Network::new(&edges) };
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
