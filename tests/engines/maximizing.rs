//! Seeking the greatest reward, against brute force.

use std::ops::Sub;

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{Cost, Error, Maximize, Stop};

use crate::graph::{Graph, Relation};
use crate::lineup::title;
use crate::network::Network;
use crate::seeded;
use crate::shapes::thresholds;

const NODES: usize = 9;

trait Reward: Cost + Sub<Output = Self> + Send + Sync + 'static {}

impl<C: Cost + Sub<Output = C> + Send + Sync + 'static> Reward for C {}

/// A graph without cycles whose costs are rewards, and a bound for each node.
#[derive(Clone, Debug)]
struct Hunt<C> {
    graph: Graph<C>,
    bounds: Vec<C>,
    greatest: f64,
}

/// Row `k` holds each node's greatest reward in at most `k` steps to one of `ends`.
fn rewards_by_steps<C: Cost>(network: &Network<C>, ends: Vec<usize>) -> Vec<Vec<f64>> {
    let edges: Vec<_> = network.edges.iter().map(|&(a, b, it)| (a, b, -it.to_f64())).collect();
    let losses = Network { goals: ends, estimates: vec![0.0; NODES], ..Network::new(&edges) };
    losses.costs_by_steps().iter().map(|row| row.iter().map(|loss| -loss).collect()).collect()
}

/// Rewards are multiples of `unit` from `least` up. The bounds are valid but far from consistent.
fn hunts<C: Reward>(least: i32, unit: f64) -> impl Strategy<Value = Hunt<C>> {
    let edges = prop::collection::vec((0..NODES, 0..NODES, least..9), 4..26);
    let starts = prop::collection::vec(0..4_usize, 1..4);
    let goals = prop_oneof![Just((0..NODES).collect()), prop::collection::vec(3..NODES, 1..3)];
    let slacks = prop::collection::vec(prop_oneof![Just(0), 0..12], NODES);
    let groups = prop::option::of(prop::collection::vec(0..2_u8, NODES));
    (edges, starts, goals, slacks, groups, any::<bool>()).prop_map(
        move |(mut edges, starts, goals, slacks, groups, is_keyed)| {
            let scaled = |amount: i32| f64::from(amount) * unit;
            edges.retain(|(a, b, _)| a != b);
            let edges: Vec<_> = edges
                .iter()
                .map(|&(a, b, it)| (a.min(b), a.max(b), C::from_f64(scaled(it))))
                .collect();
            let network =
                Network { starts, goals, estimates: vec![C::ZERO; NODES], ..Network::new(&edges) };
            let onward = rewards_by_steps(&network, (0..NODES).collect()).pop().unwrap();
            let bounds =
                onward.iter().zip(slacks).map(|(it, slack)| C::from_f64(it + scaled(slack)));
            let rows = rewards_by_steps(&network, network.goals.clone());
            let of_starts = network.starts.iter().map(|&start| rows[rows.len() - 1][start]);
            let greatest = of_starts.fold(f64::NEG_INFINITY, f64::max);
            let dominated_by = |a: usize| {
                (0..NODES)
                    .filter(|&b| rows.iter().all(|row| row[a] >= row[b]))
                    .map(|b| 1 << b)
                    .sum()
            };
            let dominated = (0..NODES).map(dominated_by).collect();
            let mut graph = Graph::new(network);
            graph.dominance = groups.map(|groups| Relation { groups, dominated });
            graph.nodes_per_key = is_keyed.then_some(1);
            Hunt { graph, bounds: bounds.collect(), greatest }
        },
    )
}

impl<C: Reward> Hunt<C> {
    fn problem(&self) -> Maximize<&Graph<C>, impl Fn(&usize) -> C + Sync> {
        (&self.graph).maximizing(|&node| self.bounds[node])
    }

