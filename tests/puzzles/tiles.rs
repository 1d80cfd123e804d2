//! The sliding-tile puzzle against distances found by brute force.

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use statewalk::check::Checker;
use statewalk::prelude::*;
use statewalk::puzzles::tiles::{Board, Databases, Goal, GuidedTiles, Tiles, Word};

const GOALS: [Goal; 2] = [Goal::BlankLast, Goal::BlankFirst];

fn in_order(side: usize, goal: Goal) -> Vec<u8> {
    let mut tiles: Vec<u8> = (0..(side * side) as u8).collect();
    tiles.rotate_left(usize::from(goal == Goal::BlankLast));
    tiles
}

fn slides(tiles: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let (side, blank) = (tiles.len().isqrt(), tiles.iter().position(|&it| it == 0).unwrap());
    let (row, column) = (blank / side, blank % side);
    let cells = [
        (row > 0).then(|| blank - side),
        (column > 0).then(|| blank - 1),
        (column + 1 < side).then_some(blank + 1),
        (row + 1 < side).then_some(blank + side),
    ];
    cells.into_iter().flatten().map(move |cell| {
        let mut next = tiles.to_vec();
        next.swap(blank, cell);
        next
    })
}

/// The distance to the usual goal from each 3x3 board that has one.
static DISTANCES: LazyLock<HashMap<Vec<u8>, u32>> = LazyLock::new(|| {
    let goal = in_order(3, Goal::BlankLast);
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((tiles, distance)) = queue.pop_front() {
        for next in slides(&tiles) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back((next.clone(), distance + 1));
                distance + 1
            });
        }
    }
    distances
});

fn shuffled(random: &mut Pcg32) -> Vec<u8> {
    let mut tiles = in_order(3, Goal::BlankLast);
    (1..9).for_each(|cell| tiles.swap(cell, random.next_u32() as usize % (cell + 1)));
    tiles
}

fn scrambled<W: Word>(side: usize, goal: Goal, steps: usize, random: &mut Pcg32) -> Board<W> {
    let (mut before, mut tiles) = (Vec::new(), in_order(side, goal));
    for _ in 0..steps {
        let mut onward: Vec<_> = slides(&tiles).filter(|next| *next != before).collect();
        let next = onward.swap_remove(random.next_u32() as usize % onward.len());
        before = std::mem::replace(&mut tiles, next);
    }
    Board::new(&tiles).unwrap()
}

fn least_cost<P: SearchProblem<Cost = u32>>(engine: &impl Engine<P>, problem: &P) -> Option<u32> {
    match engine.solve(problem).outcome {
        Outcome::Solved(solution) => {
            solution.verify(problem).unwrap();
            Some(solution.cost())
        }
        Outcome::Unsolvable => None,
        _ => panic!("the search did not end"),
    }
}

#[test]
fn each_heuristic_finds_the_true_distance() {
    let databases = Databases::builder(3, Goal::BlankLast).build().unwrap();
    let mut random = Pcg32::new(1, 1);
    for tiles in (0..40).map(|_| shuffled(&mut random)) {
        let (board, distance) =
            (Board::<u64>::new(&tiles).unwrap(), DISTANCES.get(&tiles).copied());
        assert_eq!(board.can_reach(Goal::BlankLast), distance.is_some(), "{board}");
        let plain = Tiles::new(board, Goal::BlankLast);
        assert_eq!(least_cost(&IdaStar::default(), &plain), distance, "{board}");
        assert_eq!(least_cost(&BidirectionalBfs::default(), &plain), distance, "{board}");
        let conflicts = GuidedTiles::linear_conflict(plain.clone());
        for guided in [conflicts, GuidedTiles::databases(plain, &databases).unwrap()] {
            assert_eq!(least_cost(&IdaStar::default(), &guided), distance, "{board}");
            assert_eq!(least_cost(&BidirectionalAStar::default(), &guided), distance, "{board}");
        }
    }
}

