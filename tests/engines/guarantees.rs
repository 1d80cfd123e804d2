//! Each engine keeps its guarantee on random graphs.

use std::collections::BTreeSet;

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{AnyEngine, Cost, Enumerate, Guarantee, Stop};

use crate::network::{Network, networks};
use crate::{all_engines, seeded};

/// One solver for each engine takes all the graphs, so that leftovers in a workspace would show.
fn keep_their_guarantees<C: Cost + 'static>(networks: &[Network<C>]) {
    for engine in all_engines() {
        let (name, mut solver) = (engine.name(), Solver::new(&engine));
        for network in networks {
            let paths = network.all_paths();
            let solution = match (solver.solve(network).outcome, paths.is_empty()) {
                (Outcome::Solved(solution), false) => solution,
                (Outcome::Unsolvable, true) if name != "beam" => continue,
                (Outcome::Stopped(Stop::GaveUp), true) if name == "beam" => continue,
                (outcome, _) => panic!("{name}: {outcome:?} on {network:?}"),
            };
            assert_eq!(solution.verify(network), Ok(()), "{name}");
            let (cost, least) = (solution.cost().to_f64(), paths[0].0 * (1.0 + 1e-9));
            let fewest = paths.iter().map(|path| path.2.len()).min();
            let kept = match engine.guarantee() {
                Guarantee::LeastCost => cost <= least,
                Guarantee::WithinFactor(factor) => cost <= factor * least,
                Guarantee::FewestSteps => Some(solution.actions().len()) == fewest,
                _ => true,
            };
            assert!(kept, "{name}: {solution:?} on {network:?}");
        }
    }
}

fn meets_each_goal_once(engine: impl Enumerate<Network<u32>>, network: &Network<u32>) {
    let is_reached = |&goal: &usize| network.least_cost(&network.starts, &[goal]).is_some();
    let goals: BTreeSet<_> = network.goals.iter().copied().filter(is_reached).collect();
    let mut solver = Solver::new(&engine);
    let solutions: Vec<_> = solver.solutions(network).map(Result::unwrap).collect();
    for solution in &solutions {
        assert_eq!(solution.verify(network), Ok(()));
        if engine.guarantee() == Guarantee::LeastCost {
            let least = network.least_cost(&network.starts, &[*solution.goal()]);
            assert_eq!(Some(solution.cost().into()), least);
        }
    }
    assert_eq!(solutions.iter().map(|solution| *solution.goal()).collect::<BTreeSet<_>>(), goals);
    assert_eq!((solutions.len(), solver.count(network).count as usize), (goals.len(), goals.len()));
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn with_integer_costs(networks in prop::collection::vec(networks::<u32>(1.0), 3)) {
        keep_their_guarantees(&networks);
    }

    #[test]
    fn with_huge_integer_costs(network in networks::<i64>(1e11)) {
        keep_their_guarantees(&[network]);
    }

    #[test]
    fn with_float_costs(networks in prop::collection::vec(networks::<f64>(0.1), 2)) {
        keep_their_guarantees(&networks);
    }

    #[test]
    fn enumeration_meets_each_goal_once(network in networks::<u32>(1.0)) {
        meets_each_goal_once(Bfs::default(), &network);
        meets_each_goal_once(IdaStar::default(), &network);
        meets_each_goal_once(Backtracking::default(), &network);
    }
}

/// Large enough for the tables to grow and the look-ups to be batched.
#[test]
fn agree_with_pathfinding_on_a_large_graph() {
    const NODES: u64 = 40_000;
    let roads = |&node: &u64| {
        (1..4).map(move |road: u64| {
            let mixed = (node * 3 + road).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 20;
            (mixed % NODES, (mixed >> 30) as u32 % 20)
        })
    };
    let far = pathfinding::prelude::dijkstra_reach(&0, roads).last().unwrap();
    let hops = |node: &u64| roads(node).map(|(to, _)| to);
    let steps = pathfinding::prelude::bfs(&0, hops, |&node| node == far.node).unwrap().len() - 1;
    let problem = statewalk::from_weighted_fn(0, roads, |&node| node == far.node);
    assert_eq!(Dijkstra::default().solve(&problem).solution().unwrap().cost(), far.total_cost);
    assert_eq!(Bfs::default().solve(&problem).solution().unwrap().actions().len(), steps);

    let nowhere = statewalk::from_fn(0, hops, |_| false);
    let reachable = pathfinding::prelude::bfs_reach(0, hops).count() as u64;
    assert_eq!(Bfs::default().solve(&nowhere).stats.expanded, reachable);
}

/// A lattice of numbers in which each leads to `ways` others.
struct Lattice {
    ways: u32,
    dense: bool,
}

const POINTS: u32 = 12_007;

