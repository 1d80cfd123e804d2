//! Landmarks against Floyd and Warshall, and under limits.

use std::fmt::Debug;
use std::ops::Sub;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use statewalk::heuristics::Landmarks;
use statewalk::prelude::*;
use statewalk::{Cost, Error, Interrupt, Stop};

const NODES: usize = 9;

fn graph<C: Cost>(
    edges: &[(usize, usize, C)],
    from: usize,
    to: usize,
) -> impl SearchProblem<State = usize, Cost = C> {
    let steps = move |&node: &usize| {
        edges.iter().filter(move |edge| edge.0 == node).map(|&(_, to, cost)| (to, cost))
    };
    statewalk::from_weighted_fn(from, steps, move |&node| node == to)
}

fn all_pairs<C: Cost>(edges: &[(usize, usize, C)]) -> [[f64; NODES]; NODES] {
    let mut least = [[f64::INFINITY; NODES]; NODES];
    (0..NODES).for_each(|node| least[node][node] = 0.0);
    for &(from, to, cost) in edges {
        least[from][to] = least[from][to].min(cost.to_f64());
    }
    for via in 0..NODES {
        for (from, to) in pairs() {
            least[from][to] = least[from][to].min(least[from][via] + least[via][to]);
        }
    }
    least
}

fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES))
}

/// `error` is the share of a cost that rounding may take.
fn agree_with_brute_force<C: Cost + Sub<Output = C> + Debug>(
    edges: &[(usize, usize, C)],
    count: usize,
    error: f64,
) {
    let landmarks = Landmarks::new(&graph(edges, 0, 0), count, &Limits::default()).unwrap();
    let least = all_pairs(edges);
    let estimate = |from, to| match landmarks.estimate(&from, &to) {
        estimate if estimate < C::MAX => estimate.to_f64(),
        _ => f64::INFINITY,
    };
    for (from, to) in pairs() {
        let (exact, is_covered) = (least[from][to], (least[0][from] + least[0][to]).is_finite());
        assert!(estimate(from, to) <= exact, "{from} to {to} in {edges:?}");
        if is_covered && landmarks.states().any(|&it| it == from || it == to) {
            assert!(estimate(from, to) >= exact * (1.0 - error), "{from} to {to} in {edges:?}");
        }
        let guided = graph(edges, from, to).with_heuristic(landmarks.toward(&to));
        let report = AStar::default().solve(&guided);
        let cost = report.solution().map_or(f64::INFINITY, |it| it.cost().to_f64());
        assert!(exact * (1.0 - error) <= cost && cost <= exact * (1.0 + error), "{edges:?}");
    }
    for goal in 0..NODES {
        for &(from, to, cost) in
            edges.iter().filter(|edge| error == 0.0 && least[0][edge.0].is_finite())
        {
            assert!(estimate(from, goal) <= cost.to_f64() + estimate(to, goal), "{edges:?}");
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn estimates_are_admissible_on_directed_graphs(
        edges in prop::collection::vec((0..NODES, 0..NODES, prop_oneof![0..9_u32, 0..9_000_000_u32]), 0..30),
        count in 0..12_usize,
    ) {
        agree_with_brute_force(&edges, count, 0.0);
        let real: Vec<_> = edges.iter().map(|&(from, to, cost)| (from, to, cost as f32 / 7.0)).collect();
        agree_with_brute_force(&real, count, 1e-3);
    }
}

fn ring(size: u32) -> impl SearchProblem<State = u32, Cost = u32> {
    statewalk::from_fn(0, move |&n: &u32| [(n + 1) % size, (n + size - 1) % size], |_| false)
}

#[test]
fn landmarks_lie_far_apart_whatever_the_key() {
    let mirrored = ring(40).with_key(|&n| n.min(40 - n));
    let landmarks = Landmarks::new(&mirrored, 4, &Limits::default()).unwrap();
    let mut states: Vec<_> = landmarks.states().copied().collect();
    states.sort_unstable();
    assert_eq!(states, [0, 10, 20, 30]);
    assert_eq!((landmarks.estimate(&3, &37), landmarks.estimate(&3, &99)), (6, 0));
}

#[test]
fn limits_stop_the_exploring_and_the_searches_after_it() {
    let stop = |size, limits: Limits| Landmarks::new(&ring(size), 8, &limits).err();
    for size in [1000, u32::MAX / 2] {
        assert_eq!(stop(size, Limits::default().nodes(5000)), Some(Stop::Nodes.into()));
        assert_eq!(stop(size, Limits::default().memory(100_000)), Some(Stop::Memory.into()));
        assert_eq!(stop(size, Limits::default().time(Duration::ZERO)), Some(Stop::Time.into()));
    }
    assert_eq!(stop(1000, Limits::default().nodes(18_000).memory(400_000)), None);
}

#[test]
fn bad_costs_fail() {
    let limits = &Limits::default();
    let negative = Landmarks::new(&graph(&[(0, 1, -1)], 0, 1), 1, limits);
    assert_eq!(negative.err(), Some(Interrupt::Failed(Error::InvalidCost)));
    let too_dear = Landmarks::new(&graph(&[(0, 1, 200_u8), (1, 2, 200)], 0, 2), 1, limits);
    assert_eq!(too_dear.err(), Some(Interrupt::Failed(Error::CostOverflow)));
}
