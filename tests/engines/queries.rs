//! Queries against brute force.

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{Cost, Interrupt, Stop};

use crate::network::{Network, networks};
use crate::seeded;

type Listed<C> = Result<Solution<usize, usize, C>, Interrupt>;

/// Checks that `listed` holds exactly the paths that cost at most `most`, cheapest first.
fn lists_up_to<C: Cost>(
    network: &Network<C>,
    most: f64,
    listed: impl Iterator<Item = Listed<C>>,
) -> usize {
    let listed: Vec<_> = listed.map(Result::unwrap).collect();
    assert!(listed.is_sorted_by(|a, b| a.cost().to_f64() <= b.cost().to_f64() + 1e-9));
    assert!(listed.iter().all(|path| path.verify(network).is_ok()));
    let mut got: Vec<_> =
        listed.iter().map(|path| (path.states()[0], path.actions().to_vec())).collect();
    let within = network.all_paths().into_iter().filter(|path| path.0 <= most + 1e-9);
    let mut wanted: Vec<_> = within.map(|(_, start, edges)| (start, edges)).collect();
    got.sort();
    wanted.sort();
    assert_eq!(got, wanted);
    got.len()
}

fn finds_the_cheapest_paths<C: Cost>(network: &Network<C>) {
    let least = network.least_cost(&network.starts, &network.goals).unwrap_or(0.0);
    let listed = lists_up_to(network, least, Query::new(network).all_cheapest());
    assert_eq!(Query::new(network).all_cheapest().goals().count(), listed);
    #[cfg(feature = "big-counts")]
    assert_eq!(Query::new(network).count_cheapest().count.to_u64(), Some(listed as u64));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn cheapest_paths_arelisted_and_counted(network in networks::<u32>(0.3)) {
        finds_the_cheapest_paths(&network);
    }

    #[test]
    fn float_ties_are_ties(network in networks::<f64>(0.1)) {
        finds_the_cheapest_paths(&network);
    }

    #[test]
    fn paths_come_by_cost(network in networks::<u32>(1.0), most in 0..20_u32) {
        lists_up_to(&network, f64::MAX, Query::new(&network).by_cost());
        lists_up_to(&network, most.into(), Query::new(&network).max_cost(most).by_cost());
    }

    #[test]
    fn distances_are_least(network in networks::<u32>(1.0), most in 0..20_u32) {
        let mut got = Query::new(&network).max_cost(most).distances().states;
        prop_assert!(got.is_sorted_by_key(|&(_, cost)| cost));
        got.sort_unstable();
        let distance = |node| Some((node, network.least_cost(&network.starts, &[node])? as u32));
        let wanted = (0..network.estimates.len()).filter_map(distance);
        prop_assert_eq!(Query::new(&network).reachable().states.len(), wanted.clone().count());
        prop_assert_eq!(got, wanted.filter(|&(_, cost)| cost <= most).collect::<Vec<_>>());
    }

    #[test]
    fn a_cost_bound_proves_nothing_beyond_it(network in networks::<u32>(1.0), most in 0..12_u32) {
        let least = network.least_cost(&network.starts, &network.goals).map(|cost| cost as u32);
        match Query::new(&network).max_cost(most).cheapest().outcome {
            Outcome::Solved(path) => prop_assert!(Some(path.cost()) == least && path.cost() <= most),
            Outcome::Stopped(Stop::Cost) => prop_assert!(least.is_none_or(|least| least > most)),
            outcome => prop_assert_eq!((outcome, least), (Outcome::Unsolvable, None)),
        }
    }

    #[test]
    fn a_stepper_does_what_a_star_does(network in networks::<u32>(1.0)) {
        let (whole, mut stepper) = (AStar::default().solve(&network), Stepper::new(&network));
        while stepper.advance(1).is_none() {}
        prop_assert_eq!(stepper.finish(), &whole.outcome);
        prop_assert_eq!(stepper.stats().expanded, whole.stats.expanded);
    }
}

#[test]
fn a_stopped_stepper_tells_how_close_it_came() {
    let line = statewalk::from_fn(0, |&n: &i32| [n - 1, n + 1], |&n| n == 50)
        .with_heuristic(|&n| n.abs_diff(50));
    let mut stepper = Stepper::new(line).limits(Limits::default().nodes(7));
    assert_eq!(stepper.advance(5), None);
    assert_eq!(stepper.advance(5), Some(&Outcome::Stopped(Stop::Nodes)));
    assert_eq!(stepper.closest().unwrap().states(), [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn the_cheapest_paths_of_an_infinite_space_come_without_a_limit() {
    let stairs = statewalk::from_fn(0, |&n: &u32| [n + 1, n + 2], |&n| n == 5);
    let query = Query::new(&stairs).limits(Limits::default().nodes(100_000));
    let costs: Result<Vec<_>, _> = query.by_cost().take(8).map(|path| Ok(path?.cost())).collect();
    assert_eq!(costs, Ok::<_, Interrupt>(vec![3, 3, 3, 4, 4, 4, 4, 5]));
}

#[test]
fn an_interrupted_listing_ends_with_the_reason() {
    let stairs = statewalk::from_fn(0, |&n: &u32| [n + 1, n + 2], |&n| n == 30);
    let query = Query::new(&stairs).limits(Limits::default().nodes(500));
    assert_eq!(query.by_cost().last(), Some(Err(Stop::Nodes.into())));
}