impl Lattice {
    fn around(&self, point: u32) -> impl Iterator<Item = u32> + use<> {
        (1..=self.ways).map(move |way| (point + way.pow(3)) % POINTS)
    }
}

impl SearchProblem for Lattice {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }
    fn successors(&self, &point: &u32) -> impl IntoIterator<Item = ((), u32)> {
        self.around(point).map(|next| ((), next))
    }
    fn is_goal(&self, &point: &u32) -> bool {
        point % 1000 == 999 && point > 9000
    }
    fn dense_index(&self) -> Option<impl statewalk::DenseIndex<u32>> {
        self.dense.then_some((POINTS as usize, |&point: &u32| point as usize))
    }
}

/// A large breadth-first search changes its ways by how its states branch.
#[test]
fn every_form_of_a_large_bfs_agrees_with_pathfinding() {
    let mut solver = Solver::new(Bfs::default());
    for (ways, dense) in [(3, false), (3, true), (7, false), (7, true)] {
        let lattice = Lattice { ways, dense };
        let peer =
            pathfinding::prelude::bfs(&0, |&at| lattice.around(at), |at| lattice.is_goal(at));
        let solution = solver.solve(&lattice).into_solution().unwrap();
        assert_eq!(
            (solution.verify(&lattice), solution.states().len()),
            (Ok(()), peer.unwrap().len())
        );
        let tally = solver.count(&lattice);
        assert_eq!((tally.count, tally.stats.expanded), (3, POINTS.into()));
    }
}

#[test]
fn a_star_heads_straight_down_a_long_route() {
    const FAR: u32 = 40_000;
    let plane =
        statewalk::from_fn((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (FAR, FAR))
            .with_heuristic(|&(x, y): &(u32, u32)| x.abs_diff(FAR) + y.abs_diff(FAR));
    assert_eq!(AStar::default().solve(&plane).stats.expanded, u64::from(2 * FAR));
}

#[test]
fn a_star_reopens_under_an_inconsistent_estimate() {
    let mut network = Network::new(&[(0, 1, 2), (0, 2, 1), (1, 3, 1), (2, 3, 5), (3, 4, 7)]);
    network.estimates[1] = 8_u32;
    let report = AStar::default().solve(&network);
    assert_eq!((report.solution().unwrap().cost(), report.stats.reopened), (10, 1));
}

#[test]
fn ties_go_as_chosen() {
    let lattice =
        statewalk::from_fn((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (9, 9))
            .with_heuristic(|&(x, y): &(u32, u32)| x.abs_diff(9) + y.abs_diff(9));
    let expanded = |tie| AStar::default().tie_break(tie).solve(&lattice).stats.expanded;
    assert_eq!(expanded(statewalk::TieBreak::LowestEstimate), 18);
    assert_eq!(expanded(statewalk::TieBreak::Oldest), 99);
}

#[test]
fn a_narrow_beam_gives_up_on_a_solvable_problem() {
    let network = Network::new(&[(0, 1, 1_u32), (0, 2, 5), (2, 3, 1)]);
    assert_eq!(Beam::new(1).solve(&network).outcome, Outcome::Stopped(Stop::GaveUp));
    assert_eq!(Beam::new(2).solve(&network).solution().unwrap().cost(), 6);
}

#[test]
fn bad_settings_and_indices_fail() {
    let network = Network::new(&[(0, 1, 1_u32)]);
    for engine in [
        AnyEngine::new(Beam::new(0)),
        AnyEngine::new(WeightedAStar::new(0.5)),
        AnyEngine::new(AnytimeAStar::new(f64::NAN)),
    ] {
        assert!(matches!(engine.solve(&network).outcome, Outcome::Failed(_)), "{engine:?}");
    }
    let short_index = Network { estimates: vec![0], dense: true, ..network };
    assert!(matches!(Bfs::default().solve(&short_index).outcome, Outcome::Failed(_)));
    assert!(matches!(Dijkstra::default().solve(&short_index).outcome, Outcome::Failed(_)));
}

#[test]
fn a_dense_table_forgets_searches_of_any_size() {
    use statewalk::puzzles::knight::{Board, Route, Square};

    for engine in [AnyEngine::new(Bfs::default()), AnyEngine::new(Dijkstra::default())] {
        let mut solver = Solver::new(&engine);
        for side in [70, 5, 33, 70, 90, 8, 89] {
            let (board, corner) =
                (Board::new(side, side).unwrap(), Square::new(side - 1, side - 1));
            let route = Route::new(&board, corner, Square::new(0, 0)).unwrap();
            let (reused, fresh) = (solver.solve(&route), engine.solve(&route));
            assert_eq!(reused.solution().unwrap().cost(), route.heuristic(&corner));
            assert_eq!(reused.stats.expanded, fresh.stats.expanded, "{engine:?}, side {side}");
        }
    }
}