    fn is_solved_by_every_exact_engine(&self, limits: &Limits, nodes: u64) {
        let problem = self.problem();
        for engine in [
            AnyEngine::new(AStar::default()),
            AnyEngine::new(AnytimeAStar::default()),
            AnyEngine::new(IdaStar::default()),
            AnyEngine::new(BranchAndBound::default()),
            AnyEngine::new(CompleteBeam::default()),
            #[cfg(feature = "parallel")]
            AnyEngine::new(AStar::default().threads(2)),
        ] {
            let (name, solver) = (title(&engine), |limits| Solver::new(&engine).limits(limits));
            match solver(limits.clone()).solve(&problem).outcome {
                Outcome::Solved(path) => {
                    let path = path.into_rewards();
                    let earned = path.actions().iter().map(|&it| self.graph.network.edges[it].2);
                    let earned: f64 = earned.map(C::to_f64).sum();
                    assert!((earned - self.greatest).abs() < 1e-9, "{name}: {path:?}");
                    assert!((path.cost().to_f64() - earned).abs() < 1e-9, "{name}: {path:?}");
                    assert!(self.graph.is_goal(path.goal()), "{name}: {path:?}");
                }
                Outcome::Unsolvable => assert!(self.greatest.is_infinite(), "{name}"),
                outcome => panic!("{name}: {outcome}"),
            }
            let hurried = solver(limits.clone().nodes(nodes)).solve(&problem);
            assert!(!matches!(hurried.outcome, Outcome::Stopped(stop) if stop != Stop::Nodes));
            let most = hurried.lower_bound.map(|cost| problem.reward(cost).to_f64());
            assert!(most.is_none_or(|most| most >= self.greatest - 1e-9), "{name}: {most:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn with_signed_rewards(
        hunt in prop_oneof![hunts::<i32>(0, 1.0), hunts(-8, 1.0)],
        thresholds in thresholds(),
        nodes in 0..6_u64,
    ) {
        hunt.is_solved_by_every_exact_engine(&Limits::default().thresholds(thresholds), nodes);
    }

    #[test]
    fn with_float_rewards(hunt in hunts::<f64>(-4, 0.1), thresholds in thresholds(), nodes in 0..6_u64) {
        hunt.is_solved_by_every_exact_engine(&Limits::default().thresholds(thresholds), nodes);
    }

    #[test]
    fn with_unsigned_rewards(hunt in hunts::<u8>(0, 1.0)) {
        let path = AStar::default().solve(&hunt.problem()).into_solution().map(Solution::into_rewards);
        prop_assert!(path.iter().all(|path| path.verify(&hunt.graph).is_ok()));
        prop_assert_eq!(path.map(|it| it.cost()), hunt.greatest.is_finite().then_some(hunt.greatest as u8));
    }

    /// A search that meets every state must notice.
    #[test]
    fn a_bound_that_is_too_low_is_an_error(mut hunt in hunts::<i32>(0, 1.0)) {
        prop_assume!(hunt.greatest >= 1.0);
        hunt.bounds.fill(hunt.greatest as i32 - 1);
        let interrupt = Query::new(&hunt.problem()).distances().interrupt;
        prop_assert!(interrupt.is_some_and(|why| why.to_string().contains("too low")));
    }
}

#[test]
fn a_negative_cost_names_the_remedy() {
    assert!(Error::InvalidCost.to_string().contains("`maximizing`"));
}

#[test]
fn a_regret_that_overflows_does_not_hide_the_best_path() {
    let steps = |&n: &u8| (n == 0).then_some([(1, i32::MIN), (2, 5)]).into_iter().flatten();
    let bound = |&n: &u8| if n == 0 { 5 } else { 0 };
    let solve = |last| {
        let problem = statewalk::from_weighted_fn(0, steps, move |&n| (1..=last).contains(&n));
        AStar::default().solve(&problem.maximizing(bound))
    };
    assert_eq!(solve(2).into_solution().unwrap().into_rewards().cost(), 5);
    assert_eq!(solve(1).outcome, Outcome::Failed(Error::CostOverflow));
}
