//! Particular spaces on which an engine must keep a promise.

use statewalk::Stop;
use statewalk::prelude::*;

use crate::network::Network;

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