#[test]
fn the_stronger_heuristics_lie_between_manhattan_and_the_truth() {
    let databases = Databases::builder(3, Goal::BlankLast).build().unwrap();
    let goal = Board::<u64>::new(&in_order(3, Goal::BlankLast)).unwrap();
    let plain = Tiles::new(goal, Goal::BlankLast);
    let conflicts = GuidedTiles::linear_conflict(plain.clone());
    let patterns = GuidedTiles::databases(plain.clone(), &databases).unwrap();
    let mut totals = [0; 3];
    for (tiles, &distance) in &*DISTANCES {
        let board = Board::new(tiles).unwrap();
        let estimates =
            [plain.heuristic(&board), conflicts.heuristic(&board), patterns.heuristic(&board)];
        assert!(estimates.iter().all(|it| (estimates[0]..=distance).contains(it)), "{board}");
        totals = [0, 1, 2].map(|nth| totals[nth] + estimates[nth]);
    }
    assert!(totals[0] < totals[1] && totals[1] < totals[2], "{totals:?}");
}

#[test]
fn parity_spares_the_search_unless_it_is_ignored() {
    let board: Board = Board::new(&[2, 1, 3, 4, 5, 6, 7, 8, 0]).unwrap();
    let tiles = Tiles::new(board, Goal::BlankLast);
    for (tiles, expanded) in [(tiles.clone(), 0), (tiles.ignoring_parity(), 181_440)] {
        let report = Bfs::default().solve(&tiles);
        assert_eq!((report.outcome, report.stats.expanded), (Outcome::Unsolvable, expanded));
    }
}

#[test]
fn parity_is_right_for_each_size_and_goal() {
    let mut random = Pcg32::new(2, 1);
    for (side, goal) in (3..=5).flat_map(|side| GOALS.map(|goal| (side, goal))) {
        for steps in 40..50 {
            let board = scrambled::<u128>(side, goal, steps, &mut random);
            let swap_two = |tile| if tile == 1 || tile == 2 { 3 - tile } else { tile };
            let swapped: Vec<u8> = board.tiles().map(swap_two).collect();
            assert!(board.can_reach(goal), "{board}");
            assert!(!Board::<u128>::new(&swapped).unwrap().can_reach(goal), "{board}");
        }
    }
}

fn passes_the_checker<W: Word>(side: usize, goal: Goal, databases: Option<&Databases>) {
    let checker = Checker::default().states(300);
    let tiles = Tiles::<W>::new(scrambled(side, goal, 24, &mut Pcg32::new(3, 1)), goal);
    checker.run(&tiles).assert_ok();
    let cost = least_cost(&AStar::default(), &tiles);
    let patterns = databases.map(|it| GuidedTiles::databases(tiles.clone(), it).unwrap());
    let others = [GuidedTiles::manhattan(tiles.clone()), GuidedTiles::linear_conflict(tiles)];
    for guided in others.into_iter().chain(patterns) {
        checker.run(&guided).assert_ok();
        assert_eq!(least_cost(&IdaStar::default(), &guided), cost);
    }
}

#[test]
fn each_size_goal_and_heuristic_passes_the_checker() {
    for goal in GOALS {
        let databases = Databases::builder(3, goal).build().unwrap();
        passes_the_checker::<u64>(3, goal, Some(&databases));
        passes_the_checker::<u128>(3, goal, Some(&databases));
        passes_the_checker::<u64>(4, goal, None);
        passes_the_checker::<u128>(5, goal, None);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs an optimised build")]
fn the_large_databases_pass_the_checker() {
    for goal in GOALS {
        passes_the_checker::<u64>(4, goal, Some(&Databases::builder(4, goal).build().unwrap()));
        passes_the_checker::<u128>(5, goal, Some(&Databases::builder(5, goal).build().unwrap()));
    }
}

#[test]
fn databases_serve_only_their_own_size_and_goal() {
    let databases = Databases::builder(3, Goal::BlankLast).build().unwrap();
    for (side, goal) in [(3, Goal::BlankFirst), (4, Goal::BlankLast)] {
        let tiles = Tiles::<u64>::new(Board::new(&in_order(side, goal)).unwrap(), goal);
        assert!(GuidedTiles::databases(tiles, &databases).is_none());
    }
}
