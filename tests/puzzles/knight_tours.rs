//! Tours: every kind of board and start that the construction tells apart, and counts against
//! brute force.

use std::collections::HashSet;

use statewalk::prelude::*;
use statewalk::puzzles::knight::{Board, BoardError, Leaper, Square, Tour, TourSearch};
use statewalk::{CancelToken, Stop};

/// Whether there is a tour. One that is found is checked leap by leap.
fn has_tour(width: u32, height: u32, start: Square, is_closed: bool) -> bool {
    let request = if is_closed { Tour::closed } else { Tour::open };
    let limits = Limits::default().nodes(200_000);
    let case = format!("{width}x{height} from {start}, closed: {is_closed}");
    let solution = match request(width, height, start).unwrap().find(&limits).outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable => return false,
        other => panic!("{case}: {other:?}"),
    };
    let path = solution.states();
    let inside = path.iter().filter(|square| square.file() < width && square.rank() < height);
    let count = (width * height) as usize;
    assert_eq!((path[0], path.len(), inside.collect::<HashSet<_>>().len()), (start, count, count));
    for (from, to) in path.iter().zip(path[1..].iter().chain(is_closed.then_some(&start))) {
        assert_eq!(from.file().abs_diff(to.file()) * from.rank().abs_diff(to.rank()), 2, "{case}");
    }
    true
}

/// The tours that continue `path`, by trying every leap.
fn brute_force(board: &Board, path: &mut Vec<Square>, must_close: bool) -> u64 {
    let here = path[path.len() - 1];
    if path.len() == board.squares().count() {
        return u64::from(!must_close || board.leaps(here).any(|square| square == path[0]));
    }
    let mut tours = 0;
    for next in board.leaps(here) {
        if !path.contains(&next) {
            path.push(next);
            tours += brute_force(board, path, must_close);
            path.pop();
        }
    }
    tours
}

fn count(search: &TourSearch) -> u64 {
    Solver::new(Backtracking::default()).count(search).count
}

#[test]
fn tiny_boards_agree_with_brute_force() {
    let sizes = (1..=8).flat_map(|width| (1..=8).map(move |height| (width, height)));
    for (width, height) in sizes.filter(|(width, height)| width * height <= 21) {
        let board = Board::new(width, height).unwrap();
        let mut total = 0;
        for start in board.squares() {
            let tours = brute_force(&board, &mut vec![start], false);
            assert_eq!(
                has_tour(width, height, start, false),
                tours > 0,
                "{width}x{height} {start}"
            );
            assert!(!has_tour(width, height, start, true));
            total += tours;
        }
        assert_eq!(count(&TourSearch::open(&board).unwrap()), total, "{width}x{height}");
    }
}

#[test]
fn closed_tours_of_other_leapers_and_blocked_boards_count_once_each() {
    let ring = Board::new(3, 3).unwrap().with_blocked([Square::new(1, 1)]).unwrap();
    let wazir = Board::new(4, 4).unwrap().with_leaper(Leaper::new(0, 1).unwrap());
    for board in [ring, wazir] {
        let both_ways = brute_force(&board, &mut vec![Square::new(0, 0)], true);
        assert!(both_ways > 0);
        assert_eq!(2 * count(&TourSearch::closed(&board).unwrap()), both_ways);
    }
}

#[test]
fn known_counts() {
    assert_eq!(count(&TourSearch::open(&Board::new(5, 5).unwrap()).unwrap()), 1728);
    assert_eq!(count(&TourSearch::closed(&Board::new(3, 12).unwrap()).unwrap()), 176);
}

/// The first block is at most 11x11, 3x14 or 4x7, so this covers every search that has no
/// alternative.
#[test]
fn every_start_that_no_theorem_rules_out_has_a_tour() {
    let squat = (5..=11).flat_map(|width| (5..=11).map(move |height| (width, height)));
    let thin = (9..=22).flat_map(|long| [(3, long), (long, 3), (4, long - 4), (long - 4, 4)]);
    for (width, height) in squat.chain(thin) {
        let has_closed =
            Tour::closed(width, height, Square::new(0, 0)).unwrap().obstacle().is_none();
        let board = Board::new(width, height).unwrap();
        for start in board.squares().take(if has_closed { 1 } else { usize::MAX }) {
            let is_allowed = Tour::open(width, height, start).unwrap().obstacle().is_none();
            assert_eq!(
                has_tour(width, height, start, has_closed),
                is_allowed,
                "{width}x{height} {start}"
            );
        }
    }
}

#[test]
fn blocks_join_on_every_side() {
    for (width, height) in
        (18..24).flat_map(|long| [5, 18, 19, 20, 21, 22, 23].map(|side| (long, side)))
    {
        assert!(has_tour(width, height, Square::new(8, height / 4 * 2), width * height % 2 == 0));
    }
    assert!(has_tour(301, 101, Square::new(299, 1), false));
    assert!(has_tour(3, 2000, Square::new(1, 777), true));
    assert!(has_tour(2001, 4, Square::new(1000, 3), false));
}

#[test]
fn limits_stop_a_tour() {
    let tour = Tour::open(500, 500, Square::new(0, 0)).unwrap();
    let token = CancelToken::default();
    token.cancel();
    for (limits, stop) in [
        (Limits::default().nodes(50), Stop::Nodes),
        (Limits::default().memory(1 << 20), Stop::Memory),
        (Limits::default().cancel_on(&token), Stop::Cancelled),
    ] {
        let report = tour.find(&limits);
        assert_eq!(report.outcome, Outcome::Stopped(stop));
        assert!(report.stats.expanded <= 50);
    }
}

#[test]
fn oversized_boards_are_refused() {
    let too_large = |most| Some(BoardError::TooLarge(most));
    assert_eq!(Tour::open(3000, 3000, Square::new(0, 0)).err(), too_large(Tour::MAX_SQUARES));
    assert_eq!(TourSearch::open(&Board::infinite()).err(), too_large(TourSearch::MAX_SQUARES));
}

#[test]
fn the_search_passes_the_checker() {
    statewalk::check::problem(&TourSearch::open(&Board::new(3, 4).unwrap()).unwrap()).assert_ok();
    statewalk::check::problem(&TourSearch::closed(&Board::new(3, 10).unwrap()).unwrap())
        .assert_ok();
}
